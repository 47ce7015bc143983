export default {
  copy: "Copy",
  copyJson: "Copy JSON",
  copied: "Copied",
  byHand: "The browser did not allow copying. The text is selected: copy it yourself.",
};
