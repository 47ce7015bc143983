export default {
  close: "Close",
  cancel: "Cancel",
  undo: "Undo",
  redo: "Redo",
  retry: "Try again",
  panelFailed: (cause: string) => `This part could not be shown. ${cause}`,
  useFix: (text: string) => `Use ${text}`,
  removeFix: "Remove it",
};
