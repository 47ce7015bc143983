/** What `stateyard types` writes down about a machine, since TypeScript sees no names in a JSON file. */
import type { Definition } from "./definition.ts";

/** A type with its words widened to `string`, as TypeScript sees an imported JSON file. */
type Widened<T> = T extends string ? string : T extends object ? { readonly [K in keyof T]: Widened<T[K]> } : T;

type OrNote<Section> = Readonly<Record<string, NonNullable<Section>[keyof NonNullable<Section>] | string>>;

/** A definition in which `functions` and `events` may have a `note` among their names. */
export interface Written extends Omit<Definition, "functions" | "events"> {
  readonly functions?: OrNote<Definition["functions"]>;
  readonly events?: OrNote<Definition["events"]>;
}

/** A definition, however precisely it is typed. */
export type AnyDefinition = Widened<Written>;

export interface Outline {
  states: string;
  /** The fields of each event, by its name or pattern. */
  events: object;
  /** The fields of each emit. */
  emits: object;
  vars: object;
  params: object;
  /** The game's functions, less their first argument, `self`. */
  functions: object;
  /** The type of the game's own objects. */
  agent: unknown;
}

/** Any definition, taken to have these names and types. The extra key is never there at run time. */
export type Outlined<Known extends Outline> = AnyDefinition & { readonly "~outline"?: Known };

/** The outline that a definition's type carries. One that carries none is read as a literal. */
export type OutlineOf<D> = "~outline" extends keyof D ? NonNullable<D["~outline"]> : undefined;
