import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Diagnostic, ValueType } from "stateyard/world/slim";
import { useMachine } from "../model/machine.ts";
import { getIn, parsePath, setIn } from "../model/path.ts";
import { describePlace } from "../model/place.ts";
import { tools } from "../model/tools.ts";
import { addState } from "../model/state-edits.ts";
import { t } from "../../text/table/index.ts";
import { Button } from "../../ui/Button.tsx";
import { Problem, withFix } from "../../ui/Problem.tsx";
import { fittingFunction, fittingType } from "./declarations.ts";
import { ValuePrompt } from "./ValuePrompt.tsx";

interface ProblemsProps {
  /** With paths that start inside the machine. */
  problems: readonly Diagnostic[];
  /** Say where each error is. A warning names its subject itself. */
  located?: boolean;
  /** After a button has changed the machine, and has gone with its problem. */
  onFixed?: () => void;
}

/** A name that is about to be declared. */
interface Declaration {
  kind: "vars" | "params";
  name: string;
  /** Of the problem that the question stands in for. */
  path: string;
  type: ValueType;
}

const FIRST_SHOWN = 3;
const MORE_SHOWN = 50;

/** A machine's problems, each with the buttons that would put it right. */
export function Problems({ problems, located, onFixed }: ProblemsProps): JSX.Element | null {
  const machine = useMachine();
  const [most, setMost] = useState(FIRST_SHOWN);
  const [asking, setAsking] = useState<Declaration>();
  if (problems.length === 0) return null;
  // One name that is missing in two cells of a row is one thing to put right.
  const distinct = located
    ? problems
    : problems.filter((each) => problems.find(({ message }) => message === each.message) === each);
  const edit = (change: Parameters<typeof machine.edit>[0]) => (): void => {
    machine.edit(change);
    onFixed?.();
  };
  function declare({ kind, name }: Declaration, value?: unknown): void {
    setAsking(undefined);
    if (value !== undefined) machine.edit((definition) => setIn(definition, [kind, name], value));
    onFixed?.();
  }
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
        const declaration = fittingFunction(problem);
        const ask = (kind: Declaration["kind"]) => (): void =>
          setAsking({ kind, name, path: problem.path, type: fittingType(machine, kind, name) });
        if (isUndeclared && asking?.name === name && asking.path === problem.path) {
          return (
            <ValuePrompt
              key={at}
              {...asking}
              onAnswer={(value) => declare(asking, value)}
              onCancel={() => declare(asking)}
            />
          );
        }
        return (
          <Problem key={at} diagnostic={problem} where={where} brief={isUndeclared && !problem.fix} onFix={fix}>
            {problem.code === "unknown-state" && (
              <Button onClick={edit((definition) => addState(definition, name))}>{t.addState(name)}</Button>
            )}
            {declaration && (
              <Button onClick={edit((definition) => setIn(definition, ["functions", name], declaration))}>
                {t.declareIt}
              </Button>
            )}
            {isUndeclared && (
              <>
                <Button onClick={ask("vars")}>{t.addVariable(name)}</Button>
                <Button onClick={ask("params")}>{t.addParam(name)}</Button>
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
