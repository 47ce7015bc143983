import type en from "./en.ts";

export default {
  canvas: "캔버스",
  table: "전이 표",
  diagram: "다이어그램",
  timeline: "타임라인",
  lesson: "설명",
  machines: "상태 머신",
  revert: "내 편집 모두 되돌리기",
  open: "플레이그라운드에서 열기",
  openByHand: "이 페이지에서는 새 탭을 열 수 없습니다. 대신 이 링크를 복사하세요:",
  fetchFailed: (address, cause) =>
    `${address}의 장면을 불러올 수 없습니다(${cause}). 주소와, 호스트가 Access-Control-Allow-Origin 헤더를 보내는지 확인하세요.`,
  badOption: (name, value, choices) => `“${value}”은(는) ${name}에 쓸 수 없습니다. 가능한 값: ${choices}.`,
  loading: "장면을 불러오는 중…",
  noAnswer: (address, seconds) =>
    `${address}의 장면을 불러올 수 없습니다. 호스트가 ${seconds}초 동안 응답하지 않았습니다.`,
  notInFile: "편집한 내용은 이 파일에 저장되지 않습니다.",
  saveCopy: "새 파일로 저장",
} satisfies typeof en;
