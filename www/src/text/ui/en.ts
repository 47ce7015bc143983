export default {
  close: "Close",
  cancel: "Cancel",
  undo: "Undo",
  redo: "Redo",
  retry: "Try again",
  panelFailed: (cause: string) => `This part could not be shown. ${cause}`,
  useFix: (text: string) => `Use ${text}`,
  removeFix: "Remove it",
  startValue: (name: string) => `Value of ${name} at the start`,
  add: "Add",
  notAValue: "Type a number, such as 100, or true or false.",
};
