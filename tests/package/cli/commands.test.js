import { once } from "node:events";
import { mkdirSync, readFileSync } from "node:fs";
import { createServer, get } from "node:http";
import path from "node:path";
import { create_world, init } from "stateyard/world";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import manifest from "../../../package.json" with { type: "json" };
import { inRoot } from "../../../scripts/shell.mjs";
import { Cli, DOOR } from "./cli.js";

const cli = new Cli();
afterAll(() => cli.remove());

const guard = inRoot("www/examples/guard.json");
const door = cli.write("door.json", DOOR);
const misspelt = cli.write(
  "misspelt.json",
  '{\n  "states": ["Idle", "Chase"],\n  "transitions": [{ "from": "Idle", "to": "Chace" }]\n}',
);
const sheet = cli.write("door.csv", "from,on,to\nShut,push,Open\nOpen,pull,Shut\n");
const saved = (name) => readFileSync(path.join(cli.folder, name), "utf8");

test("--version, and --help with and without a command", () => {
  expect(cli.run(["--version"])).toEqual({ status: 0, stdout: `${manifest.version}\n`, stderr: "" });
  expect(cli.run(["--help"]).stdout).toMatch(/serve[^]*check[^]*run[^]*convert/);
  expect(cli.run(["run", "--help"]).stdout).toContain("--seconds");
});

