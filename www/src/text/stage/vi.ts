import type en from "./en.ts";

export default {
  canvas: "Cảnh. Phím mũi tên dẫn người chơi; Shift và mũi tên để di chuyển khung nhìn; phím cộng và trừ để thu phóng.",
  play: "Chạy",
  pause: "Tạm dừng",
  step: "Một bước",
  reset: "Đặt lại",
  zoomIn: "Phóng to",
  zoomOut: "Thu nhỏ",
  fit: "Xem toàn bộ sân",
  stopped: "Đã dừng",
  slowed: "Đã chậm lại: thiết bị này không theo kịp.",
  census: "Số tác tử ở mỗi trạng thái",
  following: (group, id) => `Đang theo ${group} #${id}`,
  followNext: "Theo tác tử kế tiếp",
  population: "số tác tử",
} satisfies typeof en;
