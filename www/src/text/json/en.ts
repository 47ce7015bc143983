export default {
  label: "The scene as JSON",
  notApplied: "The scene stays as it was until this is fixed.",
  notAnObject: "A scene starts with { and ends with }",
  leftOut: "Text in the JSON tab is not applied yet, so it is not part of the scene, its files or its links.",
  conflict: (places: string) =>
    `While this text waited, the same thing was edited elsewhere: ${places}. Which should stay? All other edits are kept.`,
  textWins: "This text’s",
  sceneWins: "The other edit",
  show: "Show",
  discarded: "The text was discarded.",
  bringBack: "Bring it back",
  discard: "Discard this text",
};
