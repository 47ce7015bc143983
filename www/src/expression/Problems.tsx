import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Definition, Diagnostic } from "stateyard/world/slim";
import { useMachine, type MachineModel } from "../model/machine.ts";
import { getIn, parsePath, setIn } from "../model/path.ts";
import { describePlace } from "../model/place.ts";
import { tools } from "../model/tools.ts";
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

const FIRST_SHOWN = 3;
const MORE_SHOWN = 50;

/** A machine's problems, each with the buttons that would put it right. */
export function Problems({ problems, located, onFixed }: ProblemsProps): JSX.Element | null {
  const machine = useMachine();
  const [most, setMost] = useState(FIRST_SHOWN);
  if (problems.length === 0) return null;
  // One name that is missing in two cells of a row is one thing to put right.
  const distinct = located ? problems : [...new Map(problems.map((each) => [each.message, each])).values()];
  const edit = (change: Parameters<typeof machine.edit>[0]) => (): void => {
    machine.edit(change);
    onFixed?.();
  };
  return (
    <div class="problems">
      {distinct.slice(0, most).map((problem, at) => {
        const path = parsePath(problem.path);
        const text = getIn(machine.definition.value, path);
        const where =
          located && problem.severity === "error" ? describePlace(machine.definition.value, path) : undefined;
        if (typeof text !== "string" || problem.code === "unknown-key" || !machine.editable.value) {
          return <Problem key={at} diagnostic={problem} where={where} />;
        }
        const name = problem.span ? text.slice(...problem.span).replace(/^['"]|['"]$/g, "") : text;
        const fix = edit((definition) => setIn(definition, path, withFix(text, problem)));
        const isUndeclared = isUnknownVariable(problem, text);
        return (
          <Problem key={at} diagnostic={problem} where={where} brief={isUndeclared && !problem.fix} onFix={fix}>
            {problem.code === "unknown-state" && (
              <Button onClick={edit((definition) => addState(definition, name))}>{t.addState(name)}</Button>
            )}
            {isUndeclared && (
              <>
                <Button onClick={edit(() => declaring(machine, "vars", name))}>{t.addVariable(name)}</Button>
                <Button onClick={edit(() => declaring(machine, "params", name))}>{t.addParam(name)}</Button>
              </>
            )}
          </Problem>
        );
      })}
      {distinct.length > most && (
        <Button kind="quiet" class="more" onClick={() => setMost(most + MORE_SHOWN)}>
          {t.andMore(distinct.length - most)}
        </Button>
      )}
    </div>
  );
}

/** Functions, members and groups can be unknown names too, but they are other kinds of token. */
function isUnknownVariable({ code, span }: Diagnostic, text: string): boolean {
  if (code !== "unknown-name" || !span) return false;
  return tools.value?.tokens(text).find((token) => token.span[0] === span[0])?.kind === "name";
}

/** The machine with this name as a number, or as true or false if that leaves fewer mistakes. */
function declaring(machine: MachineModel, kind: "vars" | "params", name: string): Definition {
  const [number, flag] = [0, false].map((value) => {
    const definition = setIn(machine.definition.peek(), [kind, name], value);
    const found = tools.peek()?.check(setIn(machine.source.peek().document, machine.path.peek(), definition)) ?? [];
    return { definition, errors: found.filter(({ severity }) => severity === "error").length };
  });
  return (flag!.errors < number!.errors ? flag! : number!).definition;
}
