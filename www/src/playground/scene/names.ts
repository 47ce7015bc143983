import type { Named, Use } from "stateyard/tools/slim";
import type { Scene, SceneRenames } from "stateyard/world/slim";
import { formatPath, getIn, type Path } from "../../editor/model/path.ts";
import type { Session } from "../../player/model/session.ts";
import { loadTools, tools as loaded, type Tools } from "../../editor/model/tools.ts";
import { groupsOf, setTidily } from "./editing.ts";

/** Something in the scene that other parts know by its name. */
export interface Thing extends Named {
  name: string;
  path: Path;
}

export interface Removal {
  scene: Scene;
  /** What else is taken out, because it means nothing alone. */
  along: Path[];
  /** Expressions that name it. */
  mentions: Use[];
}

/** Renames it wherever it stands. Running agents keep their states and values. Throws if the name won't do. */
export async function renameThing({ document }: Session, { kind, machine, name }: Thing, to: string): Promise<void> {
  const tools = loaded.peek() ?? (await loadTools());
  const change = { [name]: to };
  const renames: Partial<Record<Thing["kind"], SceneRenames>> = {
    var: { within: { [machine ?? ""]: { vars: change } } },
    group: { groups: change },
    machine: { machines: change },
  };
  document.edit((scene) => tools.rename(scene, { kind, machine, from: name, to }), { renames: renames[kind] });
}

/** The scene without it, and what that costs. */
export function planRemoval(tools: Tools, scene: Scene, thing: Thing): Removal {
  const groups = groupsOf(scene).flatMap(({ name, machine }, index): Thing[] =>
    thing.kind === "machine" && machine === thing.name
      ? [{ kind: "group", name: String(name), path: ["groups", index] }]
      : [],
  );
  const things = [thing, ...groups].flatMap((each) => [each, ...teamOf(scene, each)]);
  const isGoing = ({ keys }: Use): boolean => things.some(({ path }) => path.every((key, at) => keys[at] === key));
  const uses = things.flatMap((each) => {
    const others = tools.uses(scene, each).filter((use) => !isGoing(use));
    // A team lives on while another group is in it, or has its name.
    return others.some(({ role }) => role === "declares") ? [] : others;
  });
  const owners = uses.filter(({ span }) => span === null).map(({ keys }) => ownerOf(keys));
  const along = [
    ...new Map([...groups.map(({ path }) => path), ...owners].map((path) => [formatPath(path), path])).values(),
  ];
  // Later items of a list go first, so that the indexes of earlier ones still hold.
  const inOrder = [thing.path, ...along].sort((a, b) =>
    formatPath(b).localeCompare(formatPath(a), "en", { numeric: true }),
  );
  return {
    scene: inOrder.reduce((rest, path) => setTidily(rest, path, undefined), scene),
    along: along.filter(([first]) => first !== "layout" && first !== "colors"),
    mentions: uses.filter(({ span }) => span !== null),
  };
}

/** Rows and controls may address a group's team, and the team goes with its last group. */
function teamOf(scene: Scene, { kind, path }: Thing): Thing[] {
  const team = kind === "group" && getIn(scene, [...path, "team"]);
  return typeof team === "string" ? [{ kind, name: team, path: [...path, "team"] }] : [];
}

/** A control goes with its group, and the pointer's walk with its route. */
function ownerOf(keys: Path): Path {
  return keys[0] === "controls" ? keys.slice(0, 2) : keys[0] === "pointer" ? ["pointer"] : keys;
}
