import type en from "./en.ts";

export default {
  canvas: "Khung vẽ",
  table: "Bảng",
  diagram: "Sơ đồ",
  timeline: "Dòng thời gian",
  lesson: "Bài học",
  machines: "Các máy trạng thái",
  revert: "Bỏ mọi sửa đổi của tôi",
  open: "Mở trong sân chơi",
  openByHand: "Trang này không cho cảnh mở thẻ mới. Hãy sao chép liên kết này:",
  fetchFailed: (address, cause) =>
    `Không tải được cảnh ở ${address} (${cause}). Hãy kiểm tra địa chỉ, và xem máy chủ có gửi tiêu đề Access-Control-Allow-Origin không.`,
  badOption: (name, value, choices) => `“${value}” không phải là giá trị của ${name}. Hãy dùng: ${choices}.`,
  loading: "Đang tải cảnh…",
  noAnswer: (address, seconds) => `Không tải được cảnh ở ${address}: máy chủ không phản hồi trong ${seconds} giây.`,
  notInFile: "Các sửa đổi của bạn không được lưu vào tệp này.",
  saveCopy: "Lưu thành tệp mới",
} satisfies typeof en;
