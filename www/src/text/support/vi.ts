import type en from "./en.ts";

export default {
  unsupported:
    "Trình duyệt này quá cũ hoặc đã tắt WebAssembly nên không chạy được Stateyard. Hãy mở trang bằng Chrome hoặc Edge 100, Firefox 115, Safari 16.4 (iOS 16.4) trở lên.",
} satisfies typeof en;
