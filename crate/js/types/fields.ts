/** The fields of the events that a machine takes, and of what it emits. */
import type { After, Before, Calls, Cells, FirstWord, Split, Trimmed } from "./cells.ts";
import type { Scalar } from "./definition.ts";
import type { Notice } from "./index.ts";
import type { Matched, OrMissing, Section, StateName, Untyped, Values } from "./names.ts";
import type { OutlineOf } from "./outline.ts";

/** An event's fields. Those that the table never reads are ignored, and a boolean will do for a number. */
export type Payload = Readonly<Record<string, Untyped>>;

type Sent<Fields> = {
  readonly [Name in keyof Fields]?: (unknown extends Fields[Name] ? Untyped : AndBoolean<Fields[Name]>) | undefined;
};
type AndBoolean<Value> = Value extends number ? Scalar : Value;

type ReadFields<D> = string extends Cells<D> ? never : FirstWord<After<Cells<D>, "event.">>;
type FieldNames<Fields> = Fields extends object ? keyof Fields : never;

/** A field that is read and not declared is a number. */
type Undeclared<D, Events = Section<D, "events">> = Record<
  Exclude<ReadFields<D>, FieldNames<Events[keyof Events]>>,
  number
>;

/** The fields of every pattern that takes the event. */
type Taken<Events, Event> = {
  [Pattern in keyof Events]: Event extends Matched<Pattern> ? (fields: Events[Pattern]) => void : never;
}[keyof Events] extends (fields: infer All) => void
  ? All
  : never;

type DeclaredFields<Fields> = { [Name in keyof Fields]: OrMissing<Fields[Name]> };

/** Only a type with no named fields, such as `Payload`, fits this. It lets code that is generic in `D` pass one on. */
interface Unnamed {
  readonly "~unnamed"?: unknown;
}

/** What `send` takes with an event. If its fields are declared, a misspelt one does not compile. */
export type PayloadOf<D, Event> = FieldsOf<D, Event> | Unnamed;

type FieldsOf<D, Event> = unknown extends D
  ? Payload
  : OutlineOf<D> extends { events: infer Events }
    ? Sent<Taken<Events, Event>>
    : string extends Cells<D> | keyof Section<D, "events">
      ? Payload
      : Event extends keyof Section<D, "events">
        ? Sent<DeclaredFields<Section<D, "events">[Event]> & Undeclared<D>>
        : Sent<Undeclared<D>> & Payload;

/** What an `emit` tells a listener. */
export interface Emit {
  name: string;
  data: Record<string, Untyped>;
}

/** The type of an expression that is one constant or one variable. */
type Plain<Text, Known> = Text extends keyof Known
  ? string extends keyof Known
    ? Untyped
    : Known[Text]
  : Text extends `${number}`
    ? number
    : Text extends "true" | "false"
      ? boolean
      : Text extends `'${infer Inside}'` | `"${infer Inside}"`
        ? Inside extends `${string}${"'" | '"'}${string}`
          ? Untyped
          : string
        : Untyped;

type Label<Argument> = Argument extends `${infer Name}:${string}`
  ? Trimmed<Name> extends FirstWord<Trimmed<Name>>
    ? FirstWord<Trimmed<Name>>
    : never
  : never;
type Expression<Argument> = Argument extends `${string}:${infer Text}`
  ? Trimmed<Trimmed<Text> extends `${infer Last})` ? Last : Text>
  : never;

/** Any other name is a `Scalar`, which can be looked up by a key but is no use as a number. */
type EmitData<Arguments, Known> = {
  [Argument in Arguments & string as Label<Argument>]: Plain<Expression<Argument>, Known>;
} & Record<string, Scalar>;

type Statement<Text> = Before<Before<Before<Text, ";">, "}">, ")\n">;
type Quoted<Text, Quote extends string, Known> = Text extends `${Quote}${infer Name}${Quote}${infer Rest}`
  ? Name extends `${string}\\${string}`
    ? Emit
    : { name: Name; data: EmitData<Split<Statement<Rest>, ",">, Known> }
  : Emit;
type EmitCall<Text, Known> = Text extends `"${string}` ? Quoted<Text, '"', Known> : Quoted<Text, "'", Known>;
type OrAny<Found> = [Found] extends [never] ? Emit : Found;

/** Each `emit` of a machine, with its name and fields. Code that is generic in `D` still knows it for an `Emit`. */
export type EmitOf<D> = [Emits<D>] extends [infer Each extends Emit] ? Each : never;

type Emits<D> = unknown extends D
  ? Emit
  : OutlineOf<D> extends { emits: infer Known }
    ? { [Name in keyof Known]: { name: Name; data: Known[Name] } }[keyof Known]
    : string extends Cells<D>
      ? Emit
      : OrAny<EmitCall<Trimmed<Calls<Cells<D>, "emit">>, Values<D>>>;

/** What a listener to this definition hears. */
export type NoticeOf<D> = Notice<StateName<D>, EmitOf<D>>;
