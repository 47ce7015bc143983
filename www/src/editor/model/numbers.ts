/**
 * A number as people type it: with full-width digits, a true minus sign or a decimal comma. Nothing at all gives
 * `undefined`. Any other text comes back as it is, for the scene's reader to explain: that includes "1,000".
 */
export function readNumber(text: string): number | string | undefined {
  const plain = text
    .normalize("NFKC")
    .trim()
    .replace("−", "-")
    .replace("。", ".")
    .replace(/^(-?\d+),(\d{1,2})$/, "$1.$2");
  if (plain === "") return undefined;
  return Number.isFinite(Number(plain)) ? Number(plain) : text;
}

/** A number, `true` or `false`. */
export function readScalar(text: string): number | boolean | string | undefined {
  const word = text.trim().toLowerCase();
  return word === "true" || word === "false" ? word === "true" : readNumber(text);
}

/** Two numbers, such as `12, 40`. Nothing at all gives `undefined`, and any other text comes back as it is. */
export function readPlace(text: string): [x: number, y: number] | string | undefined {
  const parts = text.normalize("NFKC").match(/[^\s,;、()[\]]+/g);
  if (!parts) return undefined;
  const [x, y] = parts.map(readNumber);
  return parts.length === 2 && typeof x === "number" && typeof y === "number" ? [x, y] : text;
}

/** Any value as the text of a field. */
export function show(value: unknown): string {
  return value === undefined ? "" : typeof value === "string" ? value : JSON.stringify(value);
}
