import type en from "./en.ts";

export default {
  heldBack: (count) => `고칠 오류가 ${count}개 있습니다. 그때까지 마지막 정상 버전이 계속 실행됩니다.`,
  nothingRuns: (count) => `고칠 오류가 ${count}개 있습니다. 그때까지는 아무것도 실행되지 않습니다.`,
} satisfies typeof en;
