export default {
  unsupported:
    "This browser is too old for Stateyard, or has WebAssembly turned off. Please open this page in Chrome or Edge 100, Firefox 115, Safari 16.4 (iOS 16.4), or anything newer.",
};
