import type en from "./en.ts";

export default {
  unsupported:
    "此浏览器版本过旧或已关闭 WebAssembly，无法运行 Stateyard。请用 Chrome 或 Edge 100、Firefox 115、Safari 16.4（iOS 16.4）或更新的版本打开本页。",
} satisfies typeof en;
