import type en from "./en.ts";

export default {
  file: "Tệp",
  myScenes: "Cảnh của tôi",
  backToExample: "Về ví dụ gốc",
  open: "Mở tệp…",
  save: "Lưu thành tệp (.json)",
  download: "Lưu thành tệp",
  drop: "Thả tệp để mở",
  onlyOne: (name) => `Mỗi lần chỉ mở được một tệp. Tệp này là ${name}.`,
  saved: "Đã lưu",
  notSaved: "Chưa lưu",
  where: "Cảnh được lưu khi bạn sửa, chỉ trong trình duyệt này. Muốn giữ lâu dài, hãy lưu thành tệp.",
  none: "Chưa có gì. Mọi cảnh bạn sửa sẽ hiện ở đây.",
  untitled: "Chưa đặt tên",
  downloadNamed: (title) => `Lưu ${title} thành tệp`,
  remove: (title) => `Xóa ${title}`,
  putBack: (title) => `Khôi phục ${title}`,
  restored: "Đây là bản ví dụ mà bạn đã sửa.",
  openOriginal: "Mở bản gốc",
  hasDraft: "Bản bạn đã sửa được giữ trong Cảnh của tôi.",
  openDraft: "Mở bản đó",
  forked: "Một thẻ khác đã sửa cảnh này, nên thay đổi ở đây được lưu thành bản sao. Cả hai đều có trong Cảnh của tôi.",
  damaged: "Bản nháp này bị hỏng. Bạn vẫn có thể lưu nó thành tệp.",
  newer: (format, known) =>
    `Bản nháp này có định dạng ${format}, từ Stateyard mới hơn. Trang này đọc định dạng ${known} nên để nguyên nó.`,
  storage: {
    full: "Bộ nhớ trình duyệt đã đầy nên thay đổi không được lưu. Hãy xóa bớt trong Cảnh của tôi, hoặc lưu thành tệp.",
    blocked: "Trình duyệt chặn bộ nhớ nên thay đổi chỉ còn đến khi đóng thẻ này. Hãy lưu thành tệp để giữ lại.",
  },
} satisfies typeof en;
