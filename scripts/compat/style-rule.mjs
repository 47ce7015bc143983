// An ESLint rule against CSS that a supported browser lacks. Inside `@supports`, anything may be used.
import { browsersWithout, findFeature, reportMissing, RULE_META } from "./browsers.mjs";

/** Where MDN's data files the functions of each kind, under `css.types`. */
const FUNCTION_KINDS = [[], ["color"], ["gradient"], ["image"], ["easing-function"], ["basic-shape"]];

/** @type {[units: RegExp, feature: string][]} The units that MDN's data lists as a family. */
const UNIT_FAMILIES = [
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^sv/, "viewport_percentage_units_small"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^cq/, "container_query_length_units"],
];

/** @type {import("@eslint/css").CSSRuleDefinition} */
export const styleRule = {
  meta: RULE_META,
  create(context) {
    const { sourceCode } = context;

    /**
     * @param {any} node
     * @param {string} name
     * @param {string[]} keys Under `css` in MDN's data.
     */
    function check(node, name, ...keys) {
      if (sourceCode.getAncestors(node).some((outer) => outer.type === "Atrule" && outer.name === "supports")) return;
      // The build adds the prefixes.
      reportMissing(context, node, name, browsersWithout(findFeature("css", ...keys), { prefixed: true }));
    }

    return {
      Atrule: (node) => check(node, `@${node.name}`, "at-rules", node.name),
      Feature: (node) => check(node, `(${node.name})`, "at-rules", "media", node.name),
      PseudoClassSelector: (node) => check(node, `:${node.name}`, "selectors", node.name),
      PseudoElementSelector: (node) => check(node, `::${node.name}`, "selectors", node.name),
      Nth: (node) => node.selector && check(node, ":nth-child(of)", "selectors", "nth-child", "of_syntax"),
      Declaration(node) {
        const { property, value } = node;
        check(node, property, "properties", property);
        if (value.type !== "Value" || browsersWithout(findFeature("css", "properties", property)).length > 0) return;
        for (const word of value.children) {
          if (word.type === "Identifier") check(word, `${property}: ${word.name}`, "properties", property, word.name);
        }
      },
      Function(node) {
        for (const kind of FUNCTION_KINDS) check(node, `${node.name}()`, "types", ...kind, node.name);
      },
      Dimension(node) {
        const [, family = node.unit] = UNIT_FAMILIES.find(([units]) => units.test(node.unit)) ?? [];
        check(node, node.unit, "types", "length", family);
      },
    };
  },
};
