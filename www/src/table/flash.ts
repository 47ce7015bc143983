import { rowsOf } from "../model/definition.ts";
import type { MachineModel } from "../model/machine.ts";

const FLASH_MS = 900;

/** Flashes what stands for each row that the followed agent fires. `find` gets the row's place in the typed table. */
export function flashFiredRows(machine: MachineModel, find: (row: number) => Iterable<Element>): () => void {
  return machine.fired.on(({ row }) => {
    const good = machine.good.peek();
    const typed = machine.definition.peek();
    // While a mistake holds edits back, rows may have moved since the running version.
    for (const element of find(good === typed ? row : rowsOf(typed).indexOf(rowsOf(good)[row]!))) {
      for (const earlier of element.getAnimations()) earlier.cancel();
      element.animate([{ backgroundColor: "var(--flash)", offset: 0 }], { duration: FLASH_MS, easing: "ease-in" });
    }
  });
}
