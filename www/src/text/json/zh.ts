import type en from "./en.ts";

export default {
  label: "场景的 JSON",
  notApplied: "修正之前，场景保持不变。",
  notAnObject: "场景应以 { 开头，以 } 结尾",
  leftOut: "JSON 标签页里的文本尚未应用，因此不包含在场景及其文件和链接中。",
  conflict: (places) => `这些文本等待期间，同一处在别的地方也被修改了：${places}。保留哪一个？其他修改都会保留。`,
  textWins: "这段文本的",
  sceneWins: "别处的修改",
  show: "查看",
  discarded: "已放弃这些文本。",
  bringBack: "恢复",
  discard: "放弃这些文本",
} satisfies typeof en;
