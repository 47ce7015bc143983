import type en from "./en.ts";

export default {
  close: "关闭",
  cancel: "取消",
  undo: "撤销",
  redo: "重做",
  retry: "重试",
  panelFailed: (cause) => `无法显示这一部分。${cause}`,
  useFix: (text) => `改为 ${text}`,
  removeFix: "删除它",
  startValue: (name) => `${name} 的初始值`,
  add: "添加",
  notAValue: "请输入数字（如 100），或 true、false。",
} satisfies typeof en;
