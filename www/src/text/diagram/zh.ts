import type en from "./en.ts";

export default {
  title: "状态图",
  anyState: "任意状态",
  anyStateIn: (parent) => `${parent} 内的任意状态`,
  kinds: { initial: "初始", parallel: "并行", final: "终止", history: "历史", "deep-history": "深历史" },
  row: (number) => `第 ${number} 行`,
  noStates: "这个状态机还没有状态。",
  addRowFrom: "拖到另一个状态即可添加一行",
  pickTarget: "请选择新行的目标状态。",
  newRow: (from, to) => `新行：${from} → ${to}`,
  zoomIn: "放大状态图",
  zoomOut: "缩小状态图",
  fit: "显示整个状态图",
  enlarge: "展开状态图",
  shrink: "收起状态图",
  more: "状态图选项",
  tidy: "重新排列",
  labelsToFit: "按空间缩短标签",
  labelsFull: "长标签",
  labelsNumbers: "只显示行号",
  saveAs: (format) => `保存为 ${format}`,
  notSaved: (cause) => `图片未能保存。${cause}`,
  keys: "用方向键选择状态和行。加号和减号缩放，0 显示全部，Ctrl 加方向键平移。",
  editingKeys:
    "Shift 加方向键移动所选状态。按 Enter 从它开始新的一行：用方向键选择目标，再按 Enter。Delete 删除所选内容。",
  copySvg: "复制为 SVG",
} satisfies typeof en;
