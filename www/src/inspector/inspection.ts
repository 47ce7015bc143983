import { batch, computed, signal } from "@preact/signals";
import type { Crowd, Definition, Diagnostic, Explanation, Machine, Payload, Renames, Scalar } from "stateyard/slim";
import { FlickerWatch, type Flicker } from "../editor/explain/model/flicker.ts";
import { Journal, type Heard, type Values } from "../editor/explain/model/journal.ts";
import type { Probe, Watched } from "../editor/explain/model/probe.ts";
import { rowsOf, statesOf, withParamAt } from "../editor/model/definition.ts";
import { diagnosticsOf, EditedDocument } from "../editor/model/document.ts";
import { MachineModel } from "../editor/model/machine.ts";
import { getIn } from "../editor/model/path.ts";
import { tools } from "../editor/model/tools.ts";
import { valueNames } from "../editor/model/values.ts";
import { t } from "../text/mistakes/index.ts";
import { refusal } from "../../../crate/js/errors/refusal.ts";
import { agentsOf, isCrowd, type Agents } from "./agents.ts";
import { lostStates, withStatesKept } from "./game-states.ts";

const READOUT_INTERVAL_MS = 100;

/** Watches one agent of a machine or crowd that somebody else's game is running. */
export class Inspection implements Probe {
  readonly revision = signal(0);
  readonly hasAgentIds = false;
  readonly journal = new Journal();
  readonly flicker = signal<Flicker | null>(null);
  readonly agent = signal(0);
  /** Why the last thing asked of the target was refused. */
  readonly failure = signal<Diagnostic | null>(null);
  readonly isDisposed = signal(false);
  readonly document: EditedDocument<Definition>;
  readonly machine: MachineModel;
  readonly crowd: Crowd | null;

