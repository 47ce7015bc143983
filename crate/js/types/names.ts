/** The names of states, events and variables, read off the type of a literal definition. */
import type { After, Cells, Member, Rows } from "./cells.ts";
import type { Place, Row } from "./definition.ts";
import type { OutlineOf, Written } from "./outline.ts";

export type { AnyDefinition } from "./outline.ts";

/**
 * In place of a definition's type: any name compiles, and any machine can be assigned to it.
 * In place of a value's: its type can't be known here, as an agent's never can.
 */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Untyped = any;

/** It stops at a state whose name is not a literal, since the type of those is recursive. */
type Declared<S> = S extends string
  ? S
  : S extends { readonly name: infer Name extends string }
    ? Name | (string extends Name ? never : Declared<Member<S, "states">>)
    : never;

export type StateName<D> = unknown extends D
  ? string
  : OutlineOf<D> extends { states: infer States extends string }
    ? States
    : [Member<D, "states">] extends [never]
      ? Exclude<Member<Rows<D>, "from" | "to"> & string, "*">
      : Declared<Member<D, "states">>;

/** The events that a row's `on` takes. */
export type Matched<Pattern> = Pattern extends "*"
  ? string
  : Pattern extends `${infer Stem}.*`
    ? Stem | `${Stem}.${string}`
    : Pattern;

export type EventName<D> = unknown extends D
  ? string
  : Matched<
      OutlineOf<D> extends { events: infer Events }
        ? keyof Events
        : Member<Rows<D>, "on"> | NamesIn<Section<D, "events">>
    > &
      string;

interface ValueTypes {
  number: number;
  boolean: boolean;
  text: string;
  agent: Untyped;
  place: Place;
}

/** The values of a type, by its name in a definition. */
export type ValueOf<Type> = Type extends keyof ValueTypes ? ValueTypes[Type] : Untyped;

/** The same where there may be none: a missing place is `null`. */
export type OrMissing<Type> = Type extends "place" ? Place | null : ValueOf<Type>;

/** What a definition has under one of its keys, such as `vars`. */
export type Section<D, Key extends string> = Key extends keyof D ? NonNullable<D[Key]> : Record<never, never>;

/** The names in a section, less its `note`. */
export type NamesIn<S> = keyof S extends infer Name
  ? Name extends "note"
    ? S[Name & keyof S] extends string
      ? never
      : Name
    : Name & string
  : never;

type Kind<V> = V extends { readonly type: infer Type }
  ? OrMissing<Type>
  : V extends { readonly value: infer Start }
    ? Kind<Start>
    : V extends boolean
      ? boolean
      : V extends number
        ? number
        : string;
type Kinds<S> = string extends keyof S ? Record<string, Untyped> : { [Name in NamesIn<S>]: Kind<S[Name & keyof S]> };

/** A machine has those of these that its table mentions, unless it declares the name itself. */
interface Memories {
  target?: Untyped;
  goal?: Place | null;
  sender?: Untyped;
}

type Unmentioned<D, Name = keyof Memories> = Name extends string
  ? string extends Cells<D>
    ? never
    : [After<Cells<D>, Name>] extends [never]
      ? Name
      : never
  : never;

/** The type of each variable. */
export type Variables<D> = unknown extends D
  ? Record<string, Untyped>
  : OutlineOf<D> extends { vars: infer Vars }
    ? Vars
    : Kinds<Section<D, "vars">> &
        Omit<Memories, Unmentioned<D> | keyof Section<D, "vars"> | keyof Section<D, "params">>;

/** The type of each variable and param. */
export type Values<D> = unknown extends D
  ? Record<string, Untyped>
  : Variables<D> & (OutlineOf<D> extends { params: infer Params } ? Params : Kinds<Section<D, "params">>);

/** Makes a literal definition fail to compile if a row names a state that it does not declare. */
export type Checked<D> = D extends string
  ? unknown
  : string extends StateName<D>
    ? unknown
    : OutlineOf<D> extends object
      ? unknown
      : Written & { readonly transitions?: readonly Row<NoInfer<StateName<D>>>[] };
