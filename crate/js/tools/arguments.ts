/** Checks on what a caller passes. The wasm glue takes any value for a string, and fails without saying why. */
import { as_message, refusal, type Term } from "../errors/refusal.ts";

export function check_text(text: string, advice: Term): string {
  if (typeof text === "string") return text;
  throw refusal("not_text", { found: text === null ? "null" : typeof text, advice: as_message(advice) });
}

/** A scene's machine may be left out. */
export function check_machine(name: string | undefined): string | undefined {
  return name === undefined || name === null ? undefined : check_text(name, "pass_machine_name");
}
