// Gives the older supported browsers a stand-in for CSS that Vite cannot rewrite for them.
import { AtRule, list } from "postcss";

/** What the styles may use although a supported browser lacks it. Vite itself rewrites nesting and `light-dark()`. */
export const WITH_FALLBACK = [
  ...["light-dark()", "color-mix()", "dvh", "svh"],
  ...["@container", "container", "container-type"],
];

const HAIR_PX = 0.02;

/** @type {{ test: string, rewrite: (value: string) => string }[]} */
const STAND_INS = [
  { test: "height: 1dvh", rewrite: (value) => value.replace(/(?<=\d)[ds]vh\b/g, "vh") },
  { test: "color: color-mix(in srgb, red, red)", rewrite: withoutMixes },
];

/** @type {import("postcss").Plugin} */
export const cssFallbacks = {
  postcssPlugin: "fallbacks",
  Once(sheet) {
    // Writing the stand-in first would not do: a browser keeps any value that holds a `var()`, and fails on it later.
    sheet.walkDecls((declaration) => {
      for (const { test, rewrite } of STAND_INS) {
        const value = rewrite(declaration.value);
        if (value === declaration.value) continue;
        // After the rule's declarations, but before its nested rules, which must still win.
        let last = /** @type {import("postcss").ChildNode} */ (declaration);
        for (let next = last.next(); next?.type === "decl"; next = next.next()) last = next;
        last.after(unless(test, declaration.clone({ value })));
      }
    });
    // A container is no wider than the window, so on a phone the window gives the same answer.
    sheet.walkAtRules("container", (query) => {
      const params = query.params.slice(query.params.indexOf("("));
      query.after(unless("container-type: inline-size", query.clone({ name: "media", params })));
    });
    // Vite would turn `(width < 860px)` into `not (min-width: 860px)`, which Chrome before 104 cannot read.
    sheet.walkAtRules("media", (query) => {
      query.params = query.params.replace(/([<>]) ([\d.]+)px/g, (_, sign, size) =>
        sign === "<" ? `<= ${size - HAIR_PX}px` : `>= ${Number(size) + HAIR_PX}px`,
      );
    });
  },
};

/**
 * @param {string} test
 * @param {import("postcss").ChildNode} standIn
 */
const unless = (test, standIn) => new AtRule({ name: "supports", params: `not (${test})` }).append(standIn);

/**
 * Replaces each `color-mix(in srgb, first 24%, second)` by the colour that it has more of, and a faint tint by as faint a grey.
 * @param {string} value
 * @returns {string}
 */
function withoutMixes(value) {
  if (!value.includes("color-mix(")) return value;
  /** @param {string} word */
  const unmixed = (word) => {
    const [, mix, comma] = /^color-mix\((.*)\)(,?)$/s.exec(word) ?? [];
    if (!mix) return word;
    const [, first = "", second = ""] = list.comma(mix);
    const [color = "", share = "50%"] = list.space(first);
    if (parseFloat(share) >= 50) return withoutMixes(color) + comma;
    return (second === "transparent" ? `rgb(128 128 128 / ${share})` : withoutMixes(second)) + comma;
  };
  return list.space(value).map(unmixed).join(" ");
}
