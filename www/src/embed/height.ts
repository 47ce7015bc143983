/**
 * Calls back with the height that the embed would like, whenever that changes. It stretches and squeezes to fit its
 * frame, so the height is read with that turned off for a moment, between two paints.
 */
export function watchHeight(root: HTMLElement, onHeight: (height: number) => void): () => void {
  let last = 0;
  const resizing = new ResizeObserver(() => {
    root.classList.add("natural");
    const height = Math.ceil(root.getBoundingClientRect().height);
    root.classList.remove("natural");
    if (height !== last) onHeight(height);
    last = height;
  });
  // The root keeps the frame's size, so it is its parts that show a change.
  const observeParts = (): void => {
    resizing.disconnect();
    for (const part of root.querySelectorAll(":scope > *, .embed-column > *")) resizing.observe(part);
    for (const holder of [root, ...root.querySelectorAll(".embed-column")]) adding.observe(holder, { childList: true });
  };
  const adding = new MutationObserver(observeParts);
  observeParts();
  return () => {
    resizing.disconnect();
    adding.disconnect();
  };
}
