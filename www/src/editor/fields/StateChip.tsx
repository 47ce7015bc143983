import type { JSX } from "preact";
import { useMachine } from "../model/machine.ts";

/** A state's name beside its colour. With `live`, it is lit while the followed agent is in it. */
export function StateChip({ name, live = false }: { name: string; live?: boolean }): JSX.Element {
  const machine = useMachine();
  const active = live && machine.active.value.has(name);
  return (
    <span class={active ? "state-chip active" : "state-chip"} style={{ "--state": machine.colorOf(name) }}>
      {name}
    </span>
  );
}
