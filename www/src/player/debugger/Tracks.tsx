import type { JSX } from "preact";
import { useMachine } from "../../editor/model/machine.ts";
import { blocksOf, layersOf, SIZE, type View } from "./charts.ts";
import type { History } from "./model/history.ts";

const BOX = `0 0 ${SIZE} ${SIZE}`;
/** A block narrower than this has no room for its name. */
const NAMED_WIDTH = 70;

interface TrackProps {
  label: string;
  history: History;
  view: View;
}

/** The states over time of the agent that had this id at `step`. */
export function Band({ label, history, view, agent, step }: TrackProps & { agent: number; step: number }): JSX.Element {
  const machine = useMachine();
  const blocks = blocksOf(history.lifeOf(agent, step), history.end, view);
  const paths = new Map<string, string>();
  for (const { state, x, width, lane, lanes } of blocks) {
    const rectangle = `M${x} ${(lane * SIZE) / lanes}h${width}v${SIZE / lanes}h${-width}z`;
    paths.set(state, (paths.get(state) ?? "") + rectangle);
  }
  const lanes = blocks.reduce((most, block) => Math.max(most, block.lanes), 1);
  const story = blocks.slice(-12).map(({ state }) => state);
  return (
    <div
      class="track band"
      role="img"
      aria-label={`${label}: ${story.join(", ")}`}
      style={{ "--lanes": Math.min(lanes, 6) }}
    >
      <b>{label}</b>
      <svg viewBox={BOX} preserveAspectRatio="none">
        {[...paths].map(([state, path]) => (
          <path key={state} d={path} style={{ "--state": machine.colorOf(state) }}>
            <title>{state}</title>
          </path>
        ))}
      </svg>
      {blocks
        .filter(({ width, lanes }) => width >= NAMED_WIDTH && lanes <= 6)
        .map(({ state, x, width, lane, lanes }, at) => (
          <span
            key={at}
            style={{
              left: `${x / 10}%`,
              width: `${width / 10}%`,
              top: `${(100 * lane) / lanes}%`,
              height: `${100 / lanes}%`,
            }}
          >
            {state}
          </span>
        ))}
    </div>
  );
}

interface PopulationProps extends TrackProps {
  groups: readonly string[];
  states: readonly string[];
}

/** How many agents are in each state over time, stacked. */
export function Population({ label, history, view, groups, states }: PopulationProps): JSX.Element {
  const machine = useMachine();
  const { paths, most } = layersOf(history.censuses, groups, states, history.end, view);
  // Each layer is filled down to the axis, so the top one is painted first.
  const layers = states.map((state, at) => (
    <path key={state} d={paths[at]} style={{ "--state": machine.colorOf(state) }}>
      <title>{state}</title>
    </path>
  ));
  return (
    <div class="track population" role="img" aria-label={label}>
      <b>
        {label}
        <br />
        {most > 0 && `0–${most.toLocaleString()}`}
      </b>
      <svg viewBox={BOX} preserveAspectRatio="none">
        {layers.reverse()}
      </svg>
    </div>
  );
}
