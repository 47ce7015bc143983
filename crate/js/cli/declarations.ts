/** Writes what a machine needs as a TypeScript module of types. */
import type { Needs } from "../tools/types.ts";
import type { ValueType } from "../types/definition.ts";

type Signature = Needs["functions"][number];
type Member = [key: string, type: string];
interface Field {
  name: string;
  type: ValueType;
}

const TYPES: Record<ValueType, string> = {
  number: "number",
  boolean: "boolean",
  text: "string",
  agent: "Agent",
  place: "stateyard.Place",
};

const IDENTIFIER = /^[A-Za-z_]\w*$/;

export function declarations({ states, events, emits, variables, functions }: Needs): string {
  const byName = (list: Needs["events"]): Member[] => list.map(({ name, fields }) => [key(name), record(fields)]);
  const outline: Member[] = [
    ["states", states.map(quoted).join(" | ") || "never"],
    ["events", block(byName(events), 1)],
    ["emits", block(byName(emits), 1)],
    ["vars", record(variables.filter(({ param }) => !param))],
    ["params", record(variables.filter(({ param }) => param))],
    ["functions", block(functions.filter(({ required }) => required).map(signature), 1)],
  ];
  return `// Written by \`stateyard types\`. Run that again when the machine changes.
import type * as stateyard from "stateyard";

/** \`Agent\` is the type of the game's own objects. */
type Table<Agent = stateyard.Untyped> = stateyard.Outlined<${block([...outline, ["agent", "Agent"]], 0)}>;

export type { Table as default };
`;
}

/** A name may hold anything, and the output may go to a terminal, so what can't be seen is escaped too. */
function quoted(text: string): string {
  return JSON.stringify(text).replace(
    /[\p{C}\p{Zl}\p{Zp}]/gu,
    (unseen) => `\\u{${unseen.codePointAt(0)!.toString(16)}}`,
  );
}

const key = (name: string): string => (IDENTIFIER.test(name) ? name : quoted(name));

const mayBeMissing = (type: ValueType): boolean => type === "agent" || type === "place";
const orMissing = (type: ValueType): string => TYPES[type] + (mayBeMissing(type) ? " | null" : "");

const NOTHING = "Record<never, never>";

function block(members: Member[], depth: number): string {
  const indent = "  ".repeat(depth);
  const lines = members.map(([name, type]) => `${indent}  ${name}: ${type};\n`);
  return lines.length === 0 ? NOTHING : `{\n${lines.join("")}${indent}}`;
}

/** A name comes twice if two emits give it different types. */
function record(fields: readonly Field[]): string {
  const types = new Map<string, string[]>();
  for (const { name, type } of fields) types.set(name, [...(types.get(name) ?? []), orMissing(type)]);
  const members = [...types].map(([name, each]) => `${key(name)}: ${each.join(" | ")}`);
  return members.length === 0 ? NOTHING : `{ ${members.join("; ")} }`;
}

function signature({ name, args, labels, returns, declared }: Signature): Member {
  const list = args.map(({ name, types, optional }, index) => {
    // The underscore is for an author's name that TypeScript reserves, such as `class`.
    const label = !IDENTIFIER.test(name) ? `arg${index + 1}` : declared ? `${name}_` : name;
    return `${label}: ${types.map((type) => TYPES[type]).join(" | ")}${optional ? " | undefined" : ""}`;
  });
  if (name === "send_to" && !declared) list.push(`fields: Partial<${record(labels)}>`);
  const result = returns === null ? "void" : orMissing(returns) + (mayBeMissing(returns) ? " | undefined" : "");
  return [key(name), `(${list.join(", ")}) => ${result}`];
}
