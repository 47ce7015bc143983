import { writeFile } from "node:fs/promises";
import { needs } from "../tools/slim.ts";
import { oneFile, parse, UsageError, type Command } from "./command.ts";
import { declarations } from "./declarations.ts";
import { reason, withInput } from "./input.ts";

export const types: Command = {
  summary: "Write a machine's TypeScript types",
  help: `Usage: stateyard types <file> [options]

Writes a TypeScript module whose default export is the type of a machine: its states,
events, variables, emits and functions. With \`create_machine(json as Guard)\`, a misspelt
name or a missing function then fails to compile.

  -o, --out <file>  Where to write it, such as guard.types.ts. Default: the standard output
  --machine <name>  Which of a scene's machines. Default: the first`,

  async run(args) {
    const { values, positionals } = parse(args, { out: { type: "string", short: "o" }, machine: { type: "string" } });
    const { out = "-", machine } = values;
    const file = oneFile(positionals);
    if (out !== "-" && !/\.[cm]?ts$/.test(out))
      throw new UsageError(`--out takes a name that ends in .ts, not "${out}".`);

    const text = await withInput(file, undefined, (json) => declarations(needs(json, { machine })));
    if (out === "-") return void process.stdout.write(text);
    await writeFile(out, text).catch((cause: unknown) => {
      throw new Error(`${out}: it can't be written: ${reason(cause)}.`, { cause });
    });
  },
};
