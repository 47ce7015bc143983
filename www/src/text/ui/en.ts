export default {
  close: "Close",
  cancel: "Cancel",
  retry: "Try again",
  panelFailed: (cause: string) => `This part could not be shown. ${cause}`,
  useFix: (text: string) => `Use ${text}`,
  removeFix: "Remove it",
};
