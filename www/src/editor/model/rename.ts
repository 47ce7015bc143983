import { batch } from "@preact/signals";
import type { MachineModel } from "./machine.ts";
import { loadTools, tools } from "./tools.ts";

/** Renames every use, while running agents keep their states. Throws if the name won't do. */
export async function renameIn(
  machine: MachineModel,
  kind: "state" | "event",
  from: string,
  to: string,
): Promise<void> {
  const { rename } = tools.peek() ?? (await loadTools());
  const { document, machine: name } = machine.source.peek();
  const renamed = rename(document, { kind, machine: name, from, to });
  const selection = machine.selection.peek();
  batch(() => {
    machine.editDocument(() => renamed, { renames: { [`${kind}s`]: { [from]: to } } });
    const isRenamed = machine.source.peek().document !== document;
    if (isRenamed && kind === "state" && selection?.kind === "state" && selection.name === from) {
      machine.selection.value = { kind, name: to };
    }
  });
}
