import type en from "./en.ts";

export default {
  heldBack: (count) => `Có ${count} lỗi cần sửa. Trong lúc đó, bản đúng gần nhất vẫn chạy.`,
  nothingRuns: (count) => `Có ${count} lỗi cần sửa. Trong lúc đó, không có gì chạy cả.`,
  gameNeedsState: (name) => `“${name}” được giữ nguyên, vì mã của trò chơi có thể dùng đến nó`,
  deleteInSource: "Hãy xóa các hàng của nó ở đây, hoặc xóa hay đổi tên trạng thái trong bảng của chính trò chơi.",
} satisfies typeof en;
