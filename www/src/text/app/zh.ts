import type en from "./en.ts";

export default {
  untitled: "未命名",
  examples: "示例",
  new: "新建",
  docs: "文档",
  embed: "嵌入",
  share: "分享",
  preferences: "语言和主题",
  dark: "深色主题",
  simulation: "模拟",
  notebook: "讲解和调试器",
  machine: "状态机",
  machines: "状态机列表",
  useInGame: "用到我的游戏里",
  editors: "编辑器",
  diagramHeight: "状态图的高度",
  tabs: {
    table: "表格",
    matrix: "矩阵",
    states: "状态",
    scene: "场景",
    json: "JSON",
    lesson: "讲解",
    why: "原因",
    log: "日志",
    timeline: "时间线",
  },
  showMistake: "查看",
  noLesson: "这个场景还没有讲解。让角色动起来：",
  startWithRow: "在“表格”中添加一行。在“转到”中输入新状态的名称，在“条件”中输入条件，例如",
  startWithState: "在“状态”中写下该状态每一帧做什么，例如",
  startWithScene: "在“场景”中添加角色、墙、滑块和你自己的讲解。",
  startFailed: (cause) => `Stateyard 无法启动。请重新加载页面。${cause}`,
  gallery: {
    guard: {
      title: "守卫",
      teaches: "巡逻、追击、攻击，以及单一阈值为何会抖动。",
    },
    cat: {
      title: "猫",
      teaches: "最小的实用表格，适合入门。",
    },
    beacon: {
      title: "信标",
      teaches: "事件，以及为何先退出后进入。",
    },
    soldiers: {
      title: "士兵",
      teaches: "两支军队。状态发出触发器，表格决定去向。",
    },
    animals: {
      title: "动物",
      teaches: "三种性情，嵌套状态共用规则。",
    },
    rusher: {
      title: "冲锋者",
      teaches: "绕墙追击、蓄力、冲刺。",
    },
    turret: {
      title: "炮塔",
      teaches: "并行区域、历史状态和计时器。",
    },
    swarm: {
      title: "群落",
      teaches: "捕食者与猎物：一张表，一大群。",
    },
  },
} satisfies typeof en;
