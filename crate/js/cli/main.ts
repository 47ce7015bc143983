#!/usr/bin/env node
import { version } from "../../../package.json";
import { check } from "./check.ts";
import { explain, UsageError, type Command } from "./command.ts";
import { convert } from "./convert.ts";
import { run } from "./run.ts";
import { serve } from "./serve.ts";
import { types } from "./types.ts";

const COMMANDS = new Map<string, Command>(Object.entries({ serve, check, run, convert, types }));

const HELP = `Stateyard ${version}: state machines for game characters, written as a table.

Usage: stateyard <command> [options]

${[...COMMANDS].map(([name, { summary }]) => `  ${name.padEnd(9)} ${summary}`).join("\n")}

  -h, --help     Show this, or after a command, its options
  -v, --version  Show the version`;

async function main([name = "--help", ...args]: string[]): Promise<void> {
  if (name === "--version" || name === "-v") return console.log(version);
  if (["--help", "-h", "help"].includes(name)) return console.log(COMMANDS.get(args[0] ?? "")?.help ?? HELP);
  const command = COMMANDS.get(name);
  if (!command) throw new UsageError(`there is no command "${name}". Use ${[...COMMANDS.keys()].join(", ")}.`);
  if (args.includes("--help") || args.includes("-h")) return console.log(command.help);
  await command.run(args);
}

// A reader such as `head` may stop listening, which is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

const args = process.argv.slice(2);
main(args).catch((error: unknown) => {
  console.error(explain(error));
  const isUsage = error instanceof UsageError;
  if (isUsage) console.error(`See \`stateyard ${COMMANDS.has(args[0] ?? "") ? `${args[0]} ` : ""}--help\`.`);
  process.exitCode = isUsage ? 2 : 1;
});
