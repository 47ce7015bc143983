/** A name, or a list of names. */
export type Names<Name extends string = string> = Name | readonly Name[];

export type Scalar = number | boolean;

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
  /** Each agent's own values. Text is allowed only as a `note`. */
  readonly vars?: Readonly<Record<string, Scalar | string>>;
  /** Values common to all agents, read-only in expressions. */
  readonly params?: Readonly<Record<string, Scalar | Slider | string>>;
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
