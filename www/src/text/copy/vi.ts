import type en from "./en.ts";

export default {
  copy: "Sao chép",
  copyJson: "Sao chép JSON",
  copied: "Đã sao chép",
  byHand: "Trình duyệt không cho sao chép. Văn bản đã được chọn, bạn hãy tự sao chép.",
} satisfies typeof en;
