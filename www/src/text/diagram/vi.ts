import type en from "./en.ts";

export default {
  title: "Sơ đồ trạng thái",
  anyState: "Mọi trạng thái",
  anyStateIn: (parent) => `Mọi trạng thái trong ${parent}`,
  kinds: {
    initial: "khởi đầu",
    parallel: "song song",
    final: "kết thúc",
    history: "lịch sử",
    "deep-history": "lịch sử sâu",
  },
  row: (number) => `Hàng ${number}`,
  noStates: "Máy này chưa có trạng thái nào.",
  addRowFrom: "Kéo sang trạng thái khác để thêm một hàng",
  pickTarget: "Chọn trạng thái đích của hàng mới.",
  newRow: (from, to) => `Hàng mới: ${from} → ${to}`,
  zoomIn: "Phóng to sơ đồ",
  zoomOut: "Thu nhỏ sơ đồ",
  fit: "Xem toàn bộ sơ đồ",
  enlarge: "Mở rộng sơ đồ",
  shrink: "Đóng sơ đồ mở rộng",
  more: "Tùy chọn sơ đồ",
  tidy: "Sắp xếp lại",
  labelsToFit: "Rút gọn nhãn cho vừa",
  labelsFull: "Nhãn dài",
  labelsNumbers: "Chỉ số hàng",
  saveAs: (format) => `Lưu dạng ${format}`,
  notSaved: (cause) => `Không lưu được hình. ${cause}`,
  keys: "Phím mũi tên chọn trạng thái và hàng. Dấu cộng và trừ để thu phóng, 0 xem toàn bộ, Ctrl cùng mũi tên để di chuyển khung nhìn.",
  editingKeys:
    "Shift cùng mũi tên dời trạng thái đang chọn. Enter bắt đầu một hàng từ đó: chọn đích bằng mũi tên rồi nhấn Enter lần nữa. Delete xóa mục đang chọn.",
} satisfies typeof en;
