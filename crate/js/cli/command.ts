import { parseArgs, type ParseArgsConfig } from "node:util";
import { StateyardError } from "../errors/error.ts";

export interface Command {
  summary: string;
  help: string;
  run(args: string[]): Promise<void>;
}

/** The command line itself is wrong. */
export class UsageError extends Error {}

/** Its message is ready to print as it stands. */
export class Reported extends Error {}

type Options = NonNullable<ParseArgsConfig["options"]>;
type Parsed<Known extends Options> = ReturnType<typeof parseArgs<{ options: Known; allowPositionals: true }>>;

export function parse<const Known extends Options>(args: string[], options: Known): Parsed<Known> {
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (cause) {
    throw new UsageError((cause as Error).message.replace(/ To specify a positional.*/, ""), { cause });
  }
}

export function oneFile([file, ...others]: string[]): string {
  if (file === undefined || others.length > 0) throw new UsageError("name one file.");
  return file;
}

interface Range {
  least?: number;
  most?: number;
  whole?: boolean;
}

/** `what` names the option that it was given for. */
export function numberOf(what: string, text: string, range: Range = {}): number {
  const { least = 0, most = 2 ** 32 - 1, whole = true } = range;
  const value = text.trim() === "" ? NaN : Number(text);
  if (value >= least && value <= most && (!whole || Number.isInteger(value))) return value;
  throw new UsageError(`${what} takes a ${whole ? "whole " : ""}number from ${least} to ${most}, not "${text}".`);
}

/** Names come from a file that may be anyone's, and a control character in one could drive the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, "\ufffd");
}

export function wantsColor(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && stream.hasColors();
}

/** What to print for anything that was thrown. */
export function explain(error: unknown, file?: string): string {
  if (error instanceof Reported) return error.message;
  const problems =
    error instanceof StateyardError
      ? error.diagnostics.map(({ path, message, help }) => `${path && `${path}: `}${message}. ${help ?? ""}`.trim())
      : [(error as Error).message];
  return problems
    .map((problem) => printable(`error: ${file ? `${file}: ` : ""}${problem.replaceAll("\n", " ")}`))
    .join("\n");
}
