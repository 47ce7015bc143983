import type { JSX } from "preact";

/** The browser's own list of names, for the input whose `list` is `id`. */
export function Suggestions({ id, names }: { id: string; names: readonly string[] }): JSX.Element {
  return (
    <datalist id={id}>
      {names.map((name) => (
        <option key={name} value={name} />
      ))}
    </datalist>
  );
}
