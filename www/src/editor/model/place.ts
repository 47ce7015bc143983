import { t } from "../../text/place/index.ts";
import { getIn, parsePath, type Path } from "./path.ts";

/**
 * A place in a scene or a machine, as the page names it: `guard › Row 7, when`, `guard › Chase, tick` or
 * `Group guards, count`. The path is a diagnostic's, or its keys. The document supplies the names; without it, states
 * and groups go by their numbers. The whole document has no name, and gives "".
 */
export function describePlace(document: unknown, where: string | Path): string {
  const path = typeof where === "string" ? parsePath(where) : where;
  const [top, machine] = path;
  if (top !== "machines" || machine === undefined) return describeWithin(document, path);
  if (path.length === 2) return t.things.machines(machine);
  return `${machine} › ${describeWithin(getIn(document, ["machines", machine]), path.slice(2))}`;
}

function describeWithin(owner: unknown, path: Path): string {
  let words: string[] = [];
  for (let at = 0; at < path.length; at++) {
    const [key, member] = [path[at]!, path[at + 1]];
    const nameThing = getIn(t.things, [key]) as ((name: string | number) => string) | undefined;
    if (member === undefined || !(nameThing || key === "states")) {
      if (typeof key === "string") words.push((getIn(t.parts, [key]) as string | undefined) ?? key);
      continue;
    }
    const name = typeof member === "string" ? member : (nameOf(getIn(owner, path.slice(0, at + 2))) ?? member + 1);
    // A state's name is unique in its machine, so those round it need not be named.
    if (key === "states") words = [typeof name === "string" ? name : t.state(name)];
    else words.push(nameThing!(key === "transitions" && typeof member === "number" ? member + 1 : name));
    at++;
  }
  return words.join(t.comma);
}

function nameOf(thing: unknown): string | undefined {
  const names = [thing, ...["name", "label", "send"].map((key) => getIn(thing, [key]))];
  return names.find((name): name is string => typeof name === "string" && name !== "");
}
