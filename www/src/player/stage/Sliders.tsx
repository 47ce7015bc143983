import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import type { Scene, Slider as RangedParam } from "stateyard/world/slim";
import { setParam } from "../model/params.ts";
import { setIn } from "../../editor/model/path.ts";
import { useSession } from "../model/session.ts";
import { language } from "../../text/index.ts";
import { t } from "../../text/stage/index.ts";
import { Range } from "../../ui/Range.tsx";
import "./stage.css";

/** A slider for each param of the machine on show that has a range, and one for the population if the scene asks. */
export function Sliders(): JSX.Element {
  const { simulation, machine, machineName, document } = useSession();
  const { population } = document.good.value;
  const set = (name: string, value: number | boolean): void => setParam(document, machineName.peek(), name, value);
  return (
    <div class="sliders">
      {population && <Population {...population} />}
      {Object.entries(machine.good.value.params ?? {}).map(([name, written]) => {
        const param = asRange(written);
        if (typeof param.value === "boolean") {
          return (
            <label key={name} class="slider" title={param.note}>
              <code>{name}</code>
              <input type="checkbox" checked={param.value} onChange={() => set(name, !param.value)} />
            </label>
          );
        }
        const { value, min, max } = param;
        if (typeof value !== "number" || typeof min !== "number" || typeof max !== "number") return null;
        const owner = { machine: machineName.value };
        return (
          <Slider
            key={name}
            {...{ name, value, min, max }}
            note={param.note}
            step={param.step ?? stepFor(min, max, value)}
            onDrag={(value) => simulation.input({ type: "set_param", owner, name, value })}
            onRelease={(value) => set(name, value)}
          />
        );
      })}
    </div>
  );
}

function asRange(param: unknown): Partial<RangedParam> {
  return typeof param === "object" ? (param ?? {}) : { value: param as RangedParam["value"] };
}

/** A power of ten that gives between ten and a hundred stops, or finer if that is needed to land on `value`. */
function stepFor(min: number, max: number, value: number): number {
  const coarse = Math.min(0, Math.floor(Math.log10(max - min || 1)) - 1);
  const decimals = Math.max(...[min, value].map((number) => String(number).split(".")[1]?.length ?? 0));
  return Number(`1e${Math.min(coarse, -decimals)}`);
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

interface SliderProps {
  name: string;
  note?: string;
  value: number;
  min: number;
  max: number;
  step: number;
  shown?: (value: number) => number;
  onDrag?: (value: number) => void;
  onRelease: (value: number) => void;
}

function Slider({
  name,
  note,
  value,
  shown = (value) => value,
  onDrag,
  onRelease,
  ...range
}: SliderProps): JSX.Element {
  const id = useId();
  const [dragged, setDragged] = useState<number | null>(null);
  const text = shown(dragged ?? value).toLocaleString(language(), { maximumFractionDigits: 6 });
  return (
    <div class="slider" title={note}>
      <label for={id}>
        <code>{name}</code>
      </label>
      <Range
        id={id}
        {...range}
        value={dragged ?? value}
        text={text}
        onDrag={(value) => {
          setDragged(value);
          onDrag?.(value);
        }}
        onRelease={(value) => {
          setDragged(null);
          onRelease(value);
        }}
      />
      <span class="slider-value" aria-hidden="true">
        {text}
      </span>
    </div>
  );
}
