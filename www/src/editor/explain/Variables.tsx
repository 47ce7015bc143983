import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../text/debugger/index.ts";
import { TextField } from "../../ui/TextField.tsx";
import { formatValue, readNumber } from "./format.ts";
import type { Values } from "./model/journal.ts";
import type { Probe } from "./model/probe.ts";

const SHOWN = 100;

/** The agent's variables, live, each of which can be set. */
export function Variables({ probe, vars }: { probe: Probe; vars: Values }): JSX.Element | null {
  const [refused, setRefused] = useState<string | null>(null);
  const entries = Object.entries(vars).slice(0, SHOWN);
  if (entries.length === 0) return null;
  function commit(name: string, text: string): void {
    const value = readNumber(text);
    setRefused(value === null ? text : null);
    if (value !== null) probe.set(name, value);
  }
  return (
    <section aria-label={t.variables}>
      <p class="caption">{t.variables}</p>
      {entries.map(([name, value]) => (
        <label key={name} class="watch">
          <code title={name}>{name}</code>
          {typeof value === "boolean" ? (
            <input type="checkbox" checked={value} onChange={() => probe.set(name, !value)} />
          ) : (
            <NumberField label={name} text={formatValue(value)} onCommit={(text) => commit(name, text)} />
          )}
        </label>
      ))}
      {refused !== null && (
        <p class="callout error" role="alert">
          {t.notANumber(refused)}
        </p>
      )}
    </section>
  );
}

/** It holds still while it has the focus, or a running value could not be selected and typed over. */
function NumberField({
  label,
  text,
  onCommit,
}: {
  label: string;
  text: string;
  onCommit: (text: string) => void;
}): JSX.Element {
  const [held, setHeld] = useState<string | null>(null);
  return (
    <span
      onFocusIn={(event) => {
        setHeld(text);
        (event.target as HTMLInputElement).select();
      }}
      onFocusOut={() => setHeld(null)}
    >
      <TextField
        label={label}
        value={held ?? text}
        onCommit={(typed) => {
          setHeld(null);
          onCommit(typed);
        }}
      />
    </span>
  );
}
