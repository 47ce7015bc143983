import type { JSX } from "preact";
import { useId, useMemo, useState } from "preact/hooks";
import type { Row } from "stateyard/world/slim";
import { eventsOf } from "../model/definition.ts";
import { t } from "../../text/debugger/index.ts";
import { Button } from "../../ui/Button.tsx";
import { VERBATIM } from "../../ui/verbatim.ts";
import { readNumber } from "./format.ts";
import type { Probe } from "./model/probe.ts";

const FIELD = /(?<=\bevent\.)\p{ID_Continue}+/gu;

/** Sends the agent any event, with a box for each field that the table reads. */
export function SendEvent({ probe, rows }: { probe: Probe; rows: readonly Row[] }): JSX.Element {
  const listId = useId();
  const events = useMemo(() => eventsOf({ transitions: rows }).filter((name) => !name.endsWith("*")), [rows]);
  const [typed, setTyped] = useState<string | null>(null);
  const [texts, setTexts] = useState(new Map<string, string>());
  const [outcome, setOutcome] = useState("");
  const event = typed ?? events[0] ?? "";
  const fields = useMemo(() => fieldsOf(rows, event), [rows, event]);

  function send(submit: Event): void {
    submit.preventDefault();
    const given = fields.map((field) => [field, texts.get(field) || "0"] as const);
    const bad = given.find(([, text]) => readNumber(text) === null);
    if (bad) return setOutcome(t.notANumber(bad[1]));
    const payload = Object.fromEntries(given.map(([field, text]) => [field, readNumber(text)!]));
    setOutcome(probe.send(event.trim(), payload) ? t.taken : t.notTaken);
  }

  return (
    <form aria-label={t.sendEvent} onSubmit={send}>
      <p class="caption">{t.sendEvent}</p>
      <div class="send-line">
        <input
          class="input"
          list={listId}
          aria-label={t.event}
          placeholder={t.event}
          {...VERBATIM}
          value={event}
          onInput={({ currentTarget }) => {
            setTyped(currentTarget.value);
            setOutcome("");
          }}
        />
        <Button type="submit" disabled={event.trim() === ""}>
          {t.send}
        </Button>
      </div>
      <datalist id={listId}>
        {events.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      {fields.map((field) => (
        <label key={field} class="watch">
          <code title={field}>{field}</code>
          <input
            class="input"
            {...VERBATIM}
            placeholder="0"
            value={texts.get(field) ?? ""}
            onInput={({ currentTarget }) => setTexts(new Map(texts).set(field, currentTarget.value))}
          />
        </label>
      ))}
      <p class="muted outcome" role="status">
        {outcome}
      </p>
    </form>
  );
}

/** The fields read by the rows that name this event, or that have a pattern. */
function fieldsOf(rows: readonly Row[], event: string): string[] {
  const listening = rows.filter(({ on }) => [on].flat().some((name) => name === event || name?.endsWith("*")));
  return [...new Set(listening.flatMap((row) => `${row.when} ${row.do}`.match(FIELD) ?? []))];
}
