// An ESLint rule against APIs, elements and attributes that a supported browser lacks. TypeScript tells it whose a
// method is. Syntax is not checked, since the build rewrites what is too new.
import ts from "typescript";
import { browsersWithout, findFeature, reportMissing, RULE_META } from "./browsers.mjs";

/** @type {import("eslint").Rule.RuleModule} */
export const scriptRule = {
  meta: RULE_META,
  create(context) {
    /** @type {{ program: ts.Program, getTypeAtLocation(node: unknown): ts.Type }} */
    const { program, getTypeAtLocation } = context.sourceCode.parserServices;

    /** @type {(node: unknown, name: string, feature: import("./browsers.mjs").Feature | undefined) => void} */
    const check = (node, name, feature) => reportMissing(context, node, name, browsersWithout(feature));

    /**
     * Checks a global or a member, and the options that it is called with.
     * @param {any} node
     * @param {string} name
     * @param {import("./browsers.mjs").Feature | undefined} feature
     */
    function checkUse(node, name, feature) {
      if (isGuarded(node)) return;
      check(node, name, feature);
      if (node.parent.callee !== node) return;
      const callable = node.parent.type === "NewExpression" ? feature?.[name] : feature;
      for (const { key } of node.parent.arguments.flatMap((/** @type {any} */ given) => given.properties ?? [])) {
        if (key) check(key, `${name}({ ${key.name} })`, callable?.[`options_${key.name}_parameter`]);
      }
      const [first] = node.parent.arguments;
      if (name === "addEventListener") check(first, `${first.value} event`, findEvent(String(first.value)));
      if (/^(closest|matches|querySelector(All)?)$/.test(name)) {
        for (const [, pseudo = ""] of context.sourceCode.getText(first).matchAll(/:([a-z-]+)/g)) {
          check(first, `:${pseudo}`, findFeature("css", "selectors", pseudo));
        }
      }
    }

    return {
      Program(node) {
        const scope = context.sourceCode.getScope(node);
        for (const reference of [...scope.through, ...scope.variables.flatMap(({ references }) => references)]) {
          const { identifier } = reference;
          if (Reflect.get(reference, "isValueReference")) {
            checkUse(identifier, identifier.name, findGlobal(identifier.name));
          }
        }
      },
      MemberExpression(node) {
        if (node.computed || node.property.type !== "Identifier") return;
        const { name } = node.property;
        const type = getTypeAtLocation(node.object);
        // So that to allow an array's method is not to allow a typed array's.
        const owner = lineage(type.getNonNullableType()).includes("TypedArray") ? "TypedArray." : "";
        checkUse(node, owner + name, findMember(program, type, name));
      },
      /** @param {any} node */
      JSXOpeningElement({ name: { name: tag }, attributes, ...node }) {
        if (!/^[a-z]+$/.test(tag ?? "")) return;
        check(node, `<${tag}>`, findFeature("html", "elements", tag));
        for (const attribute of attributes) {
          const name = String(attribute.name?.name).toLowerCase();
          const feature = findFeature("html", "elements", tag, name) ?? findFeature("html", "global_attributes", name);
          if (name.startsWith("on")) check(attribute, `${name.slice(2)} event`, findEvent(name.slice(2)));
          else check(attribute, name, feature);
        }
      },
    };
  },
};

/**
 * Whether the code allows for the thing being absent: `a.thing?.()`, `typeof thing`, or a `declare`, which never runs.
 * @param {any} node
 */
function isGuarded(node) {
  const { optional, object, callee, operator, declare } = node.parent;
  return (
    declare || operator === "typeof" || (optional && node.type === "MemberExpression" && (object ?? callee) === node)
  );
}

/** @param {string} name */
function findGlobal(name) {
  return findFeature("javascript", "builtins", name) ?? findFeature("api", name) ?? findFeature("api", "Window", name);
}

/** @param {string} type */
function findEvent(type) {
  const owners = ["Element", "HTMLElement", "Window", "Document"];
  return owners.map((owner) => findFeature("api", owner, `${type}_event`)).find(Boolean);
}

/**
 * @param {ts.Program} program
 * @param {ts.Type} objectType
 * @param {string} name
 */
function findMember(program, objectType, name) {
  const type = program.getTypeChecker().getApparentType(objectType.getNonNullableType());
  // A computer with no touch screen lacks these, and never meets one.
  if (/^Touch/.test(type.getSymbol()?.name ?? "")) return;
  const declarations = type.getProperty(name)?.declarations ?? [];
  for (const { parent } of declarations.filter((each) => program.isSourceFileDefaultLibrary(each.getSourceFile()))) {
    if (ts.isSourceFile(parent)) return findGlobal(name);
    // A static member is declared as `declare var URL: { canParse… }`, or in a namespace such as `CSS`.
    const isStatic = !ts.isInterfaceDeclaration(parent);
    const declaredIn = ts.getNameOfDeclaration(/** @type {ts.Declaration} */ (isStatic ? parent.parent : parent));
    // MDN lists a mixin's members under the interfaces that take it in.
    for (const owner of [declaredIn?.getText() ?? "", ...lineage(type)]) {
      const members = findGlobal(owner.replace(/^Readonly|\B(Constructor|Object)$/g, ""));
      const feature = (isStatic && members?.[`${name}_static`]) || members?.[name];
      if (feature) return feature;
    }
  }
}

/**
 * The names of a type and of all that it extends.
 * @param {ts.Type} type
 * @returns {string[]}
 */
function lineage(type) {
  const parts = type.isUnionOrIntersection() ? type.types : (type.getBaseTypes() ?? []);
  const name = type.getSymbol()?.name ?? "";
  return [/^(Int|Uint|Float|Big)\w+Array$/.test(name) ? "TypedArray" : name, ...parts.flatMap(lineage)];
}
