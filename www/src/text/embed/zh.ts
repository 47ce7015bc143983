import type en from "./en.ts";

export default {
  canvas: "画布",
  table: "转换表",
  diagram: "状态图",
  timeline: "时间线",
  lesson: "讲解",
  machines: "状态机",
  revert: "撤销我的全部修改",
  open: "在演练场中打开",
  openByHand: "此页面不允许场景打开新标签页。请复制此链接：",
  fetchFailed: (address, cause) =>
    `无法加载 ${address} 的场景（${cause}）。请检查地址，并确认其服务器发送 Access-Control-Allow-Origin 响应头。`,
  badOption: (name, value, choices) => `“${value}”不是 ${name} 的可选值。可用：${choices}。`,
  loading: "正在加载场景…",
  noAnswer: (address, seconds) => `无法加载 ${address} 的场景：其服务器已有 ${seconds} 秒没有响应。`,
  notInFile: "你的修改不会保存在此文件中。",
  saveCopy: "另存为新文件",
} satisfies typeof en;
