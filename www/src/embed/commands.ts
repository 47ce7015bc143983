import { sameName } from "../editor/model/definition.ts";
import { loadExample } from "../player/model/examples.ts";
import { withParam } from "../player/model/params.ts";
import type { Session } from "../player/model/session.ts";
import type { Player } from "./player.ts";
import type { EmbedCommand } from "stateyard/embed";
import type { Scalar } from "stateyard/world/slim";
import { report } from "./reports.ts";
import { checkedOpening } from "./source.ts";

type SetCommand = Extract<EmbedCommand, { stateyard: "set" }>;

/** Ten minutes of a scene. The steps are made in one go, and the page waits for them. */
const MOST_STEPS = 36_000;

/** Obeys the parent page's commands in the order of their coming, once the player is there. */
export function obeyParent(started: Promise<Player>): void {
  let queue: Promise<unknown> = started;
  addEventListener("message", ({ source, data }: MessageEvent<Partial<EmbedCommand> | null>) => {
    // Outside a frame the parent is this window, which would hear its own reports.
    if (source !== parent || source === window || typeof data?.stateyard !== "string") return;
    queue = queue.then(async () => obey(await started, data as EmbedCommand)).catch(report.error);
  });
}

async function obey(player: Player, command: EmbedCommand): Promise<void> {
  if (command.stateyard === "load") {
    return player.open(checkedOpening("example" in command ? await loadExample(command.example) : command.scene));
  }
  const session = player.session.peek();
  if (!session) throw new Error("No scene is open. Post `load` first.");
  const { simulation } = session;
  // The world is called directly, because the simulation would show the reader a mistake that is the page's.
  const world = simulation.world.peek();
  switch (command.stateyard) {
    case "send":
      world.send(command.to ?? null, command.event, command.payload);
      return simulation.sync();
    case "set":
      return set(player, session, command);
    case "follow":
      world.follow(command.agent);
      return simulation.sync();
    case "step": {
      const { count = 1 } = command;
      if (Number.isInteger(count) && count >= 0 && count <= MOST_STEPS) return simulation.step(count);
      throw new Error(`The count of a step must be a whole number from 0 to ${MOST_STEPS}.`);
    }
    case "play":
    case "pause":
    case "reset":
      return simulation[command.stateyard]();
    default: {
      const { stateyard: unknown } = command as { stateyard: string };
      throw new Error(`There is no command "${unknown}". Use send, set, load, follow, play, pause, step or reset.`);
    }
  }
}

/** A param is set in the document, as its slider would set it, so that it outlasts a reset. */
function set(player: Player, session: Session, { name, value, agent }: SetCommand): void {
  const world = session.simulation.world.peek();
  const { machines } = session.document.good.peek();
  const declared = (machine: string, kind: "vars" | "params"): string | undefined =>
    Object.keys(machines[machine]?.[kind] ?? {}).find((key) => sameName(key, String(name)));

  const id = agent ?? world.followed ?? 0;
  const candidates =
    agent === undefined ? [session.machineName.peek(), ...Object.keys(machines)] : [world.agent(id).machine];
  const owner = declared(candidates[0]!, "vars")
    ? undefined
    : candidates.find((machine) => declared(machine, "params"));
  if (owner === undefined) {
    world.set(id, name, value);
    return session.simulation.sync();
  }
  if (agent !== undefined) {
    throw new Error(
      `"${name}" is a param, which agents share, so it can't be set for agent ${agent} alone. Leave out \`agent\`, or make it a variable.`,
    );
  }
  const param = declared(owner, "params")!;
  // This refuses a value of the wrong type, which the document would take for a new declaration.
  world.set_param({ machine: owner }, param, value as Scalar);
  player.configure((scene) => withParam(scene, owner, param, value as Scalar));
}
