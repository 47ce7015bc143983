import type { JSX } from "preact";
import { useSession } from "../model/session.ts";
import { language } from "../../text/index.ts";
import { t } from "../../text/stage/index.ts";
import { Button } from "../../ui/Button.tsx";
import { StateChip } from "../../editor/fields/StateChip.tsx";
import "./stage.css";

const MOST_STATES = 12;

/** The canvas's legend: each state of the machine on show, and how many agents are in it. */
export function Census(): JSX.Element {
  const { simulation, machine, machineName } = useSession();
  void simulation.revision.value;
  const world = simulation.world.value;
  const counts = world.counts();
  const groups = world.scene.groups.filter((group) => group.machine === machineName.value);
  const countOf = (state: string): number =>
    groups.reduce((sum, { name }) => sum + (Number(counts[name]?.[state.normalize()]) || 0), 0);
  const leaves = machine.leaves.value;
  const shown = leaves.length > MOST_STATES ? leaves.filter(countOf).slice(0, MOST_STATES) : leaves;
  return (
    <ul class="census" aria-label={t.census}>
      {shown.map((name) => (
        <li key={name} class={countOf(name) ? "" : "muted"}>
          <StateChip name={name} /> <b>{countOf(name).toLocaleString(language())}</b>
        </li>
      ))}
    </ul>
  );
}

/** Says whom the table and the diagram are lit for, and moves on to the next agent without a pointer. */
export function Following(): JSX.Element | null {
  const { simulation, machineName } = useSession();
  const world = simulation.world.value;
  const id = simulation.followed.value;
  // After a reset, the same id may be in another group.
  void simulation.revision.value;
  if (id === null || !world.has(id) || world.agent(id).machine !== machineName.value) return null;

  function next(): void {
    const groups = world.scene.groups.filter((group) => group.machine === machineName.peek());
    const ids = groups.flatMap(({ name }) => world.agents(name));
    simulation.follow(ids[(ids.indexOf(id!) + 1) % ids.length] ?? null);
  }

  return (
    <div class="following">
      <span>{t.following(world.agent(id).group, id)}</span>
      <Button kind="quiet" icon="right" label={t.followNext} onClick={next} />
    </div>
  );
}
