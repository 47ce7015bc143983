import type en from "./en.ts";

export default {
  copy: "复制",
  copyJson: "复制 JSON",
  copied: "已复制",
  byHand: "浏览器不允许复制。文本已选中，请手动复制。",
} satisfies typeof en;
