import type en from "./en.ts";

export default {
  comma: "，",
  state: (name) => `状态 ${name}`,
  things: {
    machines: (name) => `状态机 ${name}`,
    transitions: (name) => `第 ${name} 行`,
    vars: (name) => `变量 ${name}`,
    params: (name) => `参数 ${name}`,
    functions: (name) => `函数 ${name}`,
    events: (name) => `事件 ${name}`,
    groups: (name) => `群组 ${name}`,
    controls: (name) => `按钮 ${name}`,
    walls: (name) => `墙 ${name}`,
    waypoints: (name) => `路线 ${name}`,
  },
  parts: {
    from: "起始",
    on: "触发",
    when: "条件",
    to: "转到",
    do: "动作",
    arena: "场地",
    pointer: "指针",
    colors: "颜色",
    layout: "状态图",
    title: "标题",
    lesson: "讲解",
    seed: "随机种子",
    population: "总数",
  },
} satisfies typeof en;
