import type en from "./en.ts";

export default {
  damaged: "링크가 잘렸거나 손상되어 장면을 열 수 없습니다. 전체 링크나 장면 파일을 요청하세요.",
  tooBig: (megabytes) => `이 링크의 장면이 ${megabytes} MB 제한을 넘어 열지 않았습니다.`,
  newer: (version) => `더 새로운 Stateyard에서 만든 링크입니다(링크 버전 ${version}). 그 버전에서 여세요.`,
  notAScene: "JSON이지만 장면도 상태 머신도 아닙니다.",
} satisfies typeof en;
