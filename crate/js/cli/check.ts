import { existsSync } from "node:fs";
import path from "node:path";
import { globSync, isDynamicPattern } from "tinyglobby";
import { StateyardError, type Diagnostic } from "../errors/error.ts";
import { explain, parse, UsageError, wantsColor, type Command } from "./command.ts";
import { excerpts, isError, loadTools, printNotes, readInput } from "./input.ts";

/** `line` and `column` count from 1, and are null when the diagnostic has no place in the file's own text. */
type Finding = Diagnostic & { file: string; line: number | null; column: number | null };

export const check: Command = {
  summary: "Find the mistakes in machines and scenes",
  help: `Usage: stateyard check <files…> [options]

Prints each error and warning with the line that it is in. A file may be in any format
that \`convert\` reads, a name may be a pattern such as machines/*.json, and - is the
standard input. The exit code is 1 if there is an error.

  --strict  Exit with 1 for a warning too
  --json    Print one array of diagnostics, each with its file, line and column`,

  async run(args) {
    const { values, positionals } = parse(args, { json: { type: "boolean" }, strict: { type: "boolean" } });
    const files = positionals.flatMap(expand);
    if (files.length === 0) throw new UsageError("name at least one file.");

    let findings: Finding[] = [];
    for (const file of files) findings = findings.concat(await checkFile(file, values.json ?? false));
    const errors = findings.filter(isError).length;
    const warnings = findings.length - errors;

    if (values.json) console.log(JSON.stringify(findings, null, 2));
    else console.log(`${counted(files.length, "file")}: ${counted(errors, "error")}, ${counted(warnings, "warning")}`);
    if (errors > 0 || (values.strict && warnings > 0)) process.exitCode = 1;
  },
};

/** Windows' shells hand over `machines/*.json` as it is. What matches nothing is kept, to be reported as missing. */
function expand(name: string): string[] {
  const pattern = name.replaceAll(path.sep, "/");
  if (existsSync(name) || !isDynamicPattern(pattern)) return [name];
  const found = globSync(pattern, { expandDirectories: false, absolute: path.isAbsolute(name) });
  return found.length > 0 ? found.sort() : [name];
}

async function checkFile(file: string, quiet: boolean): Promise<Finding[]> {
  const tools = await loadTools();
  try {
    const input = await readInput(file);
    printNotes(file, input.notes);
    const diagnostics = tools.check(input.json);
    if (diagnostics.length === 0) return [];
    if (!quiet) console.log(`${excerpts(file, input, diagnostics, wantsColor(process.stdout))}\n`);
    const places = quiet && !input.converted ? tools.locate(input.json, diagnostics) : [];
    return diagnostics.map((diagnostic, at) => {
      return { file, line: places[at]?.line ?? null, column: places[at]?.column ?? null, ...diagnostic };
    });
  } catch (error) {
    if (!(error instanceof StateyardError)) throw error;
    if (!quiet) console.log(`${explain(error, file)}\n`);
    return error.diagnostics.map((diagnostic) => {
      const line = /^line (\d+)/.exec(diagnostic.path)?.[1];
      return { file, line: line ? Number(line) : null, column: null, ...diagnostic };
    });
  }
}

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
