import type en from "./en.ts";

export default {
  untitled: "Chưa đặt tên",
  examples: "Ví dụ",
  new: "Mới",
  docs: "Tài liệu",
  embed: "Nhúng",
  share: "Chia sẻ",
  preferences: "Ngôn ngữ và giao diện",
  dark: "Giao diện tối",
  simulation: "Mô phỏng",
  notebook: "Bài học và trình gỡ lỗi",
  machine: "Máy trạng thái",
  machines: "Các máy trạng thái",
  useInGame: "Dùng trong trò chơi",
  editors: "Trình soạn thảo",
  diagramHeight: "Chiều cao sơ đồ",
  tabs: {
    table: "Bảng",
    matrix: "Ma trận",
    states: "Trạng thái",
    scene: "Cảnh",
    json: "JSON",
    lesson: "Bài học",
    why: "Vì sao",
    log: "Nhật ký",
    timeline: "Dòng thời gian",
  },
  showMistake: "Xem",
  noLesson: "Cảnh này chưa có bài học. Để tác tử hoạt động:",
  startWithRow: "Trong Bảng, thêm một hàng. Gõ tên trạng thái mới ở cột Đến và điều kiện ở cột Khi, ví dụ",
  startWithState: "Trong Trạng thái, viết việc trạng thái đó làm ở mỗi nhịp, ví dụ",
  startWithScene: "Trong Cảnh, thêm tác tử, tường, thanh trượt và bài học của bạn.",
  startFailed: (cause) => `Không thể khởi động Stateyard. Hãy tải lại trang. ${cause}`,
  gallery: {
    guard: {
      title: "Lính gác",
      teaches: "Tuần tra, đuổi, tấn công, và vì sao một ngưỡng gây chập chờn.",
    },
    cat: {
      title: "Mèo",
      teaches: "Bảng hữu ích nhỏ nhất. Nên bắt đầu từ đây.",
    },
    beacon: {
      title: "Đèn hiệu",
      teaches: "Sự kiện, và vì sao exit chạy trước enter.",
    },
    soldiers: {
      title: "Binh lính",
      teaches: "Hai đạo quân. Trạng thái phát tín hiệu, bảng định hướng đi.",
    },
    animals: {
      title: "Muông thú",
      teaches: "Ba tính khí, với các trạng thái lồng nhau dùng chung hàng.",
    },
    rusher: {
      title: "Kẻ xung kích",
      teaches: "Đuổi vòng qua tường, lấy đà rồi lao tới.",
    },
    turret: {
      title: "Tháp pháo",
      teaches: "Vùng song song, lịch sử và bộ hẹn giờ.",
    },
    swarm: {
      title: "Bầy đàn",
      teaches: "Thú săn và con mồi: một bảng, cả một đám đông.",
    },
  },
} satisfies typeof en;
