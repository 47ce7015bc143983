import type en from "./en.ts";

export default {
  comma: ", ",
  state: (name) => `Trạng thái ${name}`,
  things: {
    machines: (name) => `Máy ${name}`,
    transitions: (name) => `Hàng ${name}`,
    vars: (name) => `Biến ${name}`,
    params: (name) => `Tham số ${name}`,
    functions: (name) => `Hàm ${name}`,
    events: (name) => `Sự kiện ${name}`,
    groups: (name) => `Nhóm ${name}`,
    controls: (name) => `Điều khiển ${name}`,
    walls: (name) => `Tường ${name}`,
    waypoints: (name) => `Lộ trình ${name}`,
  },
  parts: {
    from: "từ",
    on: "kích hoạt",
    when: "khi",
    to: "đến",
    do: "làm",
    arena: "Sân",
    pointer: "Con trỏ",
    colors: "Màu",
    layout: "Sơ đồ",
    title: "Tiêu đề",
    lesson: "Bài học",
    seed: "Hạt giống",
    population: "Dân số",
  },
} satisfies typeof en;
