import { rowsOf } from "../model/definition.ts";
import type { MachineModel } from "../model/machine.ts";
import { flashTiming } from "../../ui/flash.ts";

const FLASH_MS = 1100;

/** Flashes the arrow and the label of each row that the followed agent fires. Returns the function that stops. */
export function flashFiredRows(svg: SVGSVGElement, machine: MachineModel): () => void {
  const running = new WeakMap<Element, Animation>();
  return machine.fired.on(({ row, from }) => {
    // While an edit is refused, the rows that run may be numbered otherwise than those that are drawn.
    const [drawn, fired] = [rowsOf(machine.definition.peek()), rowsOf(machine.good.peek())[row]];
    const index = drawn[row] === fired ? row : drawn.indexOf(fired!);
    for (const glow of svg.querySelectorAll(`[data-rows~="${index}"]`)) {
      if (from !== null && glow.closest("[data-from]")?.getAttribute("data-from")?.normalize() !== from) continue;
      running.get(glow)?.cancel();
      running.set(glow, glow.animate({ opacity: [1, 1, 0], offset: [0, 0.3, 1] }, flashTiming({ duration: FLASH_MS })));
    }
  });
}
