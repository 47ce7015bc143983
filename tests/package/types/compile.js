import ts from "typescript";

const OPTIONS = {
  strict: true,
  noEmit: true,
  module: ts.ModuleKind.NodeNext,
  target: ts.ScriptTarget.ES2022,
  resolveJsonModule: true,
  types: [],
};

/** Checks programs against the built package. `work` is how many types the checker had to instantiate. */
export function compile(files, options = {}) {
  const program = ts.createProgram(files, { ...OPTIONS, ...options });
  const host = { getCanonicalFileName: (name) => name, getCurrentDirectory: () => "", getNewLine: () => "\n" };
  const errors = ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), host);
  return { errors, work: program.getInstantiationCount() };
}

/** The type checker's own test of equality, to which `any` is like nothing else. */
export const SAME =
  "type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;";
