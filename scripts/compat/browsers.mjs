// What the oldest supported browsers can do, from `browserslist` in package.json and MDN's compatibility data.
import { createRequire } from "node:module";
import browserslist from "browserslist";
import { root } from "../shell.mjs";

/** @typedef {import("@mdn/browser-compat-data").Identifier} Feature */

/** Each browser's name in browserslist, then in MDN's data and in Vite's targets. */
const NAMES = /** @type {const} */ ({
  chrome: { mdn: "chrome", vite: "chrome" },
  firefox: { mdn: "firefox", vite: "firefox" },
  safari: { mdn: "safari", vite: "safari" },
  ios_saf: { mdn: "safari_ios", vite: "ios" },
});

/**
 * @param {string} a
 * @param {string} b
 */
const compareVersions = (a, b) => a.localeCompare(b, "en", { numeric: true });

const supported = browserslist(undefined, { path: root }).map((browser) => browser.split(/[ -]/));

const OLDEST = Object.entries(NAMES).map(([id, names]) => {
  const [version = ""] = supported
    .flatMap(([name, version = ""]) => (name === id ? version : []))
    .sort(compareVersions);
  return { ...names, version };
});

/** For Vite's `build.target`. */
export const TARGETS = OLDEST.map(({ vite, version }) => vite + version);

/**
 * One feature of MDN's data, such as `"api", "HTMLElement", "showPopover"`.
 * @param {string[]} keys
 * @returns {Feature | undefined}
 */
export function findFeature(...keys) {
  // Loaded only now, because it is large and the build does not need it.
  const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
  return keys.reduce((parent, key) => (parent && Object.hasOwn(parent, key) ? parent[key] : undefined), data);
}

/**
 * The oldest supported browsers that lack a feature, such as `["Chrome 100"]`.
 * @param {Feature | undefined} feature
 * @param {{ prefixed?: boolean }} [accept] Whether it will do to have the feature under a prefix such as `-webkit-`.
 */
export function browsersWithout(feature, { prefixed = false } = {}) {
  const support = feature?.__compat?.support;
  if (!support) return [];
  return OLDEST.filter(({ mdn, version }) =>
    [support[mdn] ?? []].flat().every(({ version_added: added, version_removed: removed, ...terms }) => {
      const isPlain = !terms.flags && !terms.alternative_name && (prefixed || !terms.prefix);
      const isAdded = added && compareVersions(added.replace("≤", ""), version) <= 0;
      return !isPlain || !isAdded || (removed && compareVersions(removed, version) <= 0);
    }),
  ).map(({ mdn, version }) => `${findFeature("browsers", mdn)?.name} ${version}`);
}

/** What the two lint rules share. Their option `allow` lists names that may be used although a browser lacks them. */
export const RULE_META = /** @type {const} */ ({
  type: "problem",
  schema: [{ type: "object", properties: { allow: { type: "array" } }, additionalProperties: false }],
  messages: { missing: "`{{name}}` is missing from {{browsers}}. See docs/browsers.md for what to do." },
});

/**
 * Reports a use of a feature, if a browser lacks it.
 * @param {{ options: readonly any[], report(problem: any): void }} context
 * @param {unknown} node
 * @param {string} name
 * @param {string[]} browsers
 */
export function reportMissing(context, node, name, browsers) {
  const allowed = context.options[0]?.allow ?? [];
  // To allow `cursor` is also to allow `cursor: grab`.
  if (browsers.length === 0 || allowed.includes(name) || allowed.includes(name.split(": ")[0])) return;
  context.report({ node, messageId: "missing", data: { name, browsers: browsers.join(", ") } });
}
