/** Finds the game's function for each place in a table that calls one. */
import type { RawProgram } from "#wasm/core";
import { check_function, wrong_argument } from "../errors/arguments.ts";
import { attempt } from "../errors/error.ts";
import { phrase, refusal } from "../errors/refusal.ts";
import { NUMBER, PLACE, type Kind } from "./values.ts";

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- each has the parameters that its table gives it
export type GameFunction = (...args: any[]) => unknown;

/** Who answers a call, as the wasm numbers them: a function of the game's, `self`, or one that has a default. */
export const GAME = 0;
const OWN = 1;
export const POSITION = 2;
export const ALIVE = 3;
export const VARIABLE = 4;

/** One place in a table that calls the game. */
export interface Site {
  name: string;
  role: number;
  /** Null for an action. */
  returns: Kind | null;
  /** Whether a wrong answer counts as none, and is no error. */
  is_optional: boolean;
  /** Those without a label. */
  parameters: Parameter[];
  /** How many there are, if they are all numbers and no labels follow. Otherwise -1. */
  numbers: number;
  /** Null for a function that takes no labels. */
  labelled: Parameter[] | null;
}

export interface Parameter {
  label: string | null;
  kind: Kind;
  /** Its first cell, counted from the result's. */
  offset: number;
}

export interface BoundSite extends Site {
  /** Undefined if the default is to answer. */
  run: GameFunction | undefined;
  /** Its `this`. */
  owner: object | undefined;
}

type RawSite = [
  name: string,
  role: number,
  returns: Kind | null,
  is_optional: boolean,
  takes_labels: boolean,
  written: [label: string | null, kind: Kind][],
];

/** By the number that the engine calls each. */
export function sites_of(program: RawProgram): Site[] {
  return (program.call_sites() as RawSite[]).map(([name, role, returns, is_optional, takes_labels, written]) => {
    let next = 2;
    const all = written.map(([label, kind]) => {
      const offset = next;
      next += kind === PLACE ? 2 : 1;
      return { label, kind, offset };
    });
    const labelled = takes_labels ? all.filter(({ label }) => label !== null) : null;
    const parameters = all.filter(({ label }) => label === null);
    const numbers = !labelled && all.every(({ kind }) => kind === NUMBER) ? all.length : -1;
    return { name, role, returns, is_optional, parameters, numbers, labelled };
  });
}

/** The objects that the game has passed as `functions`. A later one hides an earlier. */
export class Functions {
  #owners: readonly object[];

  constructor(owners: readonly object[] = []) {
    this.#owners = owners;
  }

  with(functions: unknown): Functions {
    if (functions === undefined) return this;
    if (typeof functions !== "object" || functions === null) {
      throw wrong_argument("the_functions", functions, "functions_by_name");
    }
    // A game that passes a new object with each update must not pile them up.
    const is_hidden = (owner: object): boolean =>
      Object.getPrototypeOf(owner) === Object.prototype && Object.keys(owner).every((name) => has(functions, name));
    return new Functions([functions, ...this.#owners.filter((owner) => owner !== functions && !is_hidden(owner))]);
  }

  #find(name: string): [GameFunction, object] | [] {
    const owner = this.#owners.find((it) => has(it, name));
    if (!owner) return [];
    const run = check_function(phrase("the_function", { name }), (owner as Record<string, GameFunction>)[name]);
    if (Object.prototype.toString.call(run).includes("Async")) throw refusal("async_function", { name });
    return [run as GameFunction, owner];
  }

  get(name: string): GameFunction | undefined {
    const [run, owner] = this.#find(name);
    return run?.bind(owner);
  }

  /** Throws one error that lists all that are missing. */
  bind(program: RawProgram, sites: readonly Site[]): BoundSite[] {
    const bound = sites.map(({ name, role, returns, is_optional, parameters, numbers, labelled }) => {
      const [run, owner] = role === OWN ? [] : this.#find(name);
      return { name, role, returns, is_optional, parameters, numbers, labelled, run, owner };
    });
    const missing = bound.filter(({ role, run }) => role === GAME && !run).map(({ name }) => name);
    if (missing.length > 0) attempt(() => program.check_without(missing.join(" ")));
    return bound;
  }
}

/** A class's methods count, but not those that every object has. */
function has(owner: object, name: string): boolean {
  const member = (owner as Record<string, unknown>)[name];
  return member !== undefined && member !== (Object.prototype as Record<string, unknown>)[name];
}
