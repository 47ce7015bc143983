import type en from "./en.ts";

export default {
  damaged: "Liên kết này bị cắt hoặc bị hỏng nên không mở được cảnh. Hãy xin lại liên kết đầy đủ hoặc tệp của cảnh.",
  tooBig: (megabytes) => `Cảnh trong liên kết này vượt giới hạn ${megabytes} MB nên không được mở.`,
  newer: (version) =>
    `Liên kết này do một bản Stateyard mới hơn tạo ra (liên kết phiên bản ${version}). Hãy mở bằng bản đó.`,
  notAScene: "Đây là JSON, nhưng không phải cảnh hay máy trạng thái.",
} satisfies typeof en;
