import { read_cell, write_cell } from "stateyard/world/slim";
import { abridged, expressionSuggester, matching, type Suggester, type Suggestion } from "../fields/suggestions.ts";
import { eventsOf, sameName } from "../model/definition.ts";
import type { MachineModel } from "../model/machine.ts";
import { tools } from "../model/tools.ts";
import { t } from "../../text/table/index.ts";
import { keyOf, type Column } from "./cells.ts";

/** What a cell offers while it is edited. */
export function suggesterFor(machine: MachineModel, row: number, column: Column): Suggester | undefined {
  if (column === "note") return undefined;
  if (column === "when" || column === "do") return expressionSuggester(machine, ["transitions", row, column]);
  if (column !== "on") return stateSuggester(machine, column);
  const triggers = nameSuggester(() => [...eventChoices(machine), ...timingChoices()], t.newEvent);
  return (text, cursor, browsing) => {
    const read = read_cell("on", text);
    const key = keyOf(read, "on");
    if (browsing || read.on !== undefined || text.trim() === "") return triggers(text, cursor, browsing);
    if ((key !== "after" && key !== "every") || typeof read[key] === "number") return null;
    // The expression starts after the first word. Spaces in that word's place keep every span where it is.
    const expression = text.replace(/^\s*[a-z]+/i, (word) => " ".repeat(word.length));
    return expressionSuggester(machine, ["transitions", row, key])(expression, cursor, browsing);
  };
}

export function stateSuggester(machine: MachineModel, column: "from" | "to"): Suggester {
  return nameSuggester(
    () => [
      ...machine.states.peek().map(({ name }) => ({
        label: name,
        insert: write_cell(column, { [column]: name }),
        state: name,
        finishes: true,
      })),
      ...(column === "from" ? [{ label: "*", insert: "*", detail: t.anyState, finishes: true }] : []),
    ],
    t.newState,
  );
}

function eventChoices(machine: MachineModel): Suggestion[] {
  // The tools also know the events that controls and other machines send.
  const sent = tools.value?.completions(abridged(machine), ["transitions", 0, "on"], "", 0).items ?? [];
  const names = new Set([...eventsOf(machine.definition.peek()), ...sent.map(({ label }) => label)]);
  return [...names].map((name) => ({
    label: name,
    insert: write_cell("on", { on: name }),
    detail: name === "*" ? t.anyEvent : t.event,
    finishes: true,
  }));
}

function timingChoices(): Suggestion[] {
  return [
    { label: "after", insert: "after ", detail: t.after },
    { label: "every", insert: "every ", detail: t.every },
    { label: "always", insert: "always", detail: t.always, finishes: true },
  ];
}

/** Completes the last name of a list, and offers to create it if it is new. */
function nameSuggester(choices: () => Suggestion[], newLabel: string): Suggester {
  return (text, _, browsing) => {
    if (browsing) return { span: [0, text.length], items: matching(choices(), "") };
    if (text.includes('"')) return null;
    const typed = text
      .split(/[,，、]/)
      .at(-1)!
      .trimStart();
    const name = typed.trim();
    const items = matching(choices(), name);
    if (name && !items.some(({ label }) => sameName(label, name))) {
      items.push({ label: name, insert: name, detail: newLabel, finishes: true });
    }
    return { span: [text.length - typed.length, text.length], items };
  };
}
