import { mergeConfig } from "vite";
import { TARGETS } from "./browsers.mjs";
import { cssFallbacks } from "./fallbacks.mjs";

/**
 * Adds to a Vite configuration what makes its script and styles fit the supported browsers.
 * @param {import("vite").InlineConfig} config
 * @returns {import("vite").InlineConfig}
 */
export function forSupportedBrowsers(config) {
  // It is the minifier that rewrites CSS, so it must run even where the script stays readable.
  const build = { target: TARGETS, cssTarget: TARGETS, cssMinify: "lightningcss" };
  return mergeConfig({ css: { postcss: { plugins: [cssFallbacks] } }, build }, config);
}
