import type en from "./en.ts";

export default {
  comma: ", ",
  state: (name) => `상태 ${name}`,
  things: {
    machines: (name) => `상태 머신 ${name}`,
    transitions: (name) => `${name}행`,
    vars: (name) => `변수 ${name}`,
    params: (name) => `파라미터 ${name}`,
    functions: (name) => `함수 ${name}`,
    events: (name) => `이벤트 ${name}`,
    groups: (name) => `그룹 ${name}`,
    controls: (name) => `조작 ${name}`,
    walls: (name) => `벽 ${name}`,
    waypoints: (name) => `경로 ${name}`,
  },
  parts: {
    from: "현재 상태",
    on: "트리거",
    when: "조건",
    to: "다음 상태",
    do: "동작",
    arena: "아레나",
    pointer: "포인터",
    colors: "색",
    layout: "다이어그램",
    title: "제목",
    lesson: "설명",
    seed: "시드",
    population: "개체 수",
  },
} satisfies typeof en;
