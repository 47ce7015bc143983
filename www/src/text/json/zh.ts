import type en from "./en.ts";

export default {
  label: "场景的 JSON",
  notApplied: "修正之前，场景保持不变。",
  notAnObject: "场景应以 { 开头，以 } 结尾",
  show: "查看",
  discard: "放弃这些文本",
} satisfies typeof en;
