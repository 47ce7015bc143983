import type en from "./en.ts";

export default {
  heldBack: (count) => `Có ${count} lỗi cần sửa. Trong lúc đó, bản đúng gần nhất vẫn chạy.`,
  nothingRuns: (count) => `Có ${count} lỗi cần sửa. Trong lúc đó, không có gì chạy cả.`,
} satisfies typeof en;
