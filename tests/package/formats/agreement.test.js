// crate/tests/formats/agreement.rs holds the native library to the same file.
import { export_machine, import_machine, init } from "stateyard/tools";
import { beforeAll, expect, test } from "vitest";
import agreed from "./agreement.json" with { type: "json" };

beforeAll(() => init());

test.each(Object.entries(agreed.exports))("the %s export is the native one", (format, text) => {
  expect(export_machine(agreed.machine, format)).toBe(text);
});

test.each(agreed.imports)("the $format import is the native one", ({ text, ...imported }) => {
  expect(import_machine(text)).toMatchObject(imported);
});
