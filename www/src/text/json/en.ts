export default {
  label: "The scene as JSON",
  notApplied: "The scene stays as it was until this is fixed.",
  notAnObject: "A scene starts with { and ends with }",
  show: "Show",
  discard: "Discard this text",
};
