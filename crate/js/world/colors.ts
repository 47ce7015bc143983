/** Mid tones that stand out on white and on near-black, ordered so that neighbours differ most. */
const PALETTE = [
  "#3b82f6",
  "#f59e0b",
  "#ef4444",
  "#10b981",
  "#a855f7",
  "#06b6d4",
  "#ec4899",
  "#84a916",
  "#b4693c",
  "#6366f1",
  "#f97316",
  "#64808f",
] as const;

/** The automatic colour of the state at this place in document order, as `#rrggbb`. It suits both themes. */
export function state_color(index: number): string {
  return PALETTE[index % PALETTE.length] ?? PALETTE[0];
}

/**
 * A colour for each state of one machine. In a scene, `first` is the number of states in the machines before it, so
 * that two machines do not look alike, and `chosen` is the scene's own `colors` for it.
 */
export function state_colors(
  names: readonly string[],
  first = 0,
  chosen: Readonly<Record<string, string>> = {},
): Record<string, string> {
  const own = new Map(Object.entries(chosen).map(([name, color]) => [name.normalize(), sixDigits(color)]));
  return Object.fromEntries(names.map((name, index) => [name, own.get(name) ?? state_color(first + index)]));
}

function sixDigits(color: string): string {
  return color.length === 4 ? color.replace(/\w/g, "$&$&") : color;
}
