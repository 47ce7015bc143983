export default {
  untitled: "Untitled",
  examples: "Examples",
  new: "New",
  docs: "Docs",
  embed: "Embed",
  share: "Share",
  preferences: "Language and theme",
  dark: "Dark theme",
  simulation: "Simulation",
  notebook: "Lesson and debugger",
  machine: "Machine",
  machines: "Machines",
  editors: "Editors",
  diagramHeight: "Height of the diagram",
  tabs: {
    table: "Table",
    matrix: "Matrix",
    states: "States",
    scene: "Scene",
    json: "JSON",
    lesson: "Lesson",
    why: "Why",
    log: "Log",
    timeline: "Timeline",
  },
  heldBack: (count: number) =>
    `${count === 1 ? "One mistake" : `${count} mistakes`} to fix. Until then the last good version keeps running.`,
  showMistake: "Show",
  noLesson: "This scene has no lesson yet. To bring an agent to life:",
  startWithRow: "In Table, add a row. Type a new state’s name under To, and a condition under When, such as",
  startWithState: "In States, say what that state does on each tick, such as",
  startWithScene: "In Scene, add agents, walls, sliders and a lesson of your own.",
  startFailed: (cause: string) => `Stateyard could not start. Reload the page to try again. ${cause}`,
  gallery: {
    guard: {
      title: "Guard",
      teaches: "Patrol, chase, attack, and why one threshold flickers.",
    },
    cat: {
      title: "Cat",
      teaches: "The smallest useful table. A good place to start.",
    },
    beacon: {
      title: "Beacon",
      teaches: "Events, and why exit runs before enter.",
    },
    soldiers: {
      title: "Soldiers",
      teaches: "Two armies. States raise triggers, and the table routes them.",
    },
    animals: {
      title: "Animals",
      teaches: "Three temperaments, with nested states that share rows.",
    },
    rusher: {
      title: "Rusher",
      teaches: "Pursuit around walls, a wind-up and a dash.",
    },
    turret: {
      title: "Turret",
      teaches: "Parallel regions, history and timers.",
    },
    swarm: {
      title: "Swarm",
      teaches: "Predators and prey: one table, a whole crowd.",
    },
  },
};
