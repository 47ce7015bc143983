import type en from "./en.ts";

export default {
  damaged: "此链接不完整或已损坏，无法打开其中的场景。请索取完整的链接或场景文件。",
  tooBig: (megabytes) => `此链接中的场景超过 ${megabytes} MB 的上限，因此未打开。`,
  newer: (version) => `此链接由更新版本的 Stateyard 生成（链接版本 ${version}）。请用该版本打开。`,
  notAScene: "这是 JSON，但既不是场景也不是状态机。",
} satisfies typeof en;
