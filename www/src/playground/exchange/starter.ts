// Writes the module that takes one of a scene's machines into a game.
import type { Definition, Scene, ValueType } from "stateyard/world/slim";
import { formatJson } from "../../editor/model/format-json.ts";
import type { Tools } from "../../editor/model/tools.ts";
import { t } from "../../text/exchange/index.ts";

type Needs = ReturnType<Tools["needs"]>;

/** A value of each type, as source. */
const EMPTY: Record<ValueType, string> = {
  number: "0",
  boolean: "false",
  text: '""',
  agent: "null",
  place: "{ x: 0, y: 0 }",
};

const IDENTIFIER = /^[\p{ID_Start}_]\p{ID_Continue}*$/u;

/** What a parameter can't be called in a module. */
const RESERVED = `arguments await break case catch class const continue debugger default delete do else enum eval export
  extends false finally for function if implements import in instanceof interface let new null package private
  protected public return static super switch this throw true try typeof var void while with yield`.split(/\s+/);

/** The machine has the params and variables of `group`, by default the first that runs it. Throws at a mistake. */
export function starterCode(tools: Tools, scene: Scene, machine: string, group?: string): string {
  const definition = JSON.parse(tools.export_machine(withGroupFirst(scene, group), "json", { machine })) as Definition;
  const { functions, events, emits } = tools.needs(scene, { machine });
  const stubs = functions.filter(({ required }) => required).flatMap(stubOf);
  const sent = events.filter(({ name }) => !/\*$|^done\.state\./.test(name));
  const words = t.starter;
  return [
    'import { init, create_machine } from "stateyard";',
    "",
    "await init();",
    "",
    `export const definition = ${asSource(formatJson(definition).trim())};`,
    "",
    ...(stubs.length > 0 ? [comment(words.functions), "export const functions = {", ...stubs, "};", ""] : []),
    comment(words.create),
    "export function create_brain(self) {",
    "  return create_machine(definition, {",
    "    self,",
    ...(stubs.length > 0 ? ["    functions,"] : []),
    ...(emits.length > 0 ? ["    listener(notice) {", ...emits.map(listenerOf), "    },"] : []),
    "  });",
    "}",
    "",
    comment(words.tick),
    `const brain = create_brain(${EMPTY.place});`,
    "brain.tick(1 / 60);",
    "console.log(brain.state);",
    "",
    ...(sent.length > 0 ? [comment(words.send), ...sent.map(sendingOf), ""] : []),
  ].join("\n");
}

/** An export takes the values of the first group that runs the machine. */
function withGroupFirst(scene: Scene, name: string | undefined): Scene {
  const groups = Array.isArray(scene.groups) ? scene.groups : [];
  const chosen = groups.find((group) => group?.name === name);
  return chosen ? { ...scene, groups: [chosen, ...groups.filter((group) => group !== chosen)] } : scene;
}

function stubOf({ name, args, labels, returns, signature, help }: Needs["functions"][number]): string[] {
  const parameters = ["self"];
  for (const wanted of [...args.map(({ name }) => name), ...(labels.length > 0 ? ["fields"] : [])]) {
    let free = IDENTIFIER.test(wanted) ? wanted : "value";
    while (parameters.includes(free) || RESERVED.includes(free)) free += "_";
    parameters.push(free);
  }
  const head = `  ${IDENTIFIER.test(name) ? name : quoted(name)}(${parameters.join(", ")})`;
  return [
    `  ${comment(help ? `${signature}. ${help}` : signature)}`,
    ...(returns ? [`${head} {`, `    return ${EMPTY[returns]};`, "  },"] : [`${head} {},`]),
  ];
}

function listenerOf({ name }: Needs["emits"][number]): string {
  return `      if (notice.type === "emit" && notice.name === ${quoted(name)}) console.log(notice.name, notice.data);`;
}

function sendingOf({ name, fields }: Needs["events"][number]): string {
  const payload = fields.map(({ name, type }) => `${IDENTIFIER.test(name) ? name : quoted(name)}: ${EMPTY[type]}`);
  return comment(`brain.send(${quoted(name)}${payload.length > 0 ? `, { ${payload.join(", ")} }` : ""});`);
}

function quoted(text: string): string {
  return asSource(JSON.stringify(text));
}

/** JSON as JavaScript that means the same, inside a page's `<script>` too. A plain `__proto__` key would set a prototype. */
function asSource(json: string): string {
  return json
    .replace(/<(?=\/|!--)|[\u2028\u2029]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`)
    .replace(/(?<!\\)"__proto__":/g, '["__proto__"]:');
}

/** One line, whatever the text holds. */
function comment(text: string): string {
  return `// ${text.replace(/[\n\r\u2028\u2029]+/g, " ").replace(/<(?=\/|!--)/g, "< ")}`;
}
