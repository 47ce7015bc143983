const MARGIN = 8;

/** Puts a fixed element under its anchor, or above it when there is more room there, and keeps it on screen. */
export function placeBeside(element: HTMLElement, anchor: Element): void {
  const box = anchor.getBoundingClientRect();
  const bottom = visualViewport ? visualViewport.offsetTop + visualViewport.height : innerHeight;
  const below = bottom - box.bottom - MARGIN;
  const above = box.top - MARGIN;
  const flip = element.scrollHeight > below && above > below;
  element.style.maxHeight = `${flip ? above : below}px`;
  element.style.top = `${flip ? box.top - element.offsetHeight - 2 : box.bottom + 2}px`;
  element.style.left = `${Math.max(MARGIN, Math.min(box.left, innerWidth - element.offsetWidth - MARGIN))}px`;
}