test.each([
  [["chek"], 'no command "chek"'],
  [["check"], "at least one file"],
  [["check", door, "--jsno"], "--jsno"],
  [["run", door, "--seconds", "ten"], '--seconds takes a number from 0 to 10000000, not "ten"'],
  [["run", door, "--seed", "1.5"], "--seed takes a whole number"],
  [["run", door, "--send", "push@11"], "after the run has ended"],
  [["run", door, "--count", "5"], "like guards=100"],
  [["convert", door, "--to", "yaml"], "--to takes one of json, csv"],
  [["convert", door, "door.doc"], "does not tell the format"],
  [["convert", door, `./${door}`], "would replace"],
])("%j is a usage error", (args, message) => {
  expect(cli.run(args)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});

describe("check", () => {
  test("a folder is called a folder", () => {
    expect(cli.run(["check", "."])).toMatchObject({ status: 1, stdout: expect.stringContaining("it is a folder") });
  });

  test("passes clean files of any format", () => {
    expect(cli.run(["check", door, sheet])).toMatchObject({ status: 0, stdout: "2 files: 0 errors, 0 warnings\n" });
  });

  test("shows an error in its line, and goes on past a file that is missing", () => {
    const { status, stdout } = cli.run(["check", "absent.json", misspelt]);
    expect(status).toBe(1);
    expect(stdout).toContain("absent.json: it can't be read: no such file or directory");
    expect(stdout).toMatch(/misspelt\.json:3:\d+[^]*"to": "Chace"[^]*\^{5}[^]*Did you mean "Chase"/);
    expect(stdout).toContain("2 files: 2 errors, 0 warnings");
  });

  test("--json gives file, line and column", () => {
    const [finding, ...others] = JSON.parse(cli.run(["check", "--json", misspelt, door]).stdout);
    expect(others).toEqual([]);
    expect(finding).toMatchObject({ file: misspelt, line: 3, severity: "error", path: "transitions[0].to" });
    expect(
      saved(misspelt)
        .split("\n")[2]
        .slice(finding.column - 1),
    ).toMatch(/^"?Chace/);
  });

  test("expands a pattern that the shell has left alone, unless a file has that name", () => {
    mkdirSync(path.join(cli.folder, "machines/more"), { recursive: true });
    for (const name of ["b.json", "a.json", "[a].json", "more/c.json", "notes.txt"]) cli.write(`machines/${name}`, "{");
    const checked = (pattern) => JSON.parse(cli.run(["check", "--json", pattern]).stdout).map(({ file }) => file);
    expect(checked("machines/*.json")).toEqual(["machines/[a].json", "machines/a.json", "machines/b.json"]);
    expect(checked("machines/**/c.json")).toEqual(["machines/more/c.json"]);
    expect(checked("machines/[a].json")).toEqual(["machines/[a].json"]);
    expect(cli.run(["check", "machines/*.csv"])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("machines/*.csv: it can't be read: no such file"),
    });
  });

  test("agrees with run on a bare machine that uses a scene's actions", () => {
    const walker = (action) => cli.write("walker.json", { states: [{ name: "Walk", tick: action }] });
    expect(cli.run(["check", "--strict", walker("move_forward(3)")])).toEqual({
      status: 0,
      stdout: "1 file: 0 errors, 0 warnings\n",
      stderr: "",
    });
    expect(cli.run(["run", "walker.json"]).status).toBe(0);

    const checked = cli.run(["check", walker("move_forward(3); move_foward(3)")]);
    expect(checked.stdout).toMatch(/walker\.json:5:\d+[^]* states\[0\]\.tick[^]*move_forward[^]*1 error,/);
    const ran = cli.run(["run", "walker.json"]);
    expect([checked.status, ran.status]).toEqual([1, 1]);
    expect(checked.stdout).toContain(ran.stderr);
  });

  test("a bare machine may name a game's routes and groups, which run's scene lacks", () => {
    const scout = (more) => cli.write("scout.json", { states: [{ name: "A", tick: `face(nearest('post'))${more}` }] });
    expect(cli.run(["check", scout("; fase(self)")]).stdout).toContain("1 error,");
    expect(cli.run(["check", scout("")]).status).toBe(0);
    expect(cli.run(["run", scout("")])).toMatchObject({ status: 1, stderr: expect.stringContaining('"post"') });
  });

  test("a warning fails only --strict", () => {
    expect(cli.run(["check", guard])).toMatchObject({ status: 0, stdout: expect.stringContaining("flicker") });
    expect(cli.run(["check", "--strict", guard]).status).toBe(1);
  });

  test.each([
    ["a BOM and CRLF", `\ufeff${JSON.stringify(DOOR, null, 2).replaceAll("\n", "\r\n")}`, 0, "0 errors"],
    ["UTF-16", Buffer.from(`\ufeff${JSON.stringify(DOOR)}`, "utf16le"), 1, "UTF-8"],
    ["broken JSON", '{\n  "states": [,]\n}', 1, "-:2:"],
    ["too much", " ".repeat(16 * 2 ** 20 + 1), 1, "limit of 16 MB"],
  ])("reads %s from the standard input", (_, input, status, message) => {
    expect(cli.run(["check", "-"], input)).toMatchObject({ status, stdout: expect.stringContaining(message) });
  });
});

describe("run", () => {
  test("gives the hash and counts that the package gives", async () => {
    await init();
    const world = create_world(readFileSync(guard, "utf8"), { seed: 2 ** 40 + 7, counts: { guards: 20 } });
    world.step(300);
    const args = ["run", guard, "--seconds", "5", "--seed", String(2 ** 40 + 7), "--count", "guards=20"];
    const result = { time: 5, steps: 300, hash: world.hash(), counts: world.counts() };
    expect(JSON.parse(cli.run([...args, "--json"]).stdout)).toEqual(result);
    expect(cli.run(args).stdout).toContain(`After 5 s (300 steps), hash ${world.hash()}\nguards\n`);
  });

  test("traces a bare machine that is sent events, at the first and last moment too", () => {
    const { stdout } = cli.run(["run", door, "--seconds", "3", "--send", "push@3", "--send", "push", "--trace"]);
    const pushed = (time) => [
      `${time}  agents #0  row 1: Shut → Open on push`,
      `${time}  agents #0  emits creak {"volume":2}`,
    ];
    const lines = stdout.split("\n").map((line) => line.trim());
    expect(lines.slice(0, 5)).toEqual([...pushed("0.000"), "2.000  agents #0  row 2: Open → Shut", ...pushed("3.000")]);
    expect(lines.slice(-3)).toEqual(["0  Shut", "1  Open", ""]);
  });

  test("notes an event that nobody takes, and an agent that is not there", () => {
    const { stderr } = cli.run(["run", door, "--send", "psh@1.5", "--agent", "7"]);
    expect(stderr).toBe('note: no row took "psh" at 1.5 s.\nnote: there is no agent 7.\n');
  });

  test("--agent narrows the trace", () => {
    const { stdout } = cli.run(["run", guard, "--seconds", "60", "--agent", "1", "--json"]);
    const trace = stdout.trim().split("\n").slice(0, -1).map(JSON.parse);
    expect(new Set(trace.map(({ agent }) => agent))).toEqual(new Set([1]));
  });

  test("shows a mistake as check does, and names a group that is not there", () => {
    expect(cli.run(["run", misspelt])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("misspelt.json:3:"),
    });
    expect(cli.run(["run", guard, "--count", "gards=5"])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("gards"),
    });
  });

  test("a name can't drive the terminal", () => {
    const file = cli.write("escape.json", { states: ["\x1b[2J", "B"], transitions: [{ from: "\x1b[2J", to: "B" }] });
    const broken = cli.write("escape-broken.json", { states: ["A"], transitions: [{ from: "\x1b[2J", to: "A" }] });
    for (const args of [
      ["run", file, "--trace"],
      ["check", broken],
    ]) {
      const { stdout, stderr } = cli.run(args);
      expect(stdout + stderr).toContain("[2J");
      expect(stdout + stderr).not.toContain("\x1b");
    }
  });

  test("a long run tells its progress", async () => {
    const args = ["run", guard, "--seconds", "1000000", "--count", "guards=2000"];
    expect(await cli.start(args, /.*\n/, "stderr")).toMatch(/^\d+%: \d+ of 1000000 s simulated, about \d+ s to go/);
  });
});

