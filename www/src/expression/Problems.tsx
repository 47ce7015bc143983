import type { JSX } from "preact";
import type { Diagnostic } from "stateyard/world/slim";
import { useMachine, type MachineModel } from "../model/machine.ts";
import { formatPath, getIn, parsePath, setIn } from "../model/path.ts";
import { addState } from "../states/edits.ts";
import { t } from "../text/table/index.ts";
import { Button } from "../ui/Button.tsx";
import { Problem, withFix } from "../ui/Problem.tsx";

interface ProblemsProps {
  /** With paths that start inside the machine. */
  problems: readonly Diagnostic[];
  /** Say where each error is. A warning names its subject itself. */
  located?: boolean;
  /** After a button has changed the machine, and has gone with its problem. */
  onFixed?: () => void;
}

const MOST_SHOWN = 3;

/** A machine's problems, each with the buttons that would put it right. */
export function Problems({ problems, located, onFixed }: ProblemsProps): JSX.Element | null {
  const machine = useMachine();
  if (problems.length === 0) return null;
  const edit = (change: Parameters<typeof machine.edit>[0]) => (): void => {
    machine.edit(change);
    onFixed?.();
  };
  return (
    <div class="problems">
      {problems.slice(0, MOST_SHOWN).map((problem, at) => {
        const path = parsePath(problem.path);
        const text = getIn(machine.definition.value, path);
        const where = located && problem.severity === "error" ? placeOf(machine, problem.path) : undefined;
        if (typeof text !== "string" || problem.code === "unknown-key" || !machine.editable.value) {
          return <Problem key={at} diagnostic={problem} where={where} />;
        }
        const name = problem.span ? text.slice(...problem.span).replace(/^['"]|['"]$/g, "") : text;
        const fix = edit((definition) => setIn(definition, path, withFix(text, problem)));
        return (
          <Problem key={at} diagnostic={problem} where={where} onFix={fix}>
            {problem.code === "unknown-state" && (
              <Button onClick={edit((definition) => addState(definition, name))}>{t.addState(name)}</Button>
            )}
            {problem.code === "unknown-name" && problem.message.startsWith("no variable") && (
              <Button onClick={edit((definition) => setIn(definition, ["vars", name], 0))}>
                {t.addVariable(name)}
              </Button>
            )}
          </Problem>
        );
      })}
      {problems.length > MOST_SHOWN && <p class="muted">{t.andMore(problems.length - MOST_SHOWN)}</p>}
    </div>
  );
}

/** A path as the page names things: `Chase, tick` or `Row 3, when`. */
function placeOf(machine: MachineModel, path: string): string {
  const [key, row, column] = parsePath(path);
  if (key === "transitions" && typeof row === "number") return column ? t.cell(row + 1, `${column}`) : t.row(row + 1);
  const state = machine.states.peek().findLast((entry) => path.startsWith(formatPath(entry.path)));
  return state ? state.name + path.slice(formatPath(state.path).length).replace(".", ", ") : path;
}
