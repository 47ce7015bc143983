import { readFileSync } from "node:fs";
import binaryen from "binaryen";
import { expect, test } from "vitest";

const read = (entry) => binaryen.readBinary(readFileSync(new URL(`../../../pkg/wasm/${entry}.wasm`, import.meta.url)));

// See crate/wasm/src/lib.rs.
test.each(["core", "world", "tools"])("no export of %s has the signature that can abort Node 20", (entry) => {
  const module = read(entry);
  const functions = Array.from({ length: module.getNumExports() }, (_, at) => module.getExportByIndex(at))
    .map((found) => binaryen.getExportInfo(found))
    .filter(({ kind }) => kind === binaryen.ExternalFunction);
  const exposed = functions.filter(({ value }) => {
    const { params, results } = binaryen.getFunctionInfo(module.getFunction(value));
    return results === binaryen.externref && !binaryen.expandType(params).includes(binaryen.externref);
  });
  expect(functions.length).toBeGreaterThan(5);
  expect(exposed.map(({ name }) => name)).toEqual([]);
});

test("the engine's column loops are SIMD", () => {
  const text = read("core").emitText();
  const wanted = ["f64x2.add", "f64x2.floor", "f64x2.mul", "f64x2.div", "f64x2.lt", "f64x2.le", "i16x8.bitmask"];
  expect(wanted.filter((instruction) => !text.includes(instruction))).toEqual([]);
});
