import { batch, computed, signal, type ReadonlySignal, type Signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import {
  create_world,
  type AgentInfo,
  type Diagnostic,
  type Scene,
  type SceneRenames,
  type World,
} from "stateyard/world/slim";
import { withWrapperRenewed } from "./bare.ts";
import { blankScene } from "./blank.ts";
import { diagnosticsOf, EditedDocument, type WaitingText } from "../../editor/model/document.ts";
import { Emitter } from "../../editor/model/emitter.ts";
import { MachineModel } from "../../editor/model/machine.ts";
import { getIn, isRecord } from "../../editor/model/path.ts";
import { withSlidersOf } from "./params.ts";
import { Simulation } from "./simulation.ts";

/** Where the open scene came from. */
export type Origin =
  | { kind: "example"; id: string }
  | { kind: "new" }
  | { kind: "link" }
  /** The file that `stateyard serve` watches. */
  | { kind: "served" }
  /** A file or pasted text, which may exist nowhere else. */
  | { kind: "import" }
  /** `text` is the stored entry that the scene was read from, and `example` the one that the draft began as. */
  | { kind: "draft"; id: string; text: string; example?: string };

export interface Opening {
  /** It may be broken. Then `good` runs in its place, or failing that an empty arena. */
  scene: Scene;
  origin: Origin;
  good?: Scene;
  waiting?: WaitingText<Scene>;
}

/** One open scene: its document, its running world and the machine on show. It uses no storage and no globals. */
export class Session {
  readonly document: EditedDocument<Scene>;
  readonly simulation: Simulation;
  readonly machine: MachineModel;
  readonly origin: Signal<Origin>;
  /** At the start of `open`, while the document is still the old scene's. */
  readonly closing = new Emitter();
  /** After `open`. */
  readonly opened = new Emitter<Opening>();
  readonly machineNames = computed(() => {
    const { machines } = this.document.value.value;
    return isRecord(machines) ? Object.keys(machines) : [];
  });
  /** The machine on show: the followed agent's, unless one without agents was picked. */
  readonly machineName: ReadonlySignal<string> = computed(() => {
    const names = this.machineNames.value;
    return names.includes(this.#picked.value) ? this.#picked.value : (names[0] ?? "");
  });

  readonly #picked = signal("");
  /** Whom the machine on show was last matched to. */
  #matched: number | null = null;

  /** The world's wasm must have been loaded with `init`. */
  constructor(opening: Opening) {
    const { world, good, errors } = start(opening);
    this.origin = signal(opening.origin);
    this.simulation = new Simulation(world);
    this.document = new EditedDocument(good, (scene, renames) => this.#apply(scene, renames));
    this.document.amend = withWrapperRenewed;
    this.document.letThrough = withSlidersOf;
    this.document.load(opening.scene, good, errors, opening.waiting);
    this.machine = new MachineModel(this.document, {
      path: computed(() => ["machines", this.machineName.value]),
      colors: computed(() => {
        const name = this.machineName.value;
        const world = this.simulation.world.value;
        // Rewound to before an edit, the world runs an older scene than the document's.
        const running = [this.document.good.value, world.scene].every((scene) => getIn(scene, ["machines", name]));
        return running ? world.colors(name) : {};
      }),
    });
    this.simulation.changed.on(() => this.#matchFollowed());
    this.simulation.noticed.on((notice) => {
      if (notice.type === "transition" && notice.machine === this.machineName.peek()) this.machine.fired.emit(notice);
    });
    this.simulation.sync();
  }

  /** Replaces the scene, and clears undo. */
  open(opening: Opening): void {
    const { world, good, errors } = start(opening);
    this.closing.emit();
    batch(() => {
      this.#matched = null;
      this.origin.value = opening.origin;
      this.machine.selection.value = null;
      this.document.load(opening.scene, good, errors, opening.waiting);
      this.simulation.replace(world);
    });
    this.opened.emit(opening);
  }

  /** Shows a machine, and follows one of its agents. */
  showMachine(name: string): void {
    batch(() => {
      this.#pick(name);
      this.simulation.follow(this.#firstAgent());
    });
  }

  #apply(scene: Scene, renames: SceneRenames | undefined): void {
    this.simulation.update(scene, renames);
    const renamed = getIn(renames, ["machines", this.#picked.peek()]);
    if (typeof renamed === "string") this.#picked.value = renamed;
    this.simulation.hurry();
    this.simulation.recover();
    this.simulation.sync();
  }

  #pick(name: string): void {
    if (name !== this.machineName.peek()) this.machine.selection.value = null;
    this.#picked.value = name;
  }

  #firstAgent(): number | null {
    const world = this.simulation.world.peek();
    const counts = world.counts();
    const group = world.scene.groups.find(
      ({ name, machine }) => machine === this.machineName.peek() && Object.values(counts[name] ?? {}).some(Boolean),
    );
    return (group && world.agents(group.name)[0]) ?? null;
  }

  #matchFollowed(): void {
    const world = this.simulation.world.peek();
    // When the followed agent goes, another of its kind takes over, so that the table does not fall still.
    if (world.followed === null) world.follow(this.#firstAgent());
    const followed = (): AgentInfo | null => (world.followed === null ? null : world.agent(world.followed));
    let agent = followed();
    // A reset or a spawn may give its id to an agent of another machine.
    if (agent?.id === this.#matched && agent.machine !== this.machineName.peek()) {
      world.follow(this.#firstAgent() ?? agent.id);
      agent = followed();
    }
    if (agent && agent.id !== this.#matched) this.#pick(agent.machine);
    this.#matched = agent?.id ?? null;
    const active = agent?.machine === this.machineName.peek() ? agent.active : [];
    const shown = this.machine.active.peek();
    if (active.length !== shown.size || !active.every((name) => shown.has(name))) {
      this.machine.active.value = new Set(active);
    }
  }
}

function start({ scene, good }: Opening): { world: World; good: Scene; errors: readonly Diagnostic[] } {
  try {
    return { world: create_world(scene), good: scene, errors: [] };
  } catch (error) {
    const errors = diagnosticsOf(error);
    return { ...start({ scene: good ?? { ...blankScene(), groups: [] }, origin: { kind: "new" } }), errors };
  }
}

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  return useContext(SessionContext)!;
}
