import { state_color, type Definition, type Scene, type SceneRenames } from "stateyard/world/slim";
import { statesOf } from "../../editor/model/definition.ts";
import { getIn, isRecord, setIn } from "../../editor/model/path.ts";

/** With more states than this, colours repeat too often to tell one by, and are not worth writing down. */
const MOST_STATES = 200;
const PALETTE = [...new Set(Array.from({ length: MOST_STATES }, (_, index) => state_color(index)))];

interface Colored {
  machine: string;
  state: string;
  color: unknown;
  isAutomatic: boolean;
}

/**
 * An automatic colour goes by a state's place in the scene. This writes down those that an edit would shift, and gives
 * a new state one that its machine does not use yet.
 */
export function withColorsKept(before: Scene, after: Scene, renames?: SceneRenames): Scene {
  // A renamed state keeps its place, and so its colour.
  if (renames || before.machines === after.machines) return after;
  const [old, present] = [coloredStates(before), coloredStates(after)];
  if (present.length > MOST_STATES) return after;
  const kept = present.map(({ machine, state, color, isAutomatic }) =>
    isAutomatic ? old.find((other) => other.machine === machine && other.state === state)?.color : color,
  );
  return present.reduce((scene, { machine, state, color }, at) => {
    const isFree = (wanted: unknown): boolean =>
      !present.some((other, index) => other.machine === machine && kept[index] === wanted);
    kept[at] ??= [color, ...PALETTE].find(isFree) ?? color;
    return kept[at] === color ? scene : setIn(scene, ["colors", machine, state], kept[at]);
  }, after);
}

/**
 * The same for a scene that was typed out whole. `written` is the text's last version, which became `before`. A colour
 * that it had and `after` lacks was taken out on purpose.
 */
export function withColorsKeptInText(before: Scene, written: Scene, after: Scene): Scene {
  const old = coloredStates(before);
  const isOld = ({ machine, state }: Colored): boolean =>
    old.some((other) => other.machine === machine && other.state === state);
  // Another scene altogether has been pasted in.
  if (old.length > MOST_STATES || !coloredStates(after).some(isOld)) return after;
  const unwritten = coloredStates(written)
    .filter(({ isAutomatic }) => !isAutomatic)
    .reduce((scene, { machine, state }) => setIn(scene, ["colors", machine, state], undefined), before);
  return withColorsKept(unwritten, after);
}

function coloredStates(scene: Scene): Colored[] {
  return Object.entries(isRecord(scene.machines) ? scene.machines : {})
    .filter(([, definition]) => isRecord(definition))
    .flatMap(([machine, definition]) => statesOf(definition as Definition).map(({ name }) => [machine, name] as const))
    .map(([machine, state], index) => {
      const chosen = getIn(scene, ["colors", machine, state]);
      return { machine, state, color: chosen ?? state_color(index), isAutomatic: chosen === undefined };
    });
}
