import type { Renames, SceneRenames } from "stateyard/world/slim";

type Names = Readonly<Record<string, string>>;

function flip(names: Names = {}): Names {
  return Object.fromEntries(Object.entries(names).map(([before, after]) => [after, before]));
}

function chain(first: Names = {}, second: Names = {}): Names {
  const origins = new Map(Object.entries(flip(first)));
  const later = Object.entries(second).map(([before, after]) => [origins.get(before) ?? before, after] as const);
  return { ...first, ...Object.fromEntries(later) };
}

function combine(a: SceneRenames, b: SceneRenames, join: (a?: Names, b?: Names) => Names): SceneRenames {
  const inside = (x: Renames = {}, y: Renames = {}): Renames => ({
    states: join(x.states, y.states),
    events: join(x.events, y.events),
    vars: join(x.vars, y.vars),
  });
  const machines = Object.keys({ ...a.within, ...b.within });
  return {
    groups: join(a.groups, b.groups),
    machines: join(a.machines, b.machines),
    within: Object.fromEntries(machines.map((name) => [name, inside(a.within?.[name], b.within?.[name])])),
  };
}

export function reverseRenames(renames: SceneRenames): SceneRenames {
  return combine(renames, {}, flip);
}

/** One renaming that does what these do in turn. */
export function chainRenames(first: SceneRenames, second: SceneRenames): SceneRenames {
  return combine(first, second, chain);
}
