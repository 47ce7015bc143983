import type en from "./en.ts";

export default {
  label: "Cảnh ở dạng JSON",
  notApplied: "Cảnh giữ nguyên cho đến khi lỗi này được sửa.",
  notAnObject: "Một cảnh bắt đầu bằng { và kết thúc bằng }",
  show: "Xem",
  discard: "Bỏ văn bản này",
} satisfies typeof en;
