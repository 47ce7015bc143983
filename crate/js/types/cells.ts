/** Reads the guards and actions of a literal definition, as far as the type checker can. */

type Each<T> = T extends readonly (infer Item)[] ? Item : T;

/** What `T` has under `Key`, or each item if that is a list. */
export type Member<T, Key extends string> = T extends unknown
  ? Key extends keyof T
    ? Each<NonNullable<T[Key]>>
    : never
  : never;

export type Rows<D> = Member<D, "transitions">;

/** It stops at a state whose name is not a literal, since the type of those is recursive. */
type StateCells<S> = S extends { readonly name: infer Name }
  ? string extends Name
    ? string
    : Member<S, "enter" | "tick" | "exit"> | StateCells<Member<S, "states">>
  : never;

/** Every guard and action. It is plain `string` unless all of them are literals. */
export type Cells<D> = Extract<
  Member<D, "enter" | "tick"> | StateCells<Member<D, "states">> | Member<Rows<D>, "when" | "do" | "after" | "every">,
  string
>;

/** The rest of the text after each `Mark` in it. */
export type After<Text, Mark extends string, Found = never> = Text extends `${string}${Mark}${infer Rest}`
  ? After<Rest, Mark, Found | Rest>
  : Found;

export type Before<Text, Mark extends string> = Text extends `${infer Start}${Mark}${string}` ? Start : Text;

export type Split<Text, Mark extends string, Found = never> = Text extends `${infer Start}${Mark}${infer Rest}`
  ? Split<Rest, Mark, Found | Start>
  : Found | Text;

type Space = " " | "\n" | "\r" | "\t";

export type Trimmed<Text> = Text extends `${Space}${infer Rest}`
  ? Trimmed<Rest>
  : Text extends `${infer Start}${Space}`
    ? Trimmed<Start>
    : Text;

type Punctuation = "(" | ")" | "{" | "}" | "," | ";" | "." | "?" | ":" | "'" | '"';
type Operator = "+" | "-" | "*" | "/" | "%" | "<" | ">" | "=" | "!" | "&" | "|";

/** The name or number that the text begins with. */
export type FirstWord<Text, Word extends string = ""> = Text extends `${infer Next}${infer Rest}`
  ? Next extends Space | Punctuation | Operator
    ? Word
    : FirstWord<Rest, `${Word}${Next}`>
  : Word;

/** The text after the opening bracket of each call of a function. */
export type Calls<Text, Name extends string> = Opened<After<Text, Name>>;
type Opened<Text> = Text extends `${Space}${infer Rest}` ? Opened<Rest> : Text extends `(${infer Rest}` ? Rest : never;
