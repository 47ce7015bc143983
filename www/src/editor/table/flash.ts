import { rowsOf } from "../model/definition.ts";
import type { MachineModel } from "../model/machine.ts";
import { flashTiming } from "../../ui/flash.ts";

const FLASH_MS = 900;

/** Flashes each row that the followed agent fires, in the colour of where it leads. `find` gets its place as typed. */
export function flashFiredRows(machine: MachineModel, find: (row: number) => Iterable<Element>): () => void {
  return machine.fired.on(({ row, from, to }) => {
    const color = machine.colorOf([to ?? from ?? ""].flat()[0] ?? "") ?? "var(--line-strong)";
    const start = { backgroundColor: `color-mix(in srgb, ${color} 20%, transparent)`, offset: 0 };
    const good = machine.good.peek();
    const typed = machine.definition.peek();
    // While a mistake holds edits back, rows may have moved since the running version.
    for (const element of find(good === typed ? row : rowsOf(typed).indexOf(rowsOf(good)[row]!))) {
      for (const earlier of element.getAnimations()) earlier.cancel();
      element.animate([start], flashTiming({ duration: FLASH_MS, easing: "ease-in" }));
    }
  });
}
