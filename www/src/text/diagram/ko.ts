import type en from "./en.ts";

export default {
  title: "상태 다이어그램",
  anyState: "모든 상태",
  anyStateIn: (parent) => `${parent} 안의 모든 상태`,
  kinds: { initial: "초기", parallel: "병렬", final: "종료", history: "히스토리", "deep-history": "깊은 히스토리" },
  row: (number) => `${number}행`,
  noStates: "이 상태 머신에는 아직 상태가 없습니다.",
  addRowFrom: "다른 상태로 끌어서 행 추가",
  pickTarget: "새 행이 향할 상태를 고르세요.",
  newRow: (from, to) => `새 행: ${from} → ${to}`,
  zoomIn: "다이어그램 확대",
  zoomOut: "다이어그램 축소",
  fit: "다이어그램 전체 보기",
  enlarge: "다이어그램 크게 열기",
  shrink: "크게 연 다이어그램 닫기",
  more: "다이어그램 옵션",
  tidy: "다시 배치",
  labelsToFit: "공간에 맞춰 라벨 줄이기",
  labelsFull: "긴 라벨",
  labelsNumbers: "행 번호만",
  saveAs: (format) => `${format}로 저장`,
  notSaved: (cause) => `그림을 저장하지 못했습니다. ${cause}`,
  keys: "방향키로 상태와 행을 선택합니다. 더하기와 빼기로 확대·축소하고, 0은 전체 보기, Ctrl+방향키는 화면 이동입니다.",
  editingKeys:
    "Shift+방향키로 선택한 상태를 옮깁니다. Enter를 누르면 그 상태에서 새 행을 시작합니다. 방향키로 대상을 고르고 Enter를 다시 누르세요. Delete는 선택한 것을 지웁니다.",
  copySvg: "SVG로 복사",
} satisfies typeof en;
