import type { JSX } from "preact";
import type { Note } from "stateyard/tools/slim";
import { t } from "../../text/exchange/index.ts";

export function Notes({ notes }: { notes: readonly Note[] }): JSX.Element | null {
  if (notes.length === 0) return null;
  return (
    <ul class="exchange-notes" aria-label={t.notes} tabIndex={0}>
      {notes.map(({ line, message }, index) => (
        <li key={index}>
          {line !== null && <strong>{t.line(line)}</strong>}
          <span lang="en">{message}</span>
        </li>
      ))}
    </ul>
  );
}
