import type en from "./en.ts";

export default {
  label: "장면의 JSON",
  notApplied: "고칠 때까지 장면은 그대로입니다.",
  notAnObject: "장면은 {로 시작해 }로 끝나야 합니다",
  show: "보기",
  discard: "이 텍스트 버리기",
} satisfies typeof en;
