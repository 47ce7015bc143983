import type { Diagnostic, Group, Scene } from "stateyard/world/slim";
import { listOf } from "../../editor/model/definition.ts";
import type { OnType } from "../../ui/typed.ts";
import { diagnosticsUnder } from "../../editor/model/machine.ts";
import { getIn, isRecord, setIn, type Path } from "../../editor/model/path.ts";
import { useSession, type Session } from "../../player/model/session.ts";

/** One value in the scene, as it is typed: its shape is not to be trusted. */
export interface Setting {
  value: unknown;
  set(value: unknown, merge?: string): void;
  /** The handlers of a field whose text `read` turns into the value. */
  writing(read: (text: string) => unknown): { onCommit: (text: string) => void; onType: OnType };
  problems: Diagnostic[];
}

/** Objects and lists that mean the same whether they are empty or left out. */
const OPTIONAL = new Set([
  "arena",
  "walls",
  "waypoints",
  "controls",
  "body",
  "vars",
  "params",
  "functions",
  "args",
  "events",
  "with",
  "rings",
  "bars",
  "colors",
  "population",
]);

/** Under these the user chooses the keys, which may be any of those above. */
const NAMED = new Set(["machines", "functions", "events"]);

/** `setIn`, which also takes away what a removal leaves empty. */
export function setTidily(scene: Scene, path: Path, value: unknown): Scene {
  const changed = setIn(scene, path, value);
  const parent = path.slice(0, -1);
  const optional = (OPTIONAL.has(String(parent.at(-1))) && !NAMED.has(String(parent.at(-2)))) || parent[0] === "colors";
  const emptied = value === undefined && optional && Object.keys(getIn(changed, parent) ?? {}).length === 0;
  return emptied ? setTidily(changed, parent, undefined) : changed;
}

export function settingAt({ document }: Session, path: Path): Setting {
  const set: Setting["set"] = (value, merge) => document.edit((scene) => setTidily(scene, path, value), { merge });
  return {
    value: getIn(document.value.value, path),
    set,
    writing: (read) => ({
      onCommit: (text) => set(read(text)),
      onType: document.typing((scene, text) => setTidily(scene, path, read(text))),
    }),
    problems: diagnosticsUnder(document.diagnostics.value, path),
  };
}

export function useSetting(path: Path): Setting {
  return settingAt(useSession(), path);
}

export function itemsOf(value: unknown): readonly unknown[] {
  return listOf(value as unknown[]);
}

export function keysOf(value: unknown): string[] {
  return Object.keys(isRecord(value) ? value : {});
}

export function groupsOf(scene: Scene): Partial<Group>[] {
  return listOf(scene.groups).map((group) => (isRecord(group) ? group : {}));
}

/** The names that a control or `send_to` may address. */
export function audiencesOf(scene: Scene): string[] {
  const names = groupsOf(scene).flatMap(({ name, team }) => [name, team]);
  return [...new Set(names.filter((name) => typeof name === "string"))];
}
