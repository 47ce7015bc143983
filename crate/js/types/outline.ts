/** What `stateyard types` writes down about a machine, since TypeScript sees no names in a JSON file. */
import type { Definition } from "./definition.ts";

/** A type with its words widened to `string`, as TypeScript sees an imported JSON file. */
type Widened<T> = T extends string ? string : T extends object ? { readonly [K in keyof T]: Widened<T[K]> } : T;

/** A definition, however precisely it is typed. */
export type AnyDefinition = Widened<Definition>;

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
