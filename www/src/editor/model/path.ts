/** The keys that lead to a value in a JSON document: `["transitions", 3, "when"]`. */
export type Path = readonly (string | number)[];

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Whether two values would be written alike in a document. */
export function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

export function getIn(root: unknown, path: Path): unknown {
  let value = root;
  for (const key of path) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as Record<string, unknown>)[key];
  }
  return value;
}

/** A copy with the value at `path` replaced, or removed if `undefined`. All that is unchanged is shared. */
export function setIn<T>(root: T, path: Path, value: unknown): T {
  const [key, ...rest] = path;
  if (key === undefined) return value as T;
  const before = getIn(root, [key]);
  if (before === undefined && value === undefined) return root;
  const after = setIn(before, rest, value);
  if (Object.is(before, after)) return root;
  if (typeof key === "number") {
    const list: unknown[] = Array.isArray(root) ? root : [];
    return (after === undefined ? list.toSpliced(key, 1) : list.toSpliced(key, 1, after)) as T;
  }
  const record: Record<string, unknown> = { ...(isRecord(root) ? root : {}), [key]: after };
  if (after === undefined) delete record[key];
  return record as T;
}

/** A path as diagnostics spell it: `transitions[3].when`, or `machines["big cat"]` for a key that could be misread. */
export function formatPath(path: Path): string {
  const spell = (key: string | number, at: number): string =>
    typeof key === "number" || /^$|[.[\]" ]/.test(key) ? `[${JSON.stringify(key)}]` : at === 0 ? key : `.${key}`;
  return path.map(spell).join("");
}

/** The reverse of `formatPath`. */
export function parsePath(text: string): Path {
  return [...text.matchAll(/\[(\d+|"(?:\\.|[^"\\])*")\]|[^.[]+/g)].map(([key, bracketed]) =>
    bracketed ? (JSON.parse(bracketed) as string | number) : key,
  );
}
