import type { JSX } from "preact";
import type { Scene } from "stateyard/world/slim";
import { ParamSliders, Slider } from "../../editor/fields/ParamSliders.tsx";
import { setParam } from "../model/params.ts";
import { setIn } from "../../editor/model/path.ts";
import { useSession } from "../model/session.ts";
import { t } from "../../text/stage/index.ts";

/** The sliders of the machine on show, and one for the population if the scene asks. */
export function Sliders(): JSX.Element {
  const { simulation, machineName, document } = useSession();
  const { population } = document.good.value;
  const owner = { machine: machineName.value };
  return (
    <div class="sliders">
      {population && <Population {...population} />}
      <ParamSliders
        onDrag={(name, value) => simulation.input({ type: "set_param", owner, name, value })}
        onSet={(name, value) => setParam(document, owner.machine, name, value)}
      />
    </div>
  );
}

function Population({ min, max, value }: NonNullable<Scene["population"]>): JSX.Element {
  const { simulation, document } = useSession();
  const planned = value ?? document.good.value.groups.reduce((sum, { count = 1 }) => sum + count, 0);
  const running = simulation.population.value ?? planned;

  function choose(population: number): void {
    document.edit((scene) => setIn(scene, ["population", "value"], population));
    // The document may have had this number already, while the world was started with another.
    if ((simulation.population.peek() ?? document.good.peek().population?.value) !== population)
      simulation.input({ type: "reset", options: { population } });
  }

  // The range is wide, so the slider moves through powers of ten and keeps two digits.
  const fromPosition = (position: number): number => Math.min(max, Math.round(Number((10 ** position).toPrecision(2))));
  return (
    <Slider
      name={t.population}
      value={Math.log10(Math.max(1, running))}
      min={Math.log10(Math.max(1, min))}
      max={Math.log10(max) + 0.05}
      step={0.05}
      shown={(position) => (position === Math.log10(running) ? running : fromPosition(position))}
      onRelease={(position) => choose(fromPosition(position))}
    />
  );
}
