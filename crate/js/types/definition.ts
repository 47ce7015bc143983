/** A name, or a list of names. */
export type Names<Name extends string = string> = Name | readonly Name[];

export type Scalar = number | boolean;

/** A point. A game may give anything that has `x` and `y`. */
export interface Place {
  readonly x: number;
  readonly y: number;
}

/** The type of a variable, an event's field, or a function's argument or result. */
export type ValueType = "number" | "boolean" | "text" | "agent" | "place";

interface Noted {
  /** A remark for readers. It changes nothing. */
  readonly note?: string;
}

/** A param with the range of its slider. */
export interface Slider extends Noted {
  readonly value: Scalar;
  readonly min?: number;
  readonly max?: number;
  readonly step?: number;
}

/** A variable that has no start value to tell its type by. An agent starts as nobody. */
export interface TypedVariable extends Noted {
  readonly type: "agent" | "place";
  /** Where a place starts: `[x, y]`. Left out, it is missing. */
  readonly value?: readonly number[];
}

/** A function that the game provides. With `returns` it is a sense, and without it an action. */
export interface FunctionDefinition extends Noted {
  /** In the order in which they are written in a call. */
  readonly args?: Readonly<Record<string, ValueType>>;
  readonly returns?: ValueType;
  /** What a scene runs in its place. A game never does. */
  readonly stand_in?: string;
}

export type StateType = "parallel" | "final" | "history" | "deep-history";

export interface StateDefinition extends Noted {
  readonly name: string;
  /** Left out: plain, or compound if it has `states`. */
  readonly type?: StateType;
  readonly states?: readonly (string | StateDefinition)[];
  /** A descendant to start in. On a history state: where to go when nothing is remembered. */
  readonly initial?: Names;
  readonly enter?: string;
  readonly tick?: string;
  readonly exit?: string;
}

/** One row of the table. With none of `on`, `after`, `every` and `always`, it is looked at once on each tick. */
export interface Row<State extends string = string> extends Noted {
  /** `*` is the machine as a whole. */
  readonly from: Names<State | "*">;
  /** `*` matches any event, and `a.*` matches `a`, `a.b` and `a.b.c`. */
  readonly on?: Names;
  /** Seconds in `from`, as a number or an expression. */
  readonly after?: number | string;
  readonly every?: number | string;
  readonly always?: boolean;
  /** The guard. */
  readonly when?: string;
  readonly to?: Names<State>;
  readonly do?: string;
  /** Let lower rows see the event too. */
  readonly continue?: boolean;
  readonly reenter?: boolean;
}

export interface Definition extends Noted {
  readonly $schema?: string;
  readonly name?: string;
  /** Each agent's own values. Text under the name `note` is a remark. */
  readonly vars?: Readonly<Record<string, Scalar | string | TypedVariable>>;
  /** Values common to all agents, read-only in expressions. */
  readonly params?: Readonly<Record<string, Scalar | Slider | string>>;
  /** The types of events' fields. A field that is not named here is a number. */
  readonly events?: Readonly<Record<string, Readonly<Record<string, ValueType>>>>;
  readonly functions?: Readonly<Record<string, FunctionDefinition>>;
  /** Left out: the table's `from` names in order, then its `to` names. */
  readonly states?: readonly (string | StateDefinition)[];
  readonly initial?: Names;
  readonly enter?: string;
  readonly tick?: string;
  readonly order?: "act-first" | "decide-first";
  /** The first matching row wins. */
  readonly transitions?: readonly Row[];
}

/** Old name to new name, for an `update` in which agents keep what was renamed. */
export interface Renames {
  readonly states?: Readonly<Record<string, string>>;
  readonly events?: Readonly<Record<string, string>>;
  /** Variables and params. */
  readonly vars?: Readonly<Record<string, string>>;
}
