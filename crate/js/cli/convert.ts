import { statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import path from "node:path";
import { export_machine, FORMATS, type Format, type FormatInfo, type ImportFormat, type Note } from "../tools/slim.ts";
import { oneFile, parse, UsageError, type Command } from "./command.ts";
import { printNotes, reason, withInput } from "./input.ts";

const READABLE = FORMATS.filter(({ imports }) => imports);
const names = (formats: readonly FormatInfo[]): string => formats.map(({ format }) => format).join(", ");

export const convert: Command = {
  summary: "Turn a machine into another format",
  help: `Usage: stateyard convert <file> [output] [options]

Writes to the standard output unless an output is named, and reads the standard input
if the file is -. What a format can't hold is listed on the standard error.

  --to <format>     ${names(FORMATS)}
                    Default: by the output's extension, or else json
  --from <format>   ${names(READABLE)}
                    Default: recognised from the text
  -o, --out <file>  Names the output, and replaces it whatever it is
  --machine <name>  Which of a scene's machines. Default: the first`,

  async run(args) {
    const { values, positionals } = parse(args, {
      to: { type: "string" },
      from: { type: "string" },
      out: { type: "string", short: "o" },
      machine: { type: "string" },
    });
    const out = values.out ?? (positionals.length === 2 ? positionals.pop() : undefined) ?? "-";
    const file = oneFile(positionals);
    const from = values.from === undefined ? undefined : (named("--from", values.from, READABLE) as ImportFormat);
    const to = values.to === undefined ? formatOfOutput(out) : named("--to", values.to, FORMATS);
    if (out !== "-") protect(out, file, to, values.out !== undefined);

    const notes: Note[] = [];
    const text = await withInput(file, from, (json) => export_machine(json, to, { machine: values.machine, notes }));
    printNotes(file, notes);
    if (out === "-") return void process.stdout.write(text);
    const isMarkdown = to === "mermaid" && /\.(md|markdown)$/i.test(out);
    await writeFile(out, isMarkdown ? `\`\`\`mermaid\n${text.trimEnd()}\n\`\`\`\n` : text).catch((cause: unknown) => {
      throw new Error(`${out}: it can't be written: ${reason(cause)}.`, { cause });
    });
  },
};

/** Refuses to write over the input, or over what looks like a second input, as in `convert *.csv --to json`. */
function protect(out: string, file: string, to: Format, isExplicit: boolean): void {
  const [output, input] = [out, file].map((name) => statSync(name, { bigint: true, throwIfNoEntry: false }));
  if (!output) return;
  if (output.dev === input?.dev && output.ino === input.ino) {
    throw new UsageError("the output would replace the file that is being read. Give it another name.");
  }
  const format = formatByName(out);
  const isLikeInput = format === formatByName(file) && path.extname(out) === path.extname(file);
  if (!isExplicit && (isLikeInput || (format ?? to) !== to)) {
    throw new UsageError(
      `${out} exists, and looks like a second input, so it was left alone. Convert one file at a time, ` +
        `or to replace it, write --out ${out}.`,
    );
  }
}

function named(option: string, name: string, formats: readonly FormatInfo[]): Format {
  const found = formats.find(({ format }) => format === name.toLowerCase());
  if (!found) throw new UsageError(`${option} takes one of ${names(formats)}, not "${name}".`);
  return found.format;
}

function formatByName(file: string): Format | undefined {
  // From the end, so that `.xstate.json` is found before `.json`.
  return FORMATS.findLast(({ extensions }) => extensions.some((end) => file.toLowerCase().endsWith(`.${end}`)))?.format;
}

function formatOfOutput(file: string): Format {
  const format = file === "-" ? "json" : formatByName(file);
  if (format) return format;
  throw new UsageError(`the name "${file}" does not tell the format. Add --to with one of ${names(FORMATS)}.`);
}
