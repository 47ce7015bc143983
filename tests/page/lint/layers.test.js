import { Linter } from "eslint";
import { expect, test } from "vitest";
import { layersRule } from "../../../scripts/layers.mjs";

function complaints(file, code) {
  const config = { files: ["**/*.ts"], plugins: { project: { rules: { layers: layersRule } } } };
  return new Linter().verify(code, { ...config, rules: { "project/layers": "error" } }, `${process.cwd()}/${file}`);
}

test.each([
  ["www/src/ui/a.ts", 'import "../editor/model/b.ts";', "www/src/ui may not import www/src/editor/model"],
  ["www/src/editor/fields/a.ts", 'import("../states/b.ts");', "may not import www/src/editor/states"],
  ["www/src/embed/a.ts", 'export * from "../playground/share/b.ts";', "may not import www/src/playground/share"],
  ["www/src/inspector/a.ts", 'export { b } from "../player/model/b.ts";', "may not import www/src/player/model"],
  ["crate/js/a.ts", 'import "../../www/src/ui/b.ts";', "crate/js may not import www/src/ui"],
  ["www/src/ui/a.ts", 'import "../../../crate/js/b.ts";', "by its name"],
  ["www/src/new/a.ts", 'import "../ui/b.ts";', "is in no layer"],
])("%s may not %s", (file, code, message) => {
  expect(complaints(file, code)).toMatchObject([{ message: expect.stringContaining(message) }]);
});

test.each([
  ["www/src/embed/a.ts", 'import "../player/stage/b.ts"; import "./c.ts"; import "stateyard/world/slim";'],
  ["www/src/inspector/a.ts", 'import "../editor/table/b.ts"; import "../../../crate/js/b.ts";'],
])("%s may %s", (file, code) => {
  expect(complaints(file, code)).toEqual([]);
});
