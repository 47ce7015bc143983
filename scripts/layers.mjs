// The ESLint rule that keeps the TypeScript's imports going one way. docs/architecture.md draws these layers.
import path from "node:path";
import { root } from "./shell.mjs";

/** From the bottom up. A folder may import itself and those before it, but nothing that is listed after it. */
const SHARED = [
  "www/src/text",
  "www/src/ui",
  ...["model", "fields", "states", "table", "diagram", "explain"].map((name) => `www/src/editor/${name}`),
];
const PLAYER = ["model", "stage", "debugger", "handover"].map((name) => `www/src/player/${name}`);
const PLAYGROUND = ["scene", "json", "drafts", "exchange", "share", "app"].map((name) => `www/src/playground/${name}`);

/** The page reaches the package only by its published names. The inspector is an entry of the package, so it may look inside. */
const STACKS = [
  [...SHARED, ...PLAYER, ...PLAYGROUND],
  [...SHARED, ...PLAYER, "www/src/embed"],
  ["crate/js", ...SHARED, "www/src/inspector"],
];

/**
 * Why one file may not import another, or undefined if it may. Both are paths from the project's root.
 * @param {string} importer
 * @param {string} imported
 */
export function layerViolation(importer, imported) {
  if (!/^(www\/src|crate\/js)\//.test(imported)) return undefined;
  const [from, to] = [importer, imported].map((file) => STACKS.flat().find((layer) => file.startsWith(`${layer}/`)));
  if (!from || !to) return `${from ? imported : importer} is in no layer. Add its folder to scripts/layers.mjs.`;
  const isBelow = STACKS.some((stack) => stack.includes(to) && stack.indexOf(to) <= stack.indexOf(from));
  const isPrivate = to === "crate/js" && from !== to && from !== "www/src/inspector";
  if (isPrivate) return 'Import the package by its name, such as "stateyard/world/slim".';
  return isBelow ? undefined : `${from} may not import ${to}. Move what both need to a layer below them.`;
}

/** @type {import("eslint").Rule.RuleModule} */
export const layersRule = {
  meta: { type: "problem", schema: [] },
  create(context) {
    /** @param {string} file */
    const fromRoot = (file) => path.relative(root, file).split(path.sep).join("/");
    return {
      /** @param {import("estree").Literal} node */
      ":matches(ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration) > Literal.source"(
        node,
      ) {
        if (typeof node.value !== "string" || !node.value.startsWith(".")) return;
        const imported = path.resolve(path.dirname(context.filename), node.value);
        const message = layerViolation(fromRoot(context.filename), fromRoot(imported));
        if (message) context.report({ node, message });
      },
    };
  },
};
