/** Makes errors and their parts from the catalogue. */
import { PHRASES, PROBLEMS } from "./catalogue.ts";
import { StateyardError, type Diagnostic, type Message, type MessageArgument } from "./error.ts";

type Arguments = Message["args"];

/** A phrase. One with no gaps goes by its id, so that a check that passes builds nothing. */
export type Term = keyof typeof PHRASES | Message;

function english(argument: MessageArgument): string {
  if (Array.isArray(argument)) return argument.map(english).join(", ");
  return typeof argument === "object" ? argument.message : String(argument);
}

function fill(id: string, template: string, args: Arguments): Message {
  return { id, args, message: template.replace(/\{([a-z_]+)\}/g, (gap, name: string) => english(args[name] ?? gap)) };
}

export function phrase(id: keyof typeof PHRASES, args: Arguments = {}): Message {
  return fill(id, PHRASES[id], args);
}

export function as_message(term: Term): Message {
  return typeof term === "string" ? phrase(term) : term;
}

/** An error about a call, and not about a place in a document. */
export function refusal(id: keyof typeof PROBLEMS, args: Arguments = {}): StateyardError {
  const [code, what, help] = PROBLEMS[id];
  const [problem, advice] = [fill(id, what, args), fill(`${id}.help`, help, args)];
  const place = { path: "", keys: [], span: null };
  const diagnostic: Diagnostic = {
    severity: "error",
    code,
    ...place,
    ...problem,
    help: advice.message,
    advice,
    fix: null,
  };
  return new StateyardError(`${problem.message}. ${advice.message}`, [diagnostic]);
}
