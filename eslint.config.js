import css from "@eslint/css";
import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";
import { WITH_FALLBACK } from "./scripts/compat/fallbacks.mjs";
import { scriptRule } from "./scripts/compat/script-rule.mjs";
import { styleRule } from "./scripts/compat/style-rule.mjs";
import { layersRule } from "./scripts/layers.mjs";

const compat = /** @type {import("eslint").ESLint.Plugin} */ ({ rules: { script: scriptRule, style: styleRule } });

/** A browser that lacks one of these ignores it, and all still works. */
const OPTIONAL = {
  script: [
    ...["autocapitalize", "autocorrect", "closedby", "textRendering"],
    ...["beforeunload", "wheel"].map((type) => `${type} event`),
  ],
  style: [
    ...["cursor", "field-sizing", "overflow-anchor", "resize", "scrollbar-width"],
    ...["::selection", "-webkit-tap-highlight-color"],
  ],
};

/** www/src/ui/array-methods.ts adds these, for the page and the inspector but not for the rest of the package. */
const ADDED = ["toReversed", "toSorted", "toSpliced", "with"];

export default defineConfig(
  globalIgnores(["pkg", "target", "www/dist", "test-results"]),
  {
    files: ["**/*.{js,mjs,ts,tsx}"],
    extends: [js.configs.recommended, typescript.configs.recommended],
    // Browser tests hold code for both sides.
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-new-func": "error",
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
    },
  },
  {
    files: ["{www,crate/js}/**/*.{ts,tsx}"],
    ignores: ["crate/js/cli/**"],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { compat },
    rules: { "compat/script": ["error", { allow: OPTIONAL.script }] },
  },
  {
    files: ["www/src/**/*.{ts,tsx}"],
    rules: { "compat/script": ["error", { allow: [...OPTIONAL.script, ...ADDED] }] },
  },
  {
    files: ["{www/src,crate/js}/**/*.{ts,tsx}"],
    plugins: { project: { rules: { layers: layersRule } } },
    rules: { "project/layers": "error" },
  },
  {
    files: ["**/*.css"],
    language: "css/css",
    plugins: { css, compat },
    rules: { "compat/style": ["error", { allow: [...WITH_FALLBACK, ...OPTIONAL.style] }] },
  },
);
