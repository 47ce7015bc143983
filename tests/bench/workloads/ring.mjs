// A ring of states that an event moves along, in each library's own terms.
import { from as jssmFrom } from "jssm";
import * as robot from "robot3";
import { createActor, createMachine } from "xstate";
import { yukaMachine, yukaState } from "./peers.mjs";

export function ring(length) {
  const names = Array.from({ length }, (_, index) => `S${index}`);
  const hops = names.map((name, at) => ({ name, next: names[(at + 1) % length], back: names.at(at - 1) }));
  const each = (describe) => Object.fromEntries(hops.map((hop, at) => [hop.name, describe(hop, at)]));
  const config = { initial: "S0", states: each(({ next, back }) => ({ on: { next, back } })) };
  const xstateMachine = createMachine(config);
  const robotMachine = robot.createMachine(
    each(({ next, back }) => robot.state(robot.transition("next", next), robot.transition("back", back))),
  );
  const fsl = hops.map(({ name, next, back }) => `${name} 'next' -> ${next}; ${name} 'back' -> ${back};`).join("\n");
  const yukaStates = each(({ next, back }, at) =>
    yukaState(at, { onMessage: (agent, event) => !!agent.brain.changeTo(event === "next" ? next : back) }),
  );
  return {
    names,
    config,
    definition: {
      transitions: hops.flatMap(({ name, next, back }) => [
        { from: name, on: "next", to: next },
        { from: name, on: "back", to: back },
      ]),
    },
    jssm: () => jssmFrom(fsl),
    xstate: () => createActor(xstateMachine).start(),
    robot: () => robot.interpret(robotMachine, () => {}),
    yuka() {
      const agent = { brain: null };
      return (agent.brain = yukaMachine(agent, yukaStates, "S0"));
    },
  };
}
