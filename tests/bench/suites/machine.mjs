import { create_machine, init } from "stateyard";
import { assign, createActor, createMachine } from "xstate";
import * as flat from "../workloads/flat.mjs";
import { DT } from "../workloads/peers.mjs";
import { ring } from "../workloads/ring.mjs";

export const portable = true;

// Each contender has a loop of its own, so that its call site sees only that library.
const SENDS = 1001;

async function send(bench, byHandle) {
  await init();
  const peers = ring(5);
  const [ours, jssm, robot, xstate] = [create_machine(peers.definition), peers.jssm(), peers.robot(), peers.xstate()];
  const names = ["next", "next", "back", "next"];
  const events = byHandle ? names.map((name) => ours.event(name)) : names;
  const objects = names.map((type) => ({ type }));
  const contenders = {
    Stateyard() {
      for (let made = 0; made < SENDS; made++) ours.send(events[made & 3]);
    },
    jssm() {
      for (let made = 0; made < SENDS; made++) jssm.action(names[made & 3]);
    },
    robot3() {
      for (let made = 0; made < SENDS; made++) robot.send(objects[made & 3]);
    },
    XState() {
      for (let made = 0; made < SENDS; made++) xstate.send(objects[made & 3]);
    },
  };
  Object.values(contenders).forEach((run) => run());
  const states = {
    ours: ours.state,
    jssm: jssm.state(),
    robot: robot.machine.current,
    xstate: xstate.getSnapshot().value,
  };
  bench.assertSame("their state", states);
  const targets = byHandle ? { jssm: 2 } : { jssm: 1, XState: 100 };
  const title = byHandle ? "send by handle" : "send by name";
  await bench.compare(title, contenders, { per: SENDS, unit: "send", independent: true, targets });
}

async function guarded(bench) {
  await init();
  const row = (from, to) => ({ from, on: "hit", when: "event.damage > 2", do: "hurt += event.damage", to });
  const ours = create_machine({ vars: { hurt: 0 }, transitions: [row("Calm", "Angry"), row("Angry", "Calm")] });
  const guard = ({ event }) => event.damage > 2;
  const actions = assign({ hurt: ({ context, event }) => context.hurt + event.damage });
  const state = (target) => ({ on: { hit: { guard, actions, target } } });
  const states = { Calm: state("Angry"), Angry: state("Calm") };
  const xstate = createActor(createMachine({ context: { hurt: 0 }, initial: "Calm", states })).start();
  const heard = {};
  ours.subscribe((notice) => notice.type === "enter" && (heard.ours = notice.state));
  xstate.subscribe((snapshot) => (heard.xstate = snapshot.value));
  const contenders = {
    Stateyard() {
      for (let made = 0; made < SENDS; made++) ours.send("hit", { damage: made & 15 });
    },
    XState() {
      for (let made = 0; made < SENDS; made++) xstate.send({ type: "hit", damage: made & 15 });
    },
  };
  Object.values(contenders).forEach((run) => run());
  const theirs = [heard.xstate, xstate.getSnapshot().context.hurt];
  bench.assertSame("what they heard", { ours: [heard.ours, ours.get("hurt")], theirs });
  const options = { per: SENDS, unit: "send", independent: true, targets: { XState: 10 } };
  await bench.compare("send with a payload, a guard and a listener", contenders, options);
}

async function tick(bench) {
  await init();
  const start = flat.startValues(1);
  const ours = create_machine(flat.definition, { vars: { gap: start.gap[0], speed: start.speed[0] } });
  const [{ brain }] = flat.yuka(1, start).agents;
  const contenders = {
    Stateyard() {
      for (let made = 0; made < SENDS; made++) ours.tick(DT);
    },
    Yuka() {
      for (let made = 0; made < SENDS; made++) brain.update();
    },
  };
  await bench.compare("tick of a lone machine", contenders, {
    per: SENDS,
    unit: "tick",
    calls: 500,
    targets: { Yuka: 1 / 3 },
  });
  bench.assertSame("their state", { ours: ours.state, yuka: ours.state_names[brain.currentState.index] });
}

async function lifecycle(bench) {
  await init();
  const { definition, config } = ring(20);
  const options = { independent: true, targets: { XState: 2 } };
  // A new name each time, so that nothing compiled before can serve.
  let serial = 0;
  const fresh = {
    Stateyard: () => create_machine({ ...definition, name: `m${serial++}` }).dispose(),
    XState: () =>
      createActor(createMachine({ ...config, id: `m${serial++}` }))
        .start()
        .stop(),
  };
  await bench.compare("create a 20-state machine from a new definition", fresh, options);

  const shared = createMachine(config);
  const again = {
    Stateyard: () => create_machine(definition).dispose(),
    XState: () => createActor(shared).start().stop(),
  };
  await bench.compare("create another from the same definition", again, options);

  const [ours, theirs] = [create_machine(definition), createActor(shared).start()];
  ours.send("back");
  theirs.send({ type: "back" });
  const save = {
    Stateyard: () => JSON.stringify(ours.snapshot()),
    XState: () => JSON.stringify(theirs.getPersistedSnapshot()),
  };
  await bench.compare("snapshot to JSON text", save, options);

  const texts = [save.Stateyard(), save.XState()];
  const resumeOurs = () => create_machine(definition, { snapshot: JSON.parse(texts[0]) });
  const resumeTheirs = () => createActor(shared, { snapshot: JSON.parse(texts[1]) }).start();
  bench.assertSame("their state", { ours: resumeOurs().state, theirs: resumeTheirs().getSnapshot().value });
  await bench.compare(
    "resume",
    { Stateyard: () => resumeOurs().dispose(), XState: () => resumeTheirs().stop() },
    options,
  );

  const whole = {
    Stateyard() {
      const own = { ...definition, name: `m${serial++}` };
      const first = create_machine(own);
      create_machine(own, { snapshot: JSON.parse(JSON.stringify(first.snapshot())) }).dispose();
      first.dispose();
    },
    XState() {
      const own = createMachine({ ...config, id: `m${serial++}` });
      const first = createActor(own).start();
      createActor(own, { snapshot: JSON.parse(JSON.stringify(first.getPersistedSnapshot())) })
        .start()
        .stop();
      first.stop();
    },
  };
  await bench.compare("create, snapshot and resume", whole, options);
}

export default {
  "send by name": (bench) => send(bench, false),
  "send by handle": (bench) => send(bench, true),
  "send with a listener": guarded,
  tick,
  lifecycle,
};
