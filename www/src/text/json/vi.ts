import type en from "./en.ts";

export default {
  label: "Cảnh ở dạng JSON",
  notApplied: "Cảnh giữ nguyên cho đến khi lỗi này được sửa.",
  notAnObject: "Một cảnh bắt đầu bằng { và kết thúc bằng }",
  leftOut: "Văn bản trong thẻ JSON chưa được áp dụng, nên chưa có trong cảnh, tệp hay liên kết của cảnh.",
  conflict: (places) =>
    `Trong lúc văn bản này chờ, cùng chỗ đó đã được sửa ở nơi khác: ${places}. Giữ bản nào? Mọi thay đổi khác đều được giữ.`,
  textWins: "Bản trong văn bản này",
  sceneWins: "Bản sửa ở nơi khác",
  show: "Xem",
  discarded: "Đã bỏ văn bản.",
  bringBack: "Khôi phục",
  discard: "Bỏ văn bản này",
} satisfies typeof en;
