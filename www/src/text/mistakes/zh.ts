import type en from "./en.ts";

export default {
  heldBack: (count) => `有 ${count} 处错误待修正。在此之前，继续运行上一个正确的版本。`,
  nothingRuns: (count) => `有 ${count} 处错误待修正。在此之前，场景无法运行。`,
} satisfies typeof en;
