const MARGIN = 8;

/** Puts a fixed element under its anchor, or above it when there is more room there, and keeps it on screen. */
export function placeBeside(element: HTMLElement, anchor: Element): void {
  const box = anchor.getBoundingClientRect();
  const bottom = visualViewport ? visualViewport.offsetTop + visualViewport.height : innerHeight;
  const below = bottom - box.bottom - MARGIN;
  const above = box.top - MARGIN;
  const flip = element.scrollHeight > below && above > below;
  element.style.maxHeight = `${flip ? above : below}px`;
  const top = flip ? box.top - element.offsetHeight - 2 : box.bottom + 2;
  const left = Math.max(MARGIN, Math.min(box.left, innerWidth - element.offsetWidth - MARGIN));
  // Inside a transformed element, as a game's page may have round the inspector, 0 is that element's corner.
  element.style.top = element.style.left = "0";
  const corner = element.getBoundingClientRect();
  element.style.top = `${top - corner.top}px`;
  element.style.left = `${left - corner.left}px`;
}
