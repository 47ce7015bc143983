import type en from "./en.ts";

export default {
  copy: "복사",
  copyJson: "JSON 복사",
  copied: "복사됨",
  byHand: "브라우저가 복사를 허용하지 않았습니다. 선택된 텍스트를 직접 복사하세요.",
} satisfies typeof en;
