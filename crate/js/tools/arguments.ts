/** Checks on what a caller passes. The wasm glue takes any value for a string, and fails without saying why. */
import { refusal } from "../error.ts";

export function check_text(text: string, help: string): string {
  if (typeof text === "string") return text;
  throw refusal("wrong-type", `expected text, but found ${text === null ? "null" : typeof text}`, help);
}

/** A scene's machine may be left out. */
export function check_machine(name: string | undefined): string | undefined {
  return name === undefined || name === null
    ? undefined
    : check_text(name, "Pass the machine's name, or leave it out.");
}
