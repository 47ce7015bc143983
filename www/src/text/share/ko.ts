import type en from "./en.ts";

export default {
  share: "공유",
  embed: "임베드",
  link: "링크",
  aboutLink: "장면 전체가 링크 안에 들어 있습니다. 아무것도 업로드되지 않으며 이후의 편집은 반영되지 않습니다.",
  longLink: (length) =>
    `이 링크는 ${length.toLocaleString("ko")}자입니다. 일부 메신저와 메일은 긴 링크를 자르므로 파일이 더 안전합니다.`,
  localLink:
    "이 주소는 이 컴퓨터에서만 열립니다. 다른 사람에게 보여 주려면 사이트를 웹에 올리거나 장면을 HTML로 내려받으세요.",
  copyLink: "링크 복사",
  copyCode: "코드 복사",
  download: "HTML로 내려받기",
  downloadFailed: (cause) => `파일을 만들 수 없습니다. ${cause}`,
  preview: "미리 보기",
  code: "페이지에 넣을 코드",
  form: "형태",
  iframe: "일반 iframe",
  element: "높이를 스스로 맞추는 요소",
  panels: "패널",
  edit: "독자가 편집할 수 있는 것",
  editNone: "없음",
  editParams: "매개변수",
  editTable: "매개변수와 전이 표",
  theme: "테마",
  light: "밝게",
  dark: "어둡게",
  language: "언어",
  readers: "독자의 설정",
  autoplay: "바로 재생",
  moreOptions: "모든 옵션",
  hugeLink: "장면이 너무 커서 링크에 담을 수 없습니다. HTML로 내려받거나 JSON을 복사하세요.",
  sentWithGood: (count) => `장면에 오류가 ${count}개 있습니다. 독자에게 오류가 표시되고 마지막 정상 버전이 실행됩니다.`,
  sentAlone: (count) =>
    `장면에 오류가 ${count}개 있고 정상 버전이 없습니다. 독자에게 오류가 표시되고 아무것도 실행되지 않습니다.`,
  dropEdits: "그 편집 버리기",
  previewEdited: "코드와 파일에는 미리 보기에서 편집한 내용이 들어 있습니다. 플레이그라운드의 장면은 그대로입니다.",
} satisfies typeof en;
