import type en from "./en.ts";

export default {
  untitled: "제목 없음",
  examples: "예제",
  new: "새로 만들기",
  docs: "문서",
  embed: "임베드",
  share: "공유",
  preferences: "언어와 테마",
  dark: "어두운 테마",
  simulation: "시뮬레이션",
  notebook: "설명과 디버거",
  machine: "상태 머신",
  machines: "상태 머신 목록",
  useInGame: "내 게임에서 쓰기",
  editors: "편집기",
  diagramHeight: "다이어그램 높이",
  tabs: {
    table: "표",
    matrix: "행렬",
    states: "상태",
    scene: "장면",
    json: "JSON",
    lesson: "설명",
    why: "이유",
    log: "기록",
    timeline: "타임라인",
  },
  showMistake: "보기",
  noLesson: "이 장면에는 아직 설명이 없습니다. 에이전트를 움직이려면:",
  startWithRow: "표에서 행을 추가하세요. ‘다음 상태’에 새 상태 이름을, ‘조건’에 조건을 입력합니다. 예:",
  startWithState: "상태 탭에서 그 상태가 매 틱마다 할 일을 적으세요. 예:",
  startWithScene: "장면 탭에서 에이전트, 벽, 슬라이더와 나만의 설명을 추가하세요.",
  startFailed: (cause) => `Stateyard를 시작할 수 없습니다. 페이지를 새로 고쳐 보세요. ${cause}`,
  gallery: {
    guard: {
      title: "경비병",
      teaches: "순찰, 추격, 공격, 그리고 기준값 하나가 깜빡이는 이유.",
    },
    cat: {
      title: "고양이",
      teaches: "가장 작은 쓸모 있는 표. 처음 시작하기 좋습니다.",
    },
    beacon: {
      title: "신호등",
      teaches: "이벤트, 그리고 exit가 enter보다 먼저인 이유.",
    },
    soldiers: {
      title: "병사",
      teaches: "두 군대. 상태가 트리거를 내고 표가 길을 정합니다.",
    },
    animals: {
      title: "동물",
      teaches: "세 가지 성격, 행을 공유하는 중첩 상태.",
    },
    rusher: {
      title: "돌격병",
      teaches: "벽을 돌아 추격하고, 힘을 모아 돌진합니다.",
    },
    turret: {
      title: "포탑",
      teaches: "병렬 영역, 히스토리, 타이머.",
    },
    swarm: {
      title: "무리",
      teaches: "포식자와 먹이: 표 하나로 움직이는 군중.",
    },
  },
} satisfies typeof en;
