import type en from "./en.ts";

export default {
  close: "Đóng",
  cancel: "Hủy",
  undo: "Hoàn tác",
  redo: "Làm lại",
  retry: "Thử lại",
  panelFailed: (cause) => `Không thể hiển thị phần này. ${cause}`,
  useFix: (text) => `Dùng ${text}`,
  removeFix: "Xóa đi",
  startValue: (name) => `Giá trị ban đầu của ${name}`,
  add: "Thêm",
  notAValue: "Hãy nhập một số, như 100, hoặc true hay false.",
} satisfies typeof en;
