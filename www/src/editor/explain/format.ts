import type { Scalar } from "stateyard/world/slim";

/** Short enough to read while it changes. */
export function formatValue(value: Scalar, decimals = Math.abs(Number(value)) < 10 ? 2 : 1): string {
  if (typeof value === "boolean" || Number.isNaN(value)) return String(value);
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "-∞";
  const rounded = Number(value.toFixed(decimals));
  return String(rounded === 0 ? Number(value.toPrecision(2)) : rounded);
}

/** The two sides of a comparison, with as many decimals as it takes to tell them apart. */
export function formatSides(left: Scalar, right: Scalar): [string, string] {
  for (const decimals of [undefined, 2, 3, 6]) {
    const sides: [string, string] = [formatValue(left, decimals), formatValue(right, decimals)];
    if (sides[0] !== sides[1] || Object.is(left, right)) return sides;
  }
  return [String(left), String(right)];
}

/** `1:05.3`, with the hour in front once there is one. */
export function formatTime(seconds: number, decimals = 1): string {
  const scale = 10 ** decimals;
  const total = Math.floor(seconds * scale + 1e-6) / scale;
  const [hours, minutes] = [Math.floor(total / 3600), Math.floor(total / 60) % 60];
  const rest = (total % 60).toFixed(decimals).padStart(decimals ? decimals + 3 : 2, "0");
  return hours ? `${hours}:${String(minutes).padStart(2, "0")}:${rest}` : `${minutes}:${rest}`;
}

/** A number as someone types it, full-width digits and a decimal comma included. Null if it is none. */
export function readNumber(text: string): number | null {
  const plain = text.normalize("NFKC").trim().replace(/[,。]/, ".").replace("−", "-").replace("∞", "Infinity");
  return plain === "" || Number.isNaN(Number(plain)) ? null : Number(plain);
}
