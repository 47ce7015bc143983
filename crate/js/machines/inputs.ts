/** Checks the values that a game passes in, and hands them to the engine. If one is bad, none counts. */
import type { RawCrowd } from "#wasm/core";
import { wrong_argument } from "../errors/arguments.ts";
import { from_wasm } from "../errors/error.ts";
import { phrase, refusal } from "../errors/refusal.ts";
import type { Payload } from "../types/index.ts";
import type { Dictionary } from "./dictionary.ts";
import type { Game } from "./game.ts";
import { BOOLEAN, fits, NUMBER, PLACE, second_cell, WANTED, type Kind } from "./values.ts";

interface Engine {
  readonly raw: RawCrowd;
  readonly names: Dictionary;
  readonly game: Game;
}

type ByName = Record<string, unknown>;

export class Inputs {
  #engine: Engine;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  set(agent: number, name: string, value: unknown): void {
    const { raw, names } = this.#engine;
    const { id, kind } = names.declared(name);
    // The engine says what is wrong with NaN, or with a number for a boolean.
    let status: number;
    if (kind <= BOOLEAN && typeof value === "number") status = raw.set(agent, id, NUMBER, value, 0);
    else if (kind <= BOOLEAN && typeof value === "boolean") status = raw.set(agent, id, BOOLEAN, +value, 0);
    else status = this.#set_other(agent, id, kind, check_value(name, kind, value));
    if (status !== 0) throw from_wasm(raw.take_failure());
  }

  #set_other(agent: number, id: number, kind: Kind, value: unknown): number {
    const { values, is_running } = this.#engine.game;
    const status = this.#engine.raw.set(agent, id, kind, values.cell(kind, value), second_cell(kind, value));
    if (!is_running && values.agents.is_piled_up) values.agents.sweep();
    values.agents.sweep_soon();
    return status;
  }

  /** Hands over the texts, agents and places, and returns the rest, which the engine reads as a document. */
  pass_vars(vars: unknown): unknown {
    if (typeof vars !== "object" || vars === null || Array.isArray(vars)) return vars;
    const { raw, names } = this.#engine;
    const is_plain = (name: string): boolean => names.declared(name).kind <= BOOLEAN;
    if (Object.keys(vars).every(is_plain)) return vars;
    const given = Object.entries(vars).filter(([, value]) => value !== undefined);
    const own = given.filter(([name]) => !is_plain(name));
    for (const [name, value] of own) check_value(name, names.declared(name).kind, value);
    for (const [name, value] of own) {
      const { id, kind } = names.declared(name);
      raw.push_var(id, kind, this.#engine.game.values.cell(kind, value), second_cell(kind, value));
    }
    return Object.fromEntries(given.filter(([name]) => is_plain(name)));
  }

  /** For an agent that starts later, so that a mistake is thrown now. */
  copy_vars(vars: unknown = {}): ByName {
    if (typeof vars !== "object") throw wrong_argument("the_vars", vars, "an_object");
    const copy: ByName = {};
    for (const [name, value] of Object.entries(vars ?? {})) {
      const { kind, is_param } = this.#engine.names.declared(name);
      if (is_param) throw refusal("param_for_newcomer", { name });
      if (value !== undefined) copy[name] = as_it_is_now(kind, check_value(name, kind, value));
    }
    return copy;
  }

  /** Fields that the machine never reads may hold anything. */
  pass_fields(event: string, payload: Payload): void {
    const { raw, names } = this.#engine;
    const fields = names.fields(event);
    check_payload(payload);
    try {
      for (const name in payload) {
        const { id, kind } = fields.get(name);
        if (id < 0) continue;
        const value = check_field(name, kind, payload[name]);
        if (kind <= BOOLEAN) raw.push_field(id, Number(value ?? 0));
        else if (value != null) {
          raw.push_field(id, this.#engine.game.values.cell(kind, value));
          if (kind === PLACE) raw.push_field(id + 1, second_cell(kind, value));
        }
      }
    } catch (error) {
      raw.drop_fields();
      throw error;
    }
  }

  /** For an event that is sent later. */
  copy_fields(event: string, payload: Payload): Payload {
    const fields = this.#engine.names.fields(event);
    const copy: ByName = {};
    for (const name in check_payload(payload)) {
      const { id, kind } = fields.get(name);
      // A deferred update may give the table a use for it.
      copy[name] = id < 0 ? payload[name] : as_it_is_now(kind, check_field(name, kind, payload[name]));
    }
    return copy as Payload;
  }
}

function check_payload(payload: Payload): Payload {
  if (typeof payload !== "object") throw wrong_argument("the_payload", payload, "an_object_of_fields");
  return payload;
}

function check_field(name: string, kind: Kind, value: unknown): unknown {
  const is_numeric = kind <= BOOLEAN;
  if (value === undefined || (is_numeric ? fits(NUMBER, value) || fits(BOOLEAN, value) : fits(kind, value)))
    return value;
  throw wrong_argument(phrase("the_field", { name }), value, is_numeric ? "a_number_or_boolean" : WANTED[kind]);
}

function check_value(name: string, kind: Kind, value: unknown): unknown {
  if (!fits(kind, value)) throw wrong_argument(phrase("the_value_for", { name }), value, WANTED[kind]);
  return value;
}

/** A sprite that stands for a place may move. */
function as_it_is_now(kind: Kind, value: unknown): unknown {
  return kind === PLACE && value != null ? { x: (value as ByName).x, y: (value as ByName).y } : value;
}
