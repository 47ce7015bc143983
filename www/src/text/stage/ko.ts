import type en from "./en.ts";

export default {
  canvas: "장면. 화살표 키로 플레이어를 이끌고, Shift와 화살표 키로 화면을 옮기고, +와 -로 확대하거나 축소합니다.",
  play: "재생",
  pause: "일시 정지",
  step: "한 단계",
  reset: "초기화",
  zoomIn: "확대",
  zoomOut: "축소",
  fit: "전체 무대 보기",
  stopped: "멈춤",
  slowed: "느려짐: 이 기기가 속도를 따라가지 못합니다.",
  census: "상태별 에이전트 수",
  following: (group, id) => `${group} #${id} 따라가는 중`,
  followNext: "다음 에이전트 따라가기",
  population: "에이전트 수",
} satisfies typeof en;
