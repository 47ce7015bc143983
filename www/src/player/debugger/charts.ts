import type { Census, Stay } from "./model/history.ts";

/** The steps at the left and right edges of a chart. */
export interface View {
  from: number;
  to: number;
}

/** Charts are drawn in a square of this size, and stretched to their box. */
export const SIZE = 1000;
/** Finer than this, a screen shows no more. */
const GRAIN = 2;

export function xOf({ from, to }: View, step: number): number {
  return Math.round(Math.min(1, Math.max(0, (step - from) / (to - from))) * SIZE);
}

export interface Block {
  state: string;
  x: number;
  width: number;
  /** Which of the parallel regions' lanes it is in, and of how many. */
  lane: number;
  lanes: number;
}

/** A block for each stay in view that is wide enough to see. A run of narrower ones is sampled, and so looks striped. */
export function blocksOf(band: readonly Stay[], end: number, view: View): Block[] {
  const blocks: Block[] = [];
  let x = -1;
  for (
    let at = Math.max(
      0,
      band.findLastIndex(({ step }) => step <= view.from),
    );
    at < band.length;
    at++
  ) {
    const { step, leaves } = band[at]!;
    x = Math.max(x, xOf(view, step));
    const width = xOf(view, band[at + 1]?.step ?? end) - x;
    if (width < GRAIN) continue;
    leaves.forEach((state, lane) => blocks.push({ state, x, width, lane, lanes: leaves.length }));
    x += width;
  }
  return blocks;
}

/** Over these groups. */
export function countOf(counts: Census["counts"], groups: readonly string[], state: string): number {
  return groups.reduce(
    (sum, group) => sum + (Object.hasOwn(counts[group] ?? {}, state) ? counts[group]![state]! : 0),
    0,
  );
}

/** An SVG path for each state's layer of a stacked chart, and the height that the chart's top stands for. */
export function layersOf(
  censuses: readonly Census[],
  groups: readonly string[],
  states: readonly string[],
  end: number,
  view: View,
): { paths: string[]; most: number } {
  const xs = censuses.map(({ step }) => xOf(view, step));
  const columns = censuses.flatMap(({ counts }, at) => {
    const next = xs[at + 1] ?? xOf(view, end);
    if (Math.floor(next / (2 * GRAIN)) === Math.floor(xs[at]! / (2 * GRAIN))) return [];
    let total = 0;
    return [{ x: xs[at]!, next, tops: states.map((state) => (total += countOf(counts, groups, state))) }];
  });
  const most = Math.max(0, ...columns.map(({ tops }) => tops.at(-1) ?? 0));
  const paths = states.map((_, layer) => {
    const steps = columns.map(({ next, tops }) => `V${Math.round(SIZE - (tops[layer]! / (most || 1)) * SIZE)}H${next}`);
    return `M${columns[0]?.x ?? 0} ${SIZE}${steps.join("")}V${SIZE}Z`;
  });
  return { paths, most };
}
