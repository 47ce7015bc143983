import type { JSX } from "preact";
import type { Diagnostic } from "stateyard/world/slim";
import { useMachine } from "../model/machine.ts";
import { getIn } from "../model/path.ts";
import { tools } from "../model/tools.ts";
import "./expression.css";

/** Past this, colouring would cost more elements than anyone could read. */
const LONGEST_COLORED = 5000;

interface CodeProps {
  text: string;
  /** Those with a span are underlined there. */
  problems?: readonly Diagnostic[];
  /** A line may break after an opening bracket. Not over a text area, whose lines it must match. */
  breakable?: boolean;
}

/** A guard or action, coloured once the tools have loaded. */
export function Code({ text, problems = [], breakable }: CodeProps): JSX.Element {
  const params = useMachine().params.value;
  if (text.length > LONGEST_COLORED) return <>{text}</>;
  const classes = new Array<string>(text.length).fill("");
  for (const { kind, span } of tools.value?.tokens(text) ?? []) {
    const isParam = kind === "name" && getIn(params, [text.slice(...span)]) !== undefined;
    classes.fill(`token-${isParam ? "param" : kind}`, ...span);
  }
  for (const { severity, span } of problems) {
    if (!span) continue;
    // What is missing at the end is marked on the last character.
    const start = Math.max(0, Math.min(span[0], text.length - 1));
    for (let at = start; at < Math.min(text.length, Math.max(span[1], start + 1)); at++) {
      classes[at] += ` underline-${severity}`;
    }
  }
  const runs: JSX.Element[] = [];
  for (let start = 0, end = 1; start < text.length; end++) {
    const breaks = breakable && text[end - 1] === "(";
    if (classes[end] === classes[start] && !breaks) continue;
    runs.push(<span class={classes[start]}>{text.slice(start, end)}</span>);
    if (breaks) runs.push(<wbr />);
    start = end;
  }
  return <>{runs}</>;
}
