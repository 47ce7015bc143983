import { Fragment, type ComponentChildren, type JSX } from "preact";
import type { Diagnostic, Row } from "stateyard/world/slim";
import { Code } from "../fields/Code.tsx";
import { Field } from "../fields/Field.tsx";
import { namesOf } from "../model/definition.ts";
import { t } from "../../text/table/index.ts";
import { StateChip } from "../fields/StateChip.tsx";
import { keyOf, textOf, type Column } from "./cells.ts";
import { suggesterFor } from "./choices.ts";
import type { Editing, Sheet } from "./sheet.ts";

interface CellProps {
  sheet: Sheet;
  at: number;
  row: Row;
  column: Column;
  problems: readonly Diagnostic[];
  /** The cursor is here. */
  current: boolean;
  editing: Editing | null;
}

export function Cell({ sheet, at, row, column, problems, current, editing }: CellProps): JSX.Element {
  const text = textOf(row, column);
  const label = t.cell(at + 1, keyOf(row, column));
  const hint = column === "note" ? t.note : t.hints[column];
  const invalid = problems.some(({ severity }) => severity === "error");
  const flags = column === "to" ? (["continue", "reenter"] as const).filter((flag) => row[flag]) : [];
  const spoken = [text, ...flags].filter(Boolean).join(" ");
  return (
    <div
      role="gridcell"
      class={`cell cell-${column} ${text || flags.length > 0 ? "" : "blank"}`}
      aria-label={spoken ? t.named(label, spoken) : label}
      aria-description={spoken ? undefined : hint}
      aria-invalid={invalid || undefined}
      data-stop={column}
      data-heading={column === "note" ? undefined : t.columns[column]}
      tabIndex={current && !editing ? 0 : -1}
    >
      {editing ? (
        <Field
          label={label}
          value={text}
          opening={editing.seed ?? true}
          code={column === "when" || column === "do" || column === "on"}
          suggest={suggesterFor(sheet.machine, at, column)}
          problems={column === "on" ? [] : problems}
          onCommit={(typed, ending) => sheet.commit(editing, typed, ending)}
          onType={sheet.typing(at, column)}
          onCancel={() => sheet.cancel()}
        />
      ) : (
        <div class="cell-text" data-hint={hint}>
          {content(row, column, text, problems)}
          {flags.map((flag) => (
            <Fragment key={flag}>
              {" "}
              <span class="flag">{flag}</span>
            </Fragment>
          ))}
        </div>
      )}
    </div>
  );
}

function content(row: Row, column: Column, text: string, problems: readonly Diagnostic[]): ComponentChildren {
  const key = keyOf(row, column);
  if (key === "note") return text;
  if (key === "from" || key === "to") {
    return namesOf(row[key]).map((name, at) => (
      <Fragment key={at}>
        {at > 0 && " "}
        {name === "*" ? (
          <span class="any-state" title={t.anyState}>
            *
          </span>
        ) : (
          <StateChip name={name} live={key === "from"} />
        )}
      </Fragment>
    ));
  }
  if (key === "on") return <span class="code token-string">{text}</span>;
  const keyword = column === "on" ? key : "";
  const expression = keyword ? text.slice(keyword.length + 1) : text;
  return (
    <span class="code">
      {keyword && <span class="token-keyword">{keyword} </span>}
      <Code text={expression} problems={problems} breakable />
    </span>
  );
}
