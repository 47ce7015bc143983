// Runs the docs' samples. A page's `js` blocks make one module, in which `value; // json` is an assertion.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { create_world, init } from "stateyard/world";
import { expect, test } from "vitest";

const root = new URL("../../../", import.meta.url);
const ASSERTION = /^(\S.*); \/\/ ([-\d"[{].*|true|false)$/gm;

function blocks(page, language) {
  const fences = readFileSync(new URL(page, root), "utf8").matchAll(/^```(\w+).*\n([^]*?)^```/gm);
  return [...fences].filter((fence) => fence[1] === language).map((fence) => fence[2]);
}

test.each(["README.md", "docs/your-game.md", "docs/tables.md", "docs/expressions.md", "docs/api.md", "docs/scenes.md"])(
  "%s",
  async (page) => {
    const source = blocks(page, "js").join("\n").replace(ASSERTION, "claims.push([$1, $2]);");
    const file = new URL(`target/samples/${page.replace("/", "-")}.mjs`, root);
    mkdirSync(new URL(".", file), { recursive: true });
    writeFileSync(file, `export const claims = [];\n${source}`);
    const { claims } = await import(file.href);
    expect(claims.length).toBeGreaterThan(0);
    for (const [found, claimed] of claims) expect(found).toEqual(claimed);

    await init();
    for (const json of blocks(page, "json")) expect(create_world(json).population).toBeGreaterThan(0);
  },
);

test("the guide shows the sample game's glue as it is, in under 30 lines", () => {
  const glue = readFileSync(new URL("www/sample/brain.ts", root), "utf8");
  expect(blocks("docs/your-game.md", "ts")).toEqual([glue]);
  expect(glue.trimEnd().split("\n").length).toBeLessThan(30);
});
