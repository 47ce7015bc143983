import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import type { Scalar, Slider as RangedParam } from "stateyard/world/slim";
import { useMachine } from "../model/machine.ts";
import { language } from "../../text/index.ts";
import { Range } from "../../ui/Range.tsx";
import "./sliders.css";

interface ParamSlidersProps {
  /** A param's value now, where something other than the document can set it. */
  liveValue?: (name: string) => Scalar | undefined;
  onDrag: (name: string, value: number) => void;
  onSet: (name: string, value: Scalar) => void;
}

/** A slider for each of the machine's params that has a range, and a checkbox for each that is true or false. */
export function ParamSliders({ liveValue, onDrag, onSet }: ParamSlidersProps): JSX.Element {
  const machine = useMachine();
  return (
    <>
      {Object.entries(machine.good.value.params ?? {}).map(([name, written]) => {
        const { value: declared, min, max, step, note } = asRange(written);
        if (typeof declared === "boolean") {
          const isOn = Boolean(liveValue?.(name) ?? declared);
          return (
            <label key={name} class="slider" title={note}>
              <code>{name}</code>
              <input type="checkbox" checked={isOn} onChange={() => onSet(name, !isOn)} />
            </label>
          );
        }
        if (typeof declared !== "number" || typeof min !== "number" || typeof max !== "number") return null;
        return (
          <Slider
            key={name}
            {...{ name, note, min, max }}
            value={Number(liveValue?.(name) ?? declared)}
            step={step ?? stepFor(min, max, declared)}
            onDrag={(value) => onDrag(name, value)}
            onRelease={(value) => onSet(name, value)}
          />
        );
      })}
    </>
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

export function Slider({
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
