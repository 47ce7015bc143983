import type en from "./en.ts";

export default {
  file: "파일",
  myScenes: "내 장면",
  backToExample: "원본 예제로 돌아가기",
  open: "파일 열기…",
  save: "파일로 저장 (.json)",
  download: "파일로 저장",
  drop: "파일을 놓으면 열립니다",
  onlyOne: (name) => `파일은 한 번에 하나만 열립니다. 지금 연 파일: ${name}`,
  saved: "저장됨",
  notSaved: "저장 안 됨",
  where: "장면은 편집하는 대로 이 브라우저에만 저장됩니다. 오래 보관하려면 파일로 저장하세요.",
  none: "아직 없습니다. 편집한 장면이 여기에 표시됩니다.",
  untitled: "제목 없음",
  downloadNamed: (title) => `${title} 파일로 저장`,
  remove: (title) => `${title} 삭제`,
  putBack: (title) => `${title} 되살리기`,
  restored: "직접 수정한 예제입니다.",
  openOriginal: "원본 열기",
  hasDraft: "수정한 버전은 내 장면에 보관되어 있습니다.",
  openDraft: "열기",
  forked: "다른 탭에서 이 장면을 바꿔서, 여기서 한 편집은 사본으로 저장됩니다. 둘 다 내 장면에 있습니다.",
  damaged: "이 초안은 손상되었습니다. 파일로는 저장할 수 있습니다.",
  newer: (format, known) =>
    `이 초안은 더 새로운 Stateyard의 형식 ${format}입니다. 이 페이지는 형식 ${known}만 읽으므로 그대로 둡니다.`,
  storage: {
    full: "브라우저 저장 공간이 가득 차서 편집 내용이 저장되지 않습니다. 내 장면에서 장면을 지우거나 파일로 저장하세요.",
    blocked: "브라우저가 저장소를 막고 있어 편집 내용은 이 탭을 닫을 때까지만 남습니다. 파일로 저장하세요.",
  },
} satisfies typeof en;
