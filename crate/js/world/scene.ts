import type { Definition } from "../types/definition.ts";

/** `[x, y]` in arena units. The origin is the top left corner and y grows downward. */
export type Point = readonly [x: number, y: number];

/** A box in arena units, from its top left corner. */
export type Box = readonly [x: number, y: number, width: number, height: number];

/** One JSON document that holds everything on the page. Any object with fixed keys may also carry a `note`. */
export interface Scene {
  $schema?: string;
  /** The version of this format. A newer one is refused. */
  format: 1;
  title?: string;
  note?: string;
  /** A whole number from 0 to 2^32 - 1. Default 1. */
  seed?: number;
  arena?: Arena;
  /** What `pointer` does until someone takes over. Left out, it rests on the player, or in the middle. */
  pointer?: PointerRoute;
  machines: Record<string, Definition>;
  /** Agents get their ids in this order, from 0. */
  groups: Group[];
  controls?: Control[];
  /** Asks the page for a slider over the number of agents. `value` is the default of `WorldOptions.population`. */
  population?: { value?: number; min: number; max: number; note?: string };
  /** Markdown, shown beside the scene. */
  lesson?: string;
  /** Where states were dragged to in the diagram, by machine and state. Names that are gone are ignored. */
  layout?: Record<string, Record<string, Point>>;
  /** `#rgb` or `#rrggbb` in place of a state's automatic colour, by machine and state. Names that are gone are ignored. */
  colors?: Record<string, Record<string, string>>;
}

export interface Arena {
  /** Width and height. Default `[160, 100]`. */
  size?: Point;
  /** Boxes that block bodies, sight and bullets. They may overlap. At most 256. */
  walls?: Box[];
  /** Named routes. A route of one point is drawn as a landmark with its name. */
  waypoints?: Record<string, Point[]>;
  note?: string;
}

export interface PointerRoute {
  /** A name in `arena.waypoints`. The pointer goes round it in a loop; at a point that is repeated it rests for a second. */
  route: string;
  /** Units a second, also under the arrow keys. Default 20. */
  speed?: number;
  note?: string;
}

export interface Group {
  name: string;
  /** A key of `machines`. Several groups may share one. */
  machine: string;
  /** How many agents there are at the start. Default 1. */
  count?: number;
  /** `spawn` adds nobody while the group has this many. */
  limit?: number;
  /** Agents of other teams are `'enemy'`, those of this one `'ally'`; `neutral` has no enemies and is nobody's. Default: the group's name. */
  team?: string;
  /** The first living agent of such a group is `player`. */
  player?: boolean;
  /** A point to gather round, a list with a point for each agent, or an area to scatter over. Default: the whole arena. */
  start?: Point | Point[] | { area: Box; note?: string };
  /** Degrees clockwise from east. Default: random. */
  heading?: number;
  /** Start values in place of the machine's. */
  vars?: Record<string, number | boolean | string | Point>;
  /** Values in place of the machine's. */
  params?: Record<string, number | boolean>;
  body?: Body;
  /** Ranges drawn round the followed agent: names of params or variables, or numbers. */
  rings?: (string | number)[];
  /** Variables drawn as bars, each with the value of a full bar. Default: `hp`, if the machine has it. */
  bars?: Record<string, number>;
  note?: string;
}

export type Shape = "circle" | "arrow" | "square" | "diamond" | "slab";

export interface Body {
  /** Default 2. */
  radius?: number;
  /** Degrees a second. Left out, it turns at once; with 0 it keeps its heading and slides. */
  turn_rate?: number;
  /** The angle that `sees` covers, in degrees. Default 360. */
  field_of_view?: number;
  /** From 0 to 1: how firmly it is pushed out of other bodies that have separation. Default 0. */
  separation?: number;
  /** Default `circle`. */
  shape?: Shape;
  /** `#rgb` or `#rrggbb` for the rim, to tell teams apart. The inside shows the state. */
  color?: string;
  note?: string;
}

/** A button, and a key for it, that sends an event. */
export interface Control {
  label: string;
  /** A `KeyboardEvent.code` such as `Space` or `KeyD`; a single letter or digit will do too. */
  key?: string;
  send: string;
  /** A group or team. Default: everyone. */
  to?: string;
  /** The event's fields. */
  with?: Record<string, number | boolean | string | Point>;
  /** Until someone takes over the pointer or uses a control, it presses itself every so many seconds. */
  auto?: number;
  note?: string;
}
