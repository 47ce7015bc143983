import type { JSX } from "preact";
import { useId, useMemo, useState } from "preact/hooks";
import type { Row, ValueType } from "stateyard/world/slim";
import { eventsOf } from "../model/definition.ts";
import { getIn } from "../model/path.ts";
import { fieldType } from "../model/values.ts";
import { t } from "../../text/debugger/index.ts";
import { Button } from "../../ui/Button.tsx";
import { VERBATIM } from "../../ui/verbatim.ts";
import type { Probe, Watched } from "./model/probe.ts";
import { placeholderFor, readValue } from "./typed-values.ts";

const FIELD = /(?<=\bevent\.)\p{ID_Continue}+/gu;

/** Sends the agent any event, with a box for each field that the table reads or declares. */
export function SendEvent({ probe, agent }: { probe: Probe; agent: Watched }): JSX.Element {
  const { rows, definition } = agent;
  const listId = useId();
  const events = useMemo(() => eventsOf({ transitions: rows }).filter((name) => !name.endsWith("*")), [rows]);
  const [typed, setTyped] = useState<string | null>(null);
  const [texts, setTexts] = useState(new Map<string, string>());
  const [outcome, setOutcome] = useState("");
  const event = typed ?? events[0] ?? "";
  const typeOf = (field: string): ValueType => fieldType(definition, event, field) ?? "number";
  const fields = useMemo(() => {
    const declared = Object.keys(getIn(definition, ["events", event]) ?? {});
    return [...new Set([...declared, ...fieldsOf(rows, event)])];
  }, [definition, event]).filter((field) => probe.hasAgentIds || typeOf(field) !== "agent");
  const setText = (field: string, text: string): void => setTexts(new Map(texts).set(field, text));

  function send(submit: Event): void {
    submit.preventDefault();
    const given: [string, unknown][] = [];
    for (const field of fields) {
      const type = typeOf(field);
      const text = texts.get(field) || (type === "number" ? "0" : "");
      const read = type === "boolean" ? { value: text === "true" } : readValue(type, text);
      if ("refusal" in read) return setOutcome(read.refusal);
      given.push([field, read.value]);
    }
    const payload = Object.fromEntries(given);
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
        <label key={field} class={`watch of-${typeOf(field)}`}>
          <code title={field}>{field}</code>
          {typeOf(field) === "boolean" ? (
            <input
              type="checkbox"
              checked={texts.get(field) === "true"}
              onChange={({ currentTarget }) => setText(field, String(currentTarget.checked))}
            />
          ) : (
            <input
              class="input"
              {...VERBATIM}
              placeholder={placeholderFor(typeOf(field))}
              value={texts.get(field) ?? ""}
              onInput={({ currentTarget }) => setText(field, currentTarget.value)}
            />
          )}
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
  return listening.flatMap((row) => `${row.when} ${row.do}`.match(FIELD) ?? []);
}
