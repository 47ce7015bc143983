import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ValueType } from "stateyard/world/slim";
import { t } from "../../text/debugger/index.ts";
import { TextField } from "../../ui/TextField.tsx";
import { getIn } from "../model/path.ts";
import { asValueType, declaredType } from "../model/values.ts";
import { formatValue } from "./format.ts";
import type { Values } from "./model/journal.ts";
import type { Probe, Watched } from "./model/probe.ts";
import { fieldText, placeholderFor, readValue } from "./typed-values.ts";

const SHOWN = 100;

/** The agent's variables, live, and the senses that a scene leaves to the reader. Each can be set. */
export function Variables({ probe, agent }: { probe: Probe; agent: Watched }): JSX.Element {
  const { definition, vars, senses = {} } = agent;
  const { hasAgentIds } = probe;
  return (
    <>
      <Watches
        title={t.variables}
        values={vars}
        typeOf={(name) => asValueType(getIn(definition, ["vars", name, "type"])) ?? declaredType(vars[name])}
        hasAgentIds={hasAgentIds}
        onSet={(name, value) => probe.set(name, value)}
      />
      <Watches
        title={t.sensesByHand}
        values={senses}
        suffix="()"
        typeOf={(name) => asValueType(getIn(definition, ["functions", name, "returns"])) ?? declaredType(senses[name])}
        hasAgentIds={hasAgentIds}
        onSet={(name, value) => probe.setSense?.(name, value)}
      />
    </>
  );
}

interface WatchesProps {
  title: string;
  values: Values;
  /** Shown after each name. */
  suffix?: string;
  typeOf: (name: string) => ValueType;
  hasAgentIds: boolean;
  onSet: (name: string, value: unknown) => void;
}

function Watches({ title, values, suffix = "", typeOf, hasAgentIds, onSet }: WatchesProps): JSX.Element | null {
  const [refusal, setRefusal] = useState<string | null>(null);
  const entries = Object.entries(values).slice(0, SHOWN);
  if (entries.length === 0) return null;
  function commit(name: string, text: string): void {
    const read = readValue(typeOf(name), text);
    setRefusal("refusal" in read ? read.refusal : null);
    if ("value" in read) onSet(name, read.value);
  }
  return (
    <section aria-label={title}>
      <p class="caption">{title}</p>
      {entries.map(([name, value]) => {
        const [label, type] = [name + suffix, typeOf(name)];
        return (
          <label key={name} class={`watch of-${type}`}>
            <code title={label}>{label}</code>
            {type === "boolean" ? (
              <input type="checkbox" checked={value === true} onChange={() => onSet(name, !value)} />
            ) : type === "agent" && !hasAgentIds ? (
              <output>{formatValue(value)}</output>
            ) : (
              <LiveField label={label} type={type} text={fieldText(value)} onCommit={(text) => commit(name, text)} />
            )}
          </label>
        );
      })}
      {refusal !== null && (
        <p class="callout error" role="alert">
          {refusal}
        </p>
      )}
    </section>
  );
}

interface LiveFieldProps {
  label: string;
  type: ValueType;
  text: string;
  onCommit: (text: string) => void;
}

/** It holds still while it has the focus, or a running value could not be selected and typed over. */
function LiveField({ label, type, text, onCommit }: LiveFieldProps): JSX.Element {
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
        placeholder={placeholderFor(type)}
        onCommit={(typed) => {
          setHeld(null);
          onCommit(typed);
        }}
      />
    </span>
  );
}
