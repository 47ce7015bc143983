import { ESLint } from "eslint";
import postcss from "postcss";
import { expect, test } from "vitest";
import { cssFallbacks } from "../../../scripts/compat/fallbacks.mjs";
import { root } from "../../../scripts/shell.mjs";

const eslint = new ESLint({ cwd: root });

/** What the project's own configuration finds missing, were this the text of that file. */
async function missingIn(filePath, text) {
  const [{ messages }] = await eslint.lintText(text, { filePath });
  const found = messages.filter(({ ruleId, fatal }) => fatal || ruleId.startsWith("compat/"));
  return found.map(({ message }) => message.replace(/\. See .*/, ""));
}

const named = (messages) => messages.map((message) => /`(.*)`/.exec(message)[1]);
const PAGE = "www/src/ui/Icon.tsx";

test("names the browsers that lack a thing", async () => {
  expect(await missingIn(PAGE, "AbortSignal.timeout(1); URL.canParse('');")).toEqual([
    "`timeout` is missing from Chrome 100",
    "`canParse` is missing from Chrome 100, Safari 16.4, Safari on iOS 16.4",
  ]);
});

test.each([
  ["document.body.showPopover()", "showPopover"],
  ["document.querySelector('p')?.checkVisibility()", "checkVisibility"],
  ["document.createElement('canvas').getContext('2d')!.reset()", "reset"],
  ["new Uint8Array().toSorted()", "TypedArray.toSorted"],
  ["requestIdleCallback(() => {})", "requestIdleCallback"],
  ["window.requestIdleCallback(() => {})", "requestIdleCallback"],
  ["new Highlight()", "Highlight"],
  ["document.body.focus({ focusVisible: true })", "focus({ focusVisible })"],
  ["addEventListener('scrollend', () => {})", "scrollend event"],
  ["document.querySelector('p:has(b)')", ":has"],
  ["<div popover='auto' />", "popover"],
  ["<div onScrollEnd={() => {}} />", "scrollend event"],
  ["<search />", "<search>"],
])("script: %s is refused", async (code, name) => {
  expect(named(await missingIn(PAGE, code))).toContain(name);
});

test("script: what is old, guarded or the project's own passes", async () => {
  const code = `[1].at(-1); structuredClone({}); new CompressionStream("deflate"); document.body.showPopover?.();
    typeof requestIdleCallback; ({ showPopover() {} }).showPopover(); <dialog open />;`;
  expect(await missingIn(PAGE, code)).toEqual([]);
});

test("script: the array methods that the page adds are refused in the engine's package", async () => {
  expect(await missingIn(PAGE, "[1].toSorted()")).toEqual([]);
  expect(named(await missingIn("crate/js/world/bare.ts", "[1].toSorted()"))).toEqual(["toSorted"]);
});

test.each([
  ["a:has(b) { color: red }", ":has"],
  ["a { &:popover-open { color: red } }", ":popover-open"],
  ["a { rotate: 1deg }", "rotate"],
  ["a { grid-template-columns: subgrid }", "grid-template-columns: subgrid"],
  ["a { color: oklch(50% 0.1 20) }", "oklch()"],
  ["a { width: 10cqw }", "cqw"],
  ["@starting-style { a { color: red } }", "@starting-style"],
  ["@media (scripting: none) { a { color: red } }", "(scripting)"],
])("style: %s is refused, but not inside @supports", async (css, name) => {
  expect(named(await missingIn("www/src/any.css", css))).toEqual([name]);
  expect(await missingIn("www/src/any.css", `@supports (color: red) { ${css} }`)).toEqual([]);
});

test.each([
  ["a { height: min(4px, 40dvh) }", "@supports not (height: 1dvh) { height: min(4px, 40vh) }"],
  ["a { fill: color-mix(in srgb, var(--a, red) 60%, blue) }", "fill: var(--a, red) }"],
  ["a { border: 1px solid color-mix(in srgb, red 24%, transparent) }", "border: 1px solid rgb(128 128 128 / 24%)"],
  ["@container sheet (width < 520px) { a { top: 0 } }", "@media (width <= 519.98px) { a { top: 0 } }"],
  ["@media (width < 860px) and (height >= 5px) { a { top: 0 } }", "(width <= 859.98px) and (height >= 5px)"],
])("style: %s passes, and gets a stand-in", async (css, standIn) => {
  expect(await missingIn("www/src/any.css", css)).toEqual([]);
  const built = await postcss(cssFallbacks).process(css, { from: undefined });
  expect(built.css.replace(/\s/g, "")).toContain(standIn.replace(/\s/g, ""));
});
