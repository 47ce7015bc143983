import type en from "./en.ts";

export default {
  unsupported:
    "이 브라우저는 너무 오래되었거나 WebAssembly가 꺼져 있어 Stateyard를 실행할 수 없습니다. Chrome 또는 Edge 100, Firefox 115, Safari 16.4(iOS 16.4) 이상에서 여세요.",
} satisfies typeof en;