describe("convert", () => {
  test.each(["out.csv", "out.tsv", "out.mmd", "out.md", "out.scxml", "out.xstate.json"])("%s converts back", (name) => {
    expect(cli.run(["convert", sheet, name]).status).toBe(0);
    expect(JSON.parse(cli.run(["convert", name]).stdout).transitions).toMatchObject([
      { from: "Shut", on: expect.stringMatching(/^push/), to: "Open" },
      { from: "Open", on: expect.stringMatching(/^pull/), to: "Shut" },
    ]);
  });

  test("fences a diagram in a Markdown file, and only there", () => {
    cli.run(["convert", door, "fenced.md"]);
    cli.run(["convert", door, "bare.mmd"]);
    expect(saved("fenced.md")).toBe("```mermaid\n" + saved("bare.mmd") + "```\n");
    expect(cli.run(["convert", "fenced.md"]).stdout).toBe(cli.run(["convert", "bare.mmd"]).stdout);
  });

  test("tells XState from our own JSON by the extension, and writes C#", () => {
    cli.run(["convert", sheet, "-o", "door.xstate.json"]);
    expect(JSON.parse(saved("door.xstate.json")).initial).toBe("Shut");
    expect(cli.run(["convert", "-", "--to", "csharp"], saved(door)).stdout).toContain("enum State");
  });

  test("picks a scene's machine, and lists on the standard error what is left behind", () => {
    const { status, stdout, stderr } = cli.run(["convert", guard, "--to", "csv", "--machine", "guard"]);
    expect([status, stdout, stderr]).toEqual([0, expect.stringContaining("Patrol"), expect.stringMatching(/^note: /)]);
  });

  test.each([["second.csv", "--to", "json"], ["second.csv"], ["second.mmd", "--to", "json"]])(
    "does not take %s, a second input, for the output",
    (name, ...options) => {
      cli.write(name, "mine");
      expect(cli.run(["convert", sheet, name, ...options])).toMatchObject({
        status: 2,
        stderr: expect.stringContaining(`--out ${name}`),
      });
      expect(saved(name)).toBe("mine");
      expect(cli.run(["convert", sheet, "--out", name, ...options]).status).toBe(0);
      expect(saved(name)).toContain("Shut");
    },
  );

  test.each([
    [sheet, "again.json"],
    [door, "again.xstate.json"],
    [door, "again.out", "--to", "csv"],
  ])("%s to %s can be run again", (...args) => {
    cli.write(args[1], "old");
    expect(cli.run(["convert", ...args]).status).toBe(0);
    expect(saved(args[1])).toContain("Shut");
  });

  test("leaves the output alone when it fails", () => {
    cli.write("kept.csv", "mine");
    expect(cli.run(["convert", misspelt, "kept.csv"])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("Chace"),
    });
    expect(saved("kept.csv")).toBe("mine");
  });
});

describe("serve", () => {
  const status = (url, options) =>
    new Promise((resolve) => get(url, options, (response) => resolve(response.destroy().statusCode)));

  test("serves the site on loopback, and nothing beside it or under another name", async () => {
    const url = await cli.serve(door);
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    expect((await fetch(`${url}embed.html`)).headers.get("Access-Control-Allow-Origin")).toBe("*");
    const stream = await fetch(`${url}served`);
    await stream.body.cancel();
    expect(stream.headers.get("Access-Control-Allow-Origin")).toBeNull();
    expect(await status(url, { path: "/../../package.json" })).toBe(404);
    expect(await status(`${url}served`, { headers: { Host: "elsewhere.example" } })).toBe(403);
  });

  test("does not leave its usual port unasked, where the drafts are", async () => {
    const blocker = createServer();
    onTestFinished(() => blocker.close());
    // If this fails, the port is taken already.
    await once(blocker.listen(4173, "127.0.0.1"), "listening").catch(() => {});
    const printed = await cli.start(["serve"], /port 4173.*\n/, "stderr");
    expect(printed).toMatch(/already in use.*--port; drafts/);
  });

  test("says that a port is taken, or a file missing", async () => {
    const { port } = new URL(await cli.serve());
    expect(cli.run(["serve", "--port", port])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("already in use"),
    });
    expect(cli.run(["serve", "absent.json"])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("no such file"),
    });
  });
});
