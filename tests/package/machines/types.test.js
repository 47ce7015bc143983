import { fileURLToPath } from "node:url";
import ts from "typescript";
import { expect, test } from "vitest";

test("names are inferred from a literal definition, and a misspelt one fails to compile", () => {
  const options = {
    strict: true,
    noEmit: true,
    module: ts.ModuleKind.NodeNext,
    target: ts.ScriptTarget.ES2022,
    types: [],
  };
  const program = ts.createProgram([fileURLToPath(new URL("../types/names.ts", import.meta.url))], options);
  const host = { getCanonicalFileName: (name) => name, getCurrentDirectory: () => "", getNewLine: () => "\n" };
  expect(ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), host)).toBe("");
}, 60_000);
