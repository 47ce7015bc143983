/**
 * Calls back with the height that the embed would like, whenever that changes. It stretches and squeezes to fit its
 * frame, so the height is read with that turned off for a moment, between two paints.
 */
export function watchHeight(root: HTMLElement, onHeight: (height: number) => void): () => void {
  let last = 0;
  function measure(): void {
    root.classList.add("natural");
    const height = Math.ceil(root.getBoundingClientRect().height);
    root.classList.remove("natural");
    if (height !== last && innerWidth > 0) onHeight((last = height));
  }

  // The root keeps the frame's size, so it is its parts that show a change.
  function watchParts(): void {
    resizing.disconnect();
    for (const part of [root, ...root.querySelectorAll(":scope > *, .embed-column, .embed-column > *")]) {
      resizing.observe(part);
      arriving.observe(part, { childList: true });
    }
    // A frame that is off screen hears of no resizing, and should have its height before the reader gets to it.
    measure();
  }

  const resizing = new ResizeObserver(measure);
  const arriving = new MutationObserver(watchParts);
  watchParts();
  return () => {
    resizing.disconnect();
    arriving.disconnect();
  };
}
