import type { Token } from "stateyard/tools/slim";
import type { Definition, Diagnostic, Row } from "stateyard/world/slim";
import { withStates } from "../model/definition.ts";
import type { Source } from "../model/machine.ts";
import { formatPath, getIn, isRecord, setIn, type Path } from "../model/path.ts";
import type { Tools } from "../model/tools.ts";

/** How many tokens at the end may be left out, to see past an unfinished part. */
const MOST_DROPPED = 4;
const CLOSING: Record<string, string> = { "(": ")", "{": "}" };

/**
 * The mistakes in an expression that is being typed at `path`, but for those that the next keys may yet put right: in
 * the word at the cursor, and in what is unfinished there.
 */
export function mistakesSoFar(tools: Tools, source: Source, path: Path, text: string, cursor: number): Diagnostic[] {
  const errorsOf = checkerAt(tools, source, path);
  const tokens = tools.tokens(text);
  const isAtCursor = ([start, end]: readonly number[]): boolean => start! <= cursor && cursor <= end!;
  const misnamed = ({ code, span }: Diagnostic): boolean => code.startsWith("unknown-") && !isAtCursor(span!);
  const lastBefore = tokens.findLast(({ span }) => span[0] < cursor)?.span[0] ?? 0;
  // Anything else is a mistake only once the user has gone on past it. What follows the cursor is still in flux.
  const isPast = ({ code, span }: Diagnostic): boolean => span![1] <= lastBefore && code !== "arguments";

  const errors = errorsOf(text);
  const found = errors.filter((error) => misnamed(error) || isPast(error));
  if (found.length > 0 || !errors.some(isSyntax)) return found;
  // Names are looked up only in text that can be read to its end.
  for (let kept = tokens.length; kept > 0 && kept >= tokens.length - MOST_DROPPED; kept--) {
    const shorter = errorsOf(closed(text, tokens.slice(0, kept)));
    if (shorter.some(isSyntax)) continue;
    // Without the mark after it, `event.` or `damage:` would be taken for a variable.
    return shorter.filter((error) => misnamed(error) && !/[.:]/.test(text.charAt(error.span![1])));
  }
  return [];
}

function isSyntax({ code }: Diagnostic): boolean {
  return code === "syntax";
}

/** The text as far as these tokens go, with its open brackets closed. */
function closed(text: string, tokens: readonly Token[]): string {
  const open: string[] = [];
  for (const { span } of tokens) {
    const written = text.slice(...span);
    if (written === open[0]) open.shift();
    else if (Object.hasOwn(CLOSING, written)) open.unshift(CLOSING[written]!);
  }
  return text.slice(0, tokens.at(-1)!.span[1]) + open.join("");
}

/** Checks a text in its place. Other rows are left out, so that a long table costs no more than a short one. */
function checkerAt(tools: Tools, { document, machine }: Source, path: Path): (text: string) => Diagnostic[] {
  const home = machine === undefined ? [] : ["machines", machine];
  const whole = getIn(document, home);
  if (!isRecord(whole)) return () => [];
  const inRow = path[0] === "transitions";
  const row = getIn(whole, path.slice(0, 2)) as Row;
  // A timer that is being typed takes the place of the row's trigger.
  const isTimer = path[2] === "after" || path[2] === "every";
  const transitions = inRow ? [isTimer ? { from: row.from } : row] : [];
  const alone = setIn(document, home, { ...withStates(whole as Definition), transitions });
  const place = [...home, ...(inRow ? path.with(1, 0) : path)];
  const owner = place.slice(0, -1);
  const written = getIn(alone, owner);
  const spelled = typeof written === "string" ? setIn(alone, owner, { name: written }) : alone;
  return (text) =>
    tools
      .check(setIn(spelled, place, text))
      .filter(({ severity, path, span }) => severity === "error" && span && path === formatPath(place));
}
