/** The signatures of the functions that a game gives a machine. */
import type { Calls, Cells } from "./cells.ts";
import type { Place } from "./definition.ts";
import type { Payload } from "./fields.ts";
import type { NamesIn, Section, Untyped, ValueOf } from "./names.ts";
import type { OutlineOf } from "./outline.ts";

/** A scene's senses and actions, which a game supplies if its table uses them. Each gets `self` first. */
export interface BuiltIns {
  player: () => Untyped;
  nearest: (group: string, radius: number | undefined) => Untyped;
  pointer: () => Place | null | undefined;
  random_point: (radius: number) => Place | null | undefined;
  random_waypoint: (route: string) => Place | null | undefined;
  next_waypoint: (route: string) => Place | null | undefined;
  sees: (place: Place) => boolean;
  reachable: (place: Place) => boolean;
  count: (group: string, radius: number | undefined) => number;
  move_to: (place: Place, speed: number) => void;
  move_from: (place: Place, speed: number) => void;
  move_forward: (speed: number) => void;
  face: (place: Place) => void;
  send_to: (to: Untyped, event: string, fields: Payload) => void;
  shoot: (place: Place, seconds: number, damage: number) => void;
  spawn: (group: string) => void;
  despawn: (seconds: number) => void;
  light: (on: boolean) => void;
  color: (color: string) => void;
  say: (text: string) => void;
}

/** What the engine asks about any agent. These do not get `self`. */
export interface AgentFunctions<Agent = Untyped> {
  /** Default: the agent itself, by its `x` and `y`. */
  position?: (agent: Agent) => Place;
  /** Default: true. */
  alive?: (agent: Agent) => boolean;
  /** For `target.hp`. Default: the agent's property of that name. */
  variable?: (agent: Agent, name: string) => unknown;
  /** For a snapshot in which a variable holds an agent. */
  id_of?: (agent: Agent) => string | number;
  /** For resuming from such a snapshot. */
  agent_of?: (id: Untyped) => unknown;
}

type WithSelf<Signatures, Self> = {
  [Name in keyof Signatures]: NonNullable<Signatures[Name]> extends (...args: infer Args) => infer Result
    ? (self: Self, ...args: Args) => Result
    : never;
};

type IsUnion<T, All = T> = T extends unknown ? ([All] extends [T] ? false : true) : never;

/** A tuple with one `Item` for each name. */
type OneEach<Names, Item, Found extends unknown[] = []> = [Names] extends [never]
  ? Found
  : OneEach<Exclude<Names, AnyOne<Names>>, Item, [...Found, Item]>;
type AnyOne<Names> = (Names extends unknown ? (overload: () => Names) => void : never) extends (all: infer All) => void
  ? All extends () => infer Last
    ? Last
    : never
  : never;

/** The type checker keeps no order of an object's keys, so arguments of several types can only be counted. */
type Arguments<Args, Types = Args[keyof Args]> = string extends keyof Args
  ? Untyped[]
  : OneEach<keyof Args, true extends IsUnion<Types> ? Untyped : ValueOf<Types>>;

type Result<Type> = Type extends "place" ? Place | null | undefined : ValueOf<Type>;

type Signature<F> = (
  ...args: Extract<Arguments<Section<F, "args">>, unknown[]>
) => F extends { readonly returns: infer Type } ? Result<Type> : void;

type Called<D, Name> = Name extends string ? ([Calls<Cells<D>, Name>] extends [never] ? never : Name) : never;

/** A declared function is required if the table calls it. */
type Declared<D, All, Needed = Called<D, NamesIn<All>>> = {
  [Name in Needed & keyof All]: Signature<All[Name]>;
} & { [Name in Exclude<NamesIn<All>, Needed> & keyof All]?: Signature<All[Name]> };

type Anything = Record<string, ((...args: Untyped[]) => unknown) | undefined>;

/** The `functions` option. `Self` is the type of the game's own object, which each function gets first. */
export type Functions<D = Untyped, Self = Untyped> = unknown extends D
  ? Anything
  : OutlineOf<D> extends { functions: infer Needed; agent: infer Agent }
    ? WithSelf<Needed, Self> & AgentFunctions<Agent>
    : string extends keyof Section<D, "functions">
      ? Anything
      : WithSelf<Declared<D, Section<D, "functions">>, Self> &
          Partial<WithSelf<Omit<BuiltIns, keyof Section<D, "functions">>, Self>> &
          AgentFunctions;
