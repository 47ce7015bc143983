import { useEffect, useState } from "preact/hooks";
import type { Diagnostic, Row } from "stateyard/world/slim";
import { namesOf, rowsOf, withStates } from "../../model/definition.ts";
import { useMachine, type MachineModel } from "../../model/machine.ts";
import { getIn, setIn } from "../../model/path.ts";
import { tools, type Tools } from "../../model/tools.ts";
import { triggersOf, withKeys } from "../cells.ts";
import { cellId } from "./entries.ts";

/** For each row, the cells in which it can never fire, each with the rows that come first there. */
export type Beaten = Map<Row, Map<string, Row[]>>;

/** A row that lists more states and events than would fill this many cells is judged as a whole. */
const MOST_PARTS = 200;
const PAUSE_MS = 100;

/** Follows the running version, so it holds while a mistake keeps an edit back. */
export function useBeaten(): Beaten {
  const machine = useMachine();
  const [beaten, setBeaten] = useState<Beaten>(new Map());
  const loaded = tools.value;
  useEffect(() => {
    const timer = setTimeout(() => loaded && setBeaten(findBeaten(loaded, machine)), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [loaded, machine.good.value]);
  return beaten;
}

/** `check` warns of a row only if it is beaten for all its states and events, so each cell is given a row of its own. */
function findBeaten({ check }: Tools, machine: MachineModel): Beaten {
  const definition = withStates(machine.good.peek());
  const parts = rowsOf(definition).flatMap((row) => {
    const cells = namesOf(row.from).flatMap((from) => triggersOf(row).map((trigger) => ({ from, trigger })));
    const ids = cells.map(({ from, trigger }) => cellId(from, trigger));
    if (cells.length > MOST_PARTS) return [{ row, part: row, ids }];
    return cells.map(({ from, trigger }, at) => ({ row, part: withKeys(row, { from, ...trigger }), ids: [ids[at]!] }));
  });
  const home = machine.path.peek();
  const split = setIn(machine.goodDocument.peek(), home, { ...definition, transitions: parts.map(({ part }) => part) });
  const beaten: Beaten = new Map();
  for (const warning of check(split)) {
    const { code, keys } = warning;
    if (code !== "shadowed" || !home.every((key, at) => keys[at] === key)) continue;
    const { row, ids } = parts[keys[home.length + 1] as number]!;
    const winners = winnersIn(warning).map((number) => parts[number - 1]!.row);
    if (!beaten.has(row)) beaten.set(row, new Map());
    for (const id of ids) beaten.get(row)!.set(id, winners);
  }
  return beaten;
}

/** The numbers of the rows that a `shadowed` warning blames: one as `row`, or several inside the phrase `rows`. */
function winnersIn({ args }: Diagnostic): number[] {
  return [args.row ?? getIn(args, ["rows", "args", "numbers"])].flat().filter((number) => typeof number === "number");
}
