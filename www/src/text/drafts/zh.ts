import type en from "./en.ts";

export default {
  file: "文件",
  myScenes: "我的场景",
  backToExample: "回到原始示例",
  open: "打开文件…",
  save: "保存为文件（.json）",
  download: "保存为文件",
  drop: "松开即可打开文件",
  onlyOne: (name) => `一次只能打开一个文件，现在打开的是 ${name}。`,
  saved: "已保存",
  notSaved: "未保存",
  where: "场景会随编辑自动保存，但只存在这个浏览器里。要长期保留，请保存为文件。",
  none: "还没有内容。你编辑过的场景都会列在这里。",
  untitled: "未命名",
  downloadNamed: (title) => `将 ${title} 保存为文件`,
  remove: (title) => `删除 ${title}`,
  putBack: (title) => `恢复 ${title}`,
  restored: "这是你修改过的示例。",
  openOriginal: "打开原始示例",
  hasDraft: "你修改过的版本保存在“我的场景”中。",
  openDraft: "打开它",
  forked: "另一个标签页修改了这个场景，因此这里的编辑另存为副本。两份都在“我的场景”中。",
  damaged: "这份草稿已损坏，但仍可保存为文件。",
  newer: (format, known) =>
    `这份草稿的格式为 ${format}，来自更新版本的 Stateyard。本页面只能读取格式 ${known}，不会改动它。`,
  storage: {
    full: "浏览器的存储空间已满，你的编辑没有保存。请在“我的场景”中删除场景，或保存为文件。",
    blocked: "浏览器禁止了存储，你的编辑只保留到这个标签页关闭。请保存为文件。",
  },
} satisfies typeof en;
