import type en from "./en.ts";

export default {
  close: "닫기",
  cancel: "취소",
  undo: "실행 취소",
  redo: "다시 실행",
  retry: "다시 시도",
  panelFailed: (cause) => `이 부분을 표시할 수 없습니다. ${cause}`,
  useFix: (text) => `${text}(으)로 바꾸기`,
  removeFix: "지우기",
  startValue: (name) => `${name}의 시작 값`,
  add: "추가",
  notAValue: "100 같은 숫자나 true, false를 입력하세요.",
} satisfies typeof en;
