/** What `stateyard` and `stateyard/world` both export as it is. */
import type { PayloadOf } from "../types/fields.ts";
import type { EventName } from "../types/names.ts";
import type { Crowd } from "./crowd.ts";
import type { EventHandle } from "./dictionary.ts";
import type { Machine } from "./machine.ts";

export type { CrowdOptions, MachineOptions } from "./api.ts";
export type { Crowd, CrowdHooks, CrowdListener } from "./crowd.ts";
export type { EventHandle } from "./dictionary.ts";
export { StateyardError } from "../errors/error.ts";
export type { Hooks, Listener, Machine } from "./machine.ts";
export type { EmitOf, NoticeOf, PayloadOf } from "../types/fields.ts";
export type { Functions } from "../types/functions.ts";
export type { EventName, StateName, Untyped, Values, Variables } from "../types/names.ts";
export type { Outlined } from "../types/outline.ts";
export type { WasmSource } from "../boundary/runtime.ts";
export type * from "../types/index.ts";

/** Sends an event to a machine, or to one agent of a crowd. Returns whether a row took it. */
export function send<D, Event extends EventName<D> = EventName<D>>(
  machine: Machine<D>,
  event: Event | EventHandle<Event>,
  payload?: NoInfer<PayloadOf<D, Event>>,
): boolean;
export function send<D, Event extends EventName<D> = EventName<D>>(
  crowd: Crowd<D>,
  id: number,
  event: Event | EventHandle<Event>,
  payload?: NoInfer<PayloadOf<D, Event>>,
): boolean;
export function send(
  target: { send(a: never, b: never, c: never): boolean },
  a: unknown,
  b?: unknown,
  c?: unknown,
): boolean {
  return target.send(a as never, b as never, c as never);
}

/** Advances a machine, a crowd or a world by `dt` seconds. */
export function tick(target: { tick(dt: number): unknown }, dt: number): void {
  target.tick(dt);
}
