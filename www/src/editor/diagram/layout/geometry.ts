export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** From its top left corner. */
export interface Rect extends Point, Size {}

export function centerOf(rect: Rect): Point {
  return { x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 };
}

export function around({ x, y }: Point, { width, height }: Size): Rect {
  return { x: x - width / 2, y: y - height / 2, width, height };
}

export function inflate({ x, y, width, height }: Rect, by: number): Rect {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

export function shift({ x, y, width, height }: Rect, by: Point): Rect {
  return { x: x + by.x, y: y + by.y, width, height };
}

export function boundsOf(rects: readonly Rect[]): Rect {
  if (rects.length === 0) return { x: 0, y: 0, width: 0, height: 0 };
  let { x: left, y: top } = rects[0]!;
  let right = left;
  let bottom = top;
  for (const { x, y, width, height } of rects) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + width);
    bottom = Math.max(bottom, y + height);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export function overlaps(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function contains(rect: Rect, { x, y }: Point): boolean {
  return x >= rect.x && x <= rect.x + rect.width && y >= rect.y && y <= rect.y + rect.height;
}

export function distance(a: Point, b: Point): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
}

export function between(a: Point, b: Point, share = 0.5): Point {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}

/** The unit vector from `a` to `b`; east if they are the same point. */
export function direction(a: Point, b: Point): Point {
  const length = distance(a, b);
  return length ? { x: (b.x - a.x) / length, y: (b.y - a.y) / length } : { x: 1, y: 0 };
}

export function advance(from: Point, along: Point, length: number): Point {
  return { x: from.x + along.x * length, y: from.y + along.y * length };
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

export function nearestIn(rect: Rect, { x, y }: Point): Point {
  return { x: clamp(x, rect.x, rect.x + rect.width), y: clamp(y, rect.y, rect.y + rect.height) };
}

/** Where a line that heads for `toward` leaves the box. It starts well inside, so it keeps clear of the corners. */
export function exitPoint(box: Rect, toward: Point): Point {
  const from = nearestIn(inflate(box, -Math.min(16, box.width / 2, box.height / 2)), toward);
  const { x, y } = direction(from, toward);
  const acrossX = x ? ((x > 0 ? box.x + box.width : box.x) - from.x) / x : Infinity;
  const acrossY = y ? ((y > 0 ? box.y + box.height : box.y) - from.y) / y : Infinity;
  return advance(from, { x, y }, Math.min(acrossX, acrossY));
}

function side(a: Point, b: Point, x: number, y: number): number {
  return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
}

export function segmentsCross(a: Point, b: Point, c: Point, d: Point): boolean {
  return side(a, b, c.x, c.y) * side(a, b, d.x, d.y) < 0 && side(c, d, a.x, a.y) * side(c, d, b.x, b.y) < 0;
}

export function segmentHits(a: Point, b: Point, { x, y, width, height }: Rect): boolean {
  const right = x + width;
  const bottom = y + height;
  if (Math.max(a.x, b.x) <= x || Math.min(a.x, b.x) >= right) return false;
  if (Math.max(a.y, b.y) <= y || Math.min(a.y, b.y) >= bottom) return false;
  return side(a, b, x, y) * side(a, b, right, bottom) < 0 || side(a, b, right, y) * side(a, b, x, bottom) < 0;
}

/** The scale at which `content` just fits in `frame`. */
export function scaleToFit(content: Size, frame: Size): number {
  return Math.min(frame.width / content.width, frame.height / content.height);
}
