// What to declare for a name that a table uses and does not have yet.
import type { Diagnostic, FunctionDefinition, ValueType } from "stateyard/world/slim";
import type { MachineModel } from "../model/machine.ts";
import { setIn } from "../model/path.ts";
import { tools } from "../model/tools.ts";
import { asValueType, BLANK, freeName, PARAM_TYPES, VALUE_TYPES } from "../model/values.ts";

const ARGUMENT_NAMES: Record<ValueType, string> = {
  number: "amount",
  boolean: "flag",
  text: "text",
  agent: "who",
  place: "where",
};

/** The type under which the name leaves the fewest mistakes. A tie goes to the simplest. */
export function fittingType(machine: MachineModel, kind: "vars" | "params", name: string): ValueType {
  const types = kind === "vars" ? VALUE_TYPES : PARAM_TYPES;
  const errors = types.map((type) => {
    const document = setIn(machine.source.peek().document, [...machine.path.peek(), "vars", name], BLANK[type]);
    return (tools.peek()?.check(document) ?? []).filter(({ severity }) => severity === "error").length;
  });
  return types[errors.indexOf(Math.min(...errors))]!;
}

/** For a call of an unknown function: a declaration that fits that call. */
export function fittingFunction({ id, args }: Diagnostic): FunctionDefinition | undefined {
  if (id !== "no_function" || !Array.isArray(args.types)) return undefined;
  const named: Record<string, ValueType> = {};
  for (const word of args.types) {
    const type = asValueType(word) ?? "number";
    named[freeName(ARGUMENT_NAMES[type], Object.keys(named))] = type;
  }
  const returns = asValueType(args.returns);
  return { ...(args.types.length > 0 && { args: named }), ...(returns && { returns }) };
}
