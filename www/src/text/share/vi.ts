import type en from "./en.ts";

export default {
  share: "Chia sẻ",
  embed: "Nhúng",
  link: "Liên kết",
  aboutLink: "Toàn bộ cảnh nằm trong liên kết. Không có gì được tải lên, và các sửa đổi về sau không làm nó thay đổi.",
  longLink: (length) =>
    `Liên kết này dài ${length.toLocaleString("vi")} ký tự; một số ứng dụng chat và thư sẽ cắt bớt. Gửi tệp thì chắc hơn.`,
  localLink:
    "Địa chỉ này chỉ dùng được trên máy này. Để người khác xem, hãy đưa trang lên máy chủ web hoặc tải cảnh về dạng HTML.",
  copyLink: "Sao chép liên kết",
  copyCode: "Sao chép mã",
  download: "Tải về dạng HTML",
  downloadFailed: (cause) => `Không tạo được tệp. ${cause}`,
  preview: "Xem trước",
  code: "Mã cho trang của bạn",
  form: "Dạng",
  iframe: "iframe thường",
  element: "Phần tử tự chỉnh chiều cao",
  panels: "Các khung",
  edit: "Người đọc được sửa",
  editNone: "Không gì cả",
  editParams: "Tham số",
  editTable: "Tham số và bảng",
  theme: "Giao diện",
  light: "Sáng",
  dark: "Tối",
  language: "Ngôn ngữ",
  readers: "Theo người đọc",
  autoplay: "Tự chạy",
  moreOptions: "Mọi tùy chọn",
  hugeLink: "Cảnh này quá lớn để đưa vào liên kết. Hãy tải về dạng HTML hoặc sao chép JSON của nó.",
  sentWithGood: (count) => `Cảnh có ${count} lỗi. Người đọc sẽ thấy thông báo lỗi, và bản đúng gần nhất sẽ chạy.`,
  sentAlone: (count) =>
    `Cảnh có ${count} lỗi và chưa có bản đúng nào. Người đọc sẽ thấy thông báo lỗi, và không có gì chạy cả.`,
  dropEdits: "Bỏ các thay đổi đó",
  previewEdited: "Mã và tệp đã gồm các sửa đổi của bạn trong phần xem trước. Cảnh trong sân chơi không thay đổi.",
} satisfies typeof en;
