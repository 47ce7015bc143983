export default {
  canvas: "Canvas",
  table: "Table",
  diagram: "Diagram",
  timeline: "Timeline",
  lesson: "Lesson",
  machines: "Machines",
  revert: "Undo my edits",
  open: "Open in playground",
  openByHand: "This page does not let the scene open a new tab. Copy this link instead:",
  fetchFailed: (address: string, cause: string) =>
    `The scene at ${address} could not be loaded (${cause}). Check the address, and that its host sends the header Access-Control-Allow-Origin.`,
  badOption: (name: string, value: string, choices: string) =>
    `“${value}” is not a choice for ${name}. Use: ${choices}.`,
  loading: "Loading the scene…",
  noAnswer: (address: string, seconds: number) =>
    `The scene at ${address} could not be loaded: its host sent nothing for ${seconds} seconds.`,
  notInFile: "Your edits are not saved in this file.",
  saveCopy: "Save as a new file",
};
