import { batch } from "@preact/signals";
import type { Diagnostic } from "stateyard/world/slim";
import { diagnosticsOf } from "../model/document.ts";
import type { MachineModel } from "../model/machine.ts";
import { loadTools, tools } from "../model/tools.ts";

/** Renames every use, while running agents keep their states. Returns why it was refused, if it was. */
export async function renameIn(
  machine: MachineModel,
  kind: "state" | "event",
  from: string,
  to: string,
): Promise<readonly Diagnostic[]> {
  const { rename } = tools.peek() ?? (await loadTools());
  const { document, machine: name } = machine.source.peek();
  try {
    const renamed = rename(document, { kind, machine: name, from, to });
    const selection = machine.selection.peek();
    batch(() => {
      machine.editDocument(() => renamed, { renames: { [`${kind}s`]: { [from]: to } } });
      if (kind === "state" && selection?.kind === "state" && selection.name === from) {
        machine.selection.value = { kind, name: to };
      }
    });
    return [];
  } catch (error) {
    return diagnosticsOf(error);
  }
}
