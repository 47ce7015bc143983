import type en from "./en.ts";

export default {
  heldBack: (count) => `有 ${count} 处错误待修正。在此之前，继续运行上一个正确的版本。`,
  nothingRuns: (count) => `有 ${count} 处错误待修正。在此之前，场景无法运行。`,
  gameNeedsState: (name) => `“${name}”保持不变，因为游戏代码可能会用到它`,
  deleteInSource: "可以在这里删除它的行，或在游戏自己的转换表中删除或重命名该状态。",
} satisfies typeof en;
