/** Checks the values that a game passes in, and hands them to the engine. A bad one is found before any is handed over. */
import type { RawCrowd } from "#wasm/core";
import { wrong_argument } from "../errors/arguments.ts";
import { from_wasm } from "../errors/error.ts";
import { phrase, refusal } from "../errors/refusal.ts";
import type { Payload } from "../types/index.ts";
import type { Dictionary, Fields } from "./dictionary.ts";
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
    const is_boolean = typeof value === "boolean";
    let status: number;
    // The engine says what is wrong with NaN, or with a number for a boolean.
    if (kind <= BOOLEAN && (is_boolean || typeof value === "number")) {
      status = raw.set(agent, id, is_boolean ? BOOLEAN : NUMBER, Number(value), 0);
    } else {
      check_value(name, kind, value);
      const { values, is_running } = this.#engine.game;
      status = raw.set(agent, id, kind, values.cell(kind, value), second_cell(kind, value));
      if (!is_running && values.agents.is_piled_up) values.agents.sweep();
      values.agents.sweep_soon();
    }
    if (status !== 0) throw from_wasm(raw.take_failure());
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
  #check_fields(fields: Fields, payload: Payload): void {
    if (typeof payload !== "object") throw wrong_argument("the_payload", payload, "an_object_of_fields");
    for (const name in payload) {
      const value: unknown = payload[name];
      const { id, kind } = fields.get(name);
      if (id < 0 || value === undefined) continue;
      if (kind <= BOOLEAN ? !(fits(NUMBER, value) || fits(BOOLEAN, value)) : !fits(kind, value)) {
        throw wrong_argument(
          phrase("the_field", { name }),
          value,
          kind <= BOOLEAN ? "a_number_or_boolean" : WANTED[kind],
        );
      }
    }
  }

  pass_fields(event: string, payload: Payload): void {
    const { raw, names } = this.#engine;
    const fields = names.fields(event);
    this.#check_fields(fields, payload);
    for (const name in payload) {
      const { id, kind } = fields.get(name);
      if (id < 0) continue;
      const value: unknown = payload[name];
      if (kind <= BOOLEAN) raw.push_field(id, Number(value ?? 0));
      else if (value != null) {
        raw.push_field(id, this.#engine.game.values.cell(kind, value));
        if (kind === PLACE) raw.push_field(id + 1, second_cell(kind, value));
      }
    }
  }

  /** For an event that is sent later. */
  copy_fields(event: string, payload: Payload): Payload {
    const fields = this.#engine.names.fields(event);
    this.#check_fields(fields, payload);
    const copy: ByName = {};
    for (const name in payload) copy[name] = as_it_is_now(fields.get(name).kind, payload[name]);
    return copy as Payload;
  }
}

function check_value(name: string, kind: Kind, value: unknown): unknown {
  if (!fits(kind, value)) throw wrong_argument(phrase("the_value_for", { name }), value, WANTED[kind]);
  return value;
}

/** A sprite that stands for a place may move. */
function as_it_is_now(kind: Kind, value: unknown): unknown {
  return kind === PLACE && value != null ? { x: (value as ByName).x, y: (value as ByName).y } : value;
}
