import type en from "./en.ts";

export default {
  label: "장면의 JSON",
  notApplied: "고칠 때까지 장면은 그대로입니다.",
  notAnObject: "장면은 {로 시작해 }로 끝나야 합니다",
  leftOut: "JSON 탭의 텍스트가 아직 적용되지 않아 장면과 파일, 링크에 들어가지 않습니다.",
  conflict: (places) =>
    `이 텍스트가 기다리는 동안 같은 곳을 다른 데서도 고쳤습니다: ${places}. 어느 쪽을 남길까요? 나머지 편집은 모두 유지됩니다.`,
  textWins: "이 텍스트",
  sceneWins: "다른 곳의 편집",
  show: "보기",
  discarded: "텍스트를 버렸습니다.",
  bringBack: "되살리기",
  discard: "이 텍스트 버리기",
} satisfies typeof en;
