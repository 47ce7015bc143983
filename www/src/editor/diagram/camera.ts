import { signal } from "@preact/signals";
import { LARGEST_FIT } from "./layout/judge.ts";
import { centerOf, clamp, contains, inflate, scaleToFit, type Point, type Rect, type Size } from "./layout/geometry.ts";

/** The diagram's point in the middle of the frame, and the pixels to one of its units. */
export interface View extends Point {
  scale: number;
}

export const MARGIN = 8;
const LARGEST_SCALE = 4;
/** A diagram that would be smaller than this opens at its first state instead. */
const SMALLEST_OPENING = 0.42;
const OPENING_SCALE = 0.85;

/** Which part of the diagram is on show. */
export class Camera {
  readonly frame = signal<Size>({ width: 0, height: 0 });
  readonly view = signal<View>({ x: 0, y: 0, scale: 1 });
  /** `fit` follows every change, `held` stays until something would be cut off, and `free` is the user's. */
  readonly mode = signal<"fit" | "held" | "free">("fit");

  #bounds: Rect = { x: 0, y: 0, width: 1, height: 1 };
  readonly #smallestOpening: number;

  /** With `opensWhole`, a diagram opens with all of it in view, however small that makes it. */
  constructor(opensWhole = false) {
    this.#smallestOpening = opensWhole ? 0 : SMALLEST_OPENING;
  }

  /** The part of the diagram that the frame shows. */
  get visible(): Rect {
    const { x, y, scale } = this.view.value;
    const [width, height] = [this.frame.value.width / scale, this.frame.value.height / scale];
    return { x: x - width / 2, y: y - height / 2, width, height };
  }

  /** From pixels, measured from the frame's top left corner. */
  toDiagram({ x, y }: Point): Point {
    const { scale } = this.view.value;
    return { x: this.visible.x + x / scale, y: this.visible.y + y / scale };
  }

  /** Keeps up with a new layout. */
  follow(bounds: Rect, first: Rect | undefined): void {
    this.#bounds = bounds;
    if (this.mode.value === "free" || (this.mode.value === "held" && this.#shows(bounds))) return;
    if (!first || this.#fitting() >= this.#smallestOpening) return this.fit();
    const { width, height } = this.frame.value;
    const inset = 40;
    this.#move({
      x: first.x + (width / 2 - inset) / OPENING_SCALE,
      y: first.y + (height / 2 - inset) / OPENING_SCALE,
      scale: OPENING_SCALE,
    });
  }

  fit(): void {
    this.mode.value = "fit";
    this.view.value = { ...centerOf(this.#bounds), scale: this.#fitting() };
  }

  /** Drags the picture by pixels. */
  pan(dx: number, dy: number): void {
    const { x, y, scale } = this.view.value;
    this.#move({ x: x - dx / scale, y: y - dy / scale, scale });
  }

  /** Zooms about a point of the frame, by default its middle. */
  zoom(factor: number, about?: Point): void {
    const view = this.view.value;
    const scale = clamp(view.scale * factor, this.#fitting() / 2, LARGEST_SCALE);
    const { x, y } = about ? this.toDiagram(about) : view;
    const shrink = view.scale / scale;
    this.#move({ x: x + (view.x - x) * shrink, y: y + (view.y - y) * shrink, scale });
  }

  /** Brings a box into view, if it is not. */
  reveal(box: Rect): void {
    if (!this.#shows(box)) this.#move({ ...centerOf(box), scale: this.view.value.scale });
  }

  /** The middle stays over the diagram, so that it can't be lost. */
  #move({ x, y, scale }: View): void {
    const bounds = this.#bounds;
    this.mode.value = "free";
    this.view.value = {
      x: clamp(x, bounds.x, bounds.x + bounds.width),
      y: clamp(y, bounds.y, bounds.y + bounds.height),
      scale,
    };
  }

  #fitting(): number {
    const room = inflate({ x: 0, y: 0, ...this.frame.value }, -MARGIN);
    return Math.min(LARGEST_FIT, scaleToFit(this.#bounds, room));
  }

  #shows(box: Rect): boolean {
    return contains(this.visible, box) && contains(this.visible, { x: box.x + box.width, y: box.y + box.height });
  }
}
