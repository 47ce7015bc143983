import type en from "./en.ts";

export default {
  heldBack: (count) => `고칠 오류가 ${count}개 있습니다. 그때까지 마지막 정상 버전이 계속 실행됩니다.`,
  nothingRuns: (count) => `고칠 오류가 ${count}개 있습니다. 그때까지는 아무것도 실행되지 않습니다.`,
  gameNeedsState: (name) => `게임 코드가 “${name}” 상태를 사용할 수 있어 그대로 두었습니다`,
  deleteInSource: "여기서는 그 상태의 행을 삭제하거나, 게임의 전이 표에서 상태를 삭제하거나 이름을 바꾸세요.",
} satisfies typeof en;
