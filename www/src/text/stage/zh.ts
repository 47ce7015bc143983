import type en from "./en.ts";

export default {
  canvas: "场景。方向键带领玩家；Shift 加方向键平移；加号和减号缩放。",
  play: "播放",
  pause: "暂停",
  step: "单步",
  reset: "重置",
  zoomIn: "放大",
  zoomOut: "缩小",
  fit: "显示整个场地",
  stopped: "已停止",
  slowed: "已减速：此设备跟不上。",
  census: "各状态的角色数",
  following: (group, id) => `正在跟随 ${group} #${id}`,
  followNext: "跟随下一个角色",
  population: "角色数",
} satisfies typeof en;
