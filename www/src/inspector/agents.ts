import type { Crowd, Explanation, Machine, Payload } from "stateyard/slim";
import type { Heard } from "../editor/explain/model/journal.ts";

/** A crowd's methods, which take the agent's id first. */
export interface Agents {
  has(id: number): boolean;
  leaves(id: number): string[];
  done(id: number): boolean;
  get(id: number, name: string): unknown;
  set(id: number, name: string, value: unknown): void;
  send(id: number, event: string, payload: Payload): boolean;
  explain(id: number, event?: string): Explanation;
  subscribe(listener: (notice: Heard) => void, options: { agent: number; dropped: true; detail: true }): () => void;
}

/** Not `instanceof`: the target may come from another copy of the package, such as the plain script. */
export function isCrowd(target: Machine | Crowd): target is Crowd {
  return "broadcast" in target;
}

/** A lone machine is a crowd of one. */
export function agentsOf(target: Machine | Crowd): Agents {
  if (isCrowd(target)) return target;
  return {
    has: (id) => id === 0,
    leaves: () => target.leaves,
    done: () => target.done,
    get: (_, name) => target.get(name),
    set: (_, name, value) => target.set(name, value),
    send: (_, event, payload) => target.send(event, payload),
    explain: (_, event) => target.explain(event),
    subscribe: (listener, { dropped, detail }) => target.subscribe(listener, { dropped, detail }),
  };
}
