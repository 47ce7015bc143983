/** The names of states, events and variables, read off the type of a literal definition. */
import type { Definition, Row, Scalar } from "./definition.ts";

/** A type with its words widened to `string`, as TypeScript sees an imported JSON file. */
type Widened<T> = T extends string ? string : T extends object ? { readonly [K in keyof T]: Widened<T[K]> } : T;

/** In place of a definition's type: any name compiles, and any machine can be assigned to it. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Untyped = any;

/** A definition, however precisely it is typed. */
export type AnyDefinition = Widened<Definition>;

type Each<T> = T extends readonly (infer Item)[] ? Item : T;
type Member<T, Key extends string> = T extends unknown
  ? Key extends keyof T
    ? Each<NonNullable<T[Key]>>
    : never
  : never;
type Rows<D> = Member<D, "transitions">;

/** It stops at a state whose name is not a literal, since the type of those is recursive. */
type Declared<S> = S extends string
  ? S
  : S extends { readonly name: infer Name extends string }
    ? Name | (string extends Name ? never : Declared<Member<S, "states">>)
    : never;

export type StateName<D> = unknown extends D
  ? string
  : [Member<D, "states">] extends [never]
    ? Exclude<Member<Rows<D>, "from" | "to"> & string, "*">
    : Declared<Member<D, "states">>;

type Matched<Pattern> = Pattern extends "*"
  ? string
  : Pattern extends `${infer Stem}.*`
    ? Stem | `${Stem}.${string}`
    : Pattern;

export type EventName<D> = unknown extends D ? string : Matched<Member<Rows<D>, "on">> & string;

type Kind<V> = V extends { readonly value: infer Start }
  ? Kind<Start>
  : V extends boolean
    ? boolean
    : V extends number
      ? number
      : never;
type Section<D, Key extends string> = Key extends keyof D
  ? { [Name in keyof NonNullable<D[Key]> & string]: Kind<NonNullable<D[Key]>[Name]> }
  : unknown;

/** The type of each variable. */
export type Variables<D> = unknown extends D ? Record<string, Scalar> : Section<D, "vars">;
/** The type of each variable and param. */
export type Values<D> = unknown extends D ? Record<string, Scalar> : Section<D, "vars"> & Section<D, "params">;

/** Makes a literal definition fail to compile if a row names a state that it does not declare. */
export type Checked<D> = D extends string
  ? unknown
  : string extends StateName<D>
    ? unknown
    : Definition & { readonly transitions?: readonly Row<NoInfer<StateName<D>>>[] };