  readonly #target: Machine | Crowd;
  readonly #agents: Agents;
  readonly #flickers = new FlickerWatch();
  readonly #topStates = computed(
    () =>
      new Set(
        statesOf(this.document.good.value).flatMap(({ name, parent }) => (parent === null ? name.normalize() : [])),
      ),
  );
  /** The running table, with those of `target`, `goal` and `sender` that it mentions among its variables. */
  readonly #spelledOut = computed((): Definition => {
    const good = this.document.good.value;
    const typed = (tools.value?.needs(good).variables ?? []).flatMap(({ name, type }) =>
      type === "agent" || type === "place" ? [[name, { type }] as const] : [],
    );
    return { ...good, vars: { ...good.vars, ...Object.fromEntries(typed) } };
  });
  readonly #timer = setInterval(() => this.#refresh(), READOUT_INTERVAL_MS);
  /** Each `update` makes a new list, which is how one that the game made is noticed. */
  #stateNames: readonly string[];
  /** The states of the table that the game last gave, which its code may name. */
  #gameStates: readonly string[];
  /** False only between an agent's exit from one top-level state and its entry to the next. */
  #isInState = true;
  #stopListening: (() => void) | undefined;

  constructor(target: Machine | Crowd, agent?: number) {
    this.#target = target;
    this.#agents = agentsOf(target);
    this.crowd = isCrowd(target) ? target : null;
    this.#stateNames = this.#gameStates = target.state_names;
    this.document = new EditedDocument(target.definition, (next, renames) => this.#apply(next, renames?.within?.[""]));
    this.document.amend = (before, after) => this.#amend(before, after);
    this.machine = new MachineModel(this.document);
    this.pick(agent ?? this.neighbour(-1, 1));
  }

  /** The next id that is in use, going up or down and round the end. */
  neighbour(id: number, direction: 1 | -1): number {
    const capacity = this.crowd?.capacity ?? 1;
    for (let distance = 1; distance <= capacity; distance++) {
      const other = (((id + direction * distance) % capacity) + capacity) % capacity;
      if (this.#agents.has(other)) return other;
    }
    return 0;
  }

  pick(agent: number): void {
    this.#stopListening?.();
    this.#forgetAgent();
    this.agent.value = agent;
    this.#stopListening = this.#agents.subscribe((notice) => this.#hear(notice), {
      agent,
      dropped: true,
      detail: true,
    });
    this.#refresh();
  }

  watched(): Watched | null {
    const id = this.agent.peek();
    if (this.#isGone() || !this.#agents.has(id)) return null;
    this.#followGame();
    const good = this.#spelledOut.peek();
    const vars = { ...this.#valuesOf(good.vars), ...this.#valuesOf(good.params) };
    return { id, done: this.#agents.done(id), time: this.#target.time, vars, definition: good, rows: rowsOf(good) };
  }

  explain(event?: string): Explanation {
    return this.#agents.explain(this.agent.peek(), event);
  }

  set(name: string, value: unknown): void {
    this.#attempt(() => this.#agents.set(this.agent.peek(), name, value));
  }

  /** A param as it is now: the game may have set it. */
  param(name: string): Scalar | undefined {
    return this.#isGone() || this.#target.state_names !== this.#stateNames ? undefined : this.#target.get(name);
  }

  /** While its slider is dragged. */
  tryParam(name: string, value: Scalar): void {
    this.#attempt(() => this.#target.set(name, value));
  }

  /** In the table too, so that Copy JSON has it. */
  setParam(name: string, value: Scalar): void {
    this.tryParam(name, value);
    this.document.edit((definition) => withParamAt(definition, ["params", name], value), { merge: `param ${name}` });
  }

  send(event: string, payload: Payload): boolean {
    return this.#attempt(() => this.#agents.send(this.agent.peek(), event, payload)) ?? false;
  }

  dispose(): void {
    clearInterval(this.#timer);
    this.#stopListening?.();
  }

  #attempt<T>(action: () => T): T | undefined {
    try {
      this.failure.value = null;
      return action();
    } catch (error) {
      this.failure.value = diagnosticsOf(error)[0] ?? null;
      return undefined;
    } finally {
      this.#refresh();
    }
  }

  #forgetAgent(): void {
    this.journal.clear();
    this.#flickers.clear();
    this.flicker.value = null;
    this.#isInState = true;
  }

  #valuesOf(declared: unknown, get = (name: string) => this.#agents.get(this.agent.peek(), name)): Values {
    return Object.fromEntries(valueNames(declared).map((name) => [name, get(name)]));
  }

  /** Keeps the game's states through an edit of the rows, and refuses an edit that deletes or renames one. */
  #amend(before: Definition, after: Definition): Definition {
    const amended = withStatesKept(after, this.#gameStates);
    const [lost] = lostStates(amended, this.#gameStates);
    this.failure.value =
      lost === undefined
        ? null
        : refusal("edit_refused", { message: t.gameNeedsState(lost), help: t.deleteInSource }).diagnostics[0]!;
    return lost === undefined ? amended : before;
  }

  /** `update` gives params their declared values, but an edit of a row must not undo what the game has set. */
  #apply(next: Definition, renames: Renames | undefined): void {
    const { params } = this.document.good.peek();
    const live = this.#valuesOf(params, (name) => this.#target.get(name));
    this.#target.update(next, { renames });
    this.#stateNames = this.#target.state_names;
    for (const [name, value] of Object.entries(live)) {
      const isUnedited = JSON.stringify(getIn(next.params, [name])) === JSON.stringify(params?.[name]);
      if (isUnedited) this.#target.set(name, value);
    }
    this.#flickers.clear();
    this.flicker.value = null;
  }

  #followGame(): void {
    if (this.#target.state_names === this.#stateNames) return;
    this.#stateNames = this.#gameStates = this.#target.state_names;
    const { definition } = this.#target;
    this.document.load(definition, definition, []);
  }

  #isGone(): boolean {
    try {
      return Number.isNaN(this.#target.time);
    } catch (error) {
      return diagnosticsOf(error).length > 0;
    }
  }

  #hear(notice: Heard): void {
    const agent = this.agent.peek();
    if (this.#isGone() || !this.#agents.has(agent)) return;
    // A listener may hear the notices of an `update` before the document has the new table.
    const isCurrent = this.#target.state_names === this.#stateNames;
    const good = isCurrent ? this.document.good.peek() : {};
    const [time, rows] = [this.#target.time, rowsOf(good)];
    if (isCurrent && this.#isNewAgent(notice)) this.#forgetAgent();
    this.journal.hear(notice, time, () => ({ vars: this.#valuesOf(good.vars), rows }));
    if (notice.type === "transition") this.machine.fired.emit(notice);
    const flicker = this.#flickers.hear(notice, agent, time, rows);
    if (flicker && !this.flicker.peek()) this.flicker.value = flicker;
  }

  /** A crowd hands out a removed agent's id again. The newcomer enters a top-level state without having left one. */
  #isNewAgent(notice: Heard): boolean {
    if (notice.type !== "enter" && notice.type !== "exit") return false;
    if (!this.#topStates.peek().has(notice.state)) return false;
    const wasInState = this.#isInState;
    this.#isInState = notice.type === "enter";
    return wasInState && this.#isInState;
  }

  #refresh(): void {
    if (this.#isGone()) {
      clearInterval(this.#timer);
      this.isDisposed.value = true;
      return;
    }
    batch(() => {
      this.#followGame();
      const id = this.agent.peek();
      const active = new Set(this.#agents.has(id) ? this.#agents.leaves(id) : []);
      for (const { name, parent } of this.machine.states.peek().toReversed()) {
        if (parent !== null && active.has(name)) active.add(parent);
      }
      if ([...active].join("\n") !== [...this.machine.active.peek()].join("\n")) this.machine.active.value = active;
      this.revision.value = this.revision.peek() + 1;
    });
  }
}
