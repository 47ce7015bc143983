// Two tabs on one storage, doing things at random. Each edit adds a variable with a name of its own: its mark.
import { readFileSync } from "node:fs";
import { init } from "stateyard/world/slim";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { archiveOf, readArchive, restoreDrafts } from "../../../www/src/playground/drafts/archive.ts";
import { openingOf, parseEntry } from "../../../www/src/playground/drafts/format.ts";
import { Keeper } from "../../../www/src/playground/drafts/keeper.ts";
import { Shelf } from "../../../www/src/playground/drafts/shelf.ts";
import { importInto } from "../../../www/src/playground/exchange/destinations.ts";
import { readWaiting, typeText } from "../../../www/src/playground/json/waiting.ts";
import { setIn } from "../../../www/src/editor/model/path.ts";
import { Session } from "../../../www/src/player/model/session.ts";
import { seeded } from "../../bench/harness.mjs";

beforeAll(async () => {
  await init(readFileSync(new URL("../../../pkg/wasm/world.wasm", import.meta.url)));
  vi.useFakeTimers();
  vi.stubGlobal("requestAnimationFrame", () => 1);
  vi.stubGlobal("cancelAnimationFrame", () => {});
});
afterAll(() => vi.useRealTimers().unstubAllGlobals());

const EXAMPLE = { format: 1, machines: { m: { vars: {}, states: ["A"] } }, groups: [{ name: "g", machine: "m" }] };
const ORIGINAL = { scene: EXAMPLE, origin: { kind: "example", id: "turret" } };

const marksIn = (text) => [...new Set(text.match(/mark\d+/g))].sort();
const withMark = (scene, mark) => setIn(scene, ["machines", "m", "vars", mark], 1);

/** Its own keys are its entries, as in a browser. */
class FakeStorage {
  #isFull = false;
  toggleFull() {
    this.#isFull = !this.#isFull;
  }
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, text) {
    if (this.#isFull) throw new DOMException("", "QuotaExceededError");
    this[key] = text;
  }
  removeItem(key) {
    delete this[key];
  }
}

function openTab(storage, id) {
  const shelf = new Shelf(() => storage);
  const entry = id && shelf.read(id);
  const session = new Session(entry ? openingOf(parseEntry(entry)) : ORIGINAL);
  return { shelf, session, document: session.document, keeper: new Keeper(session, shelf), listed: [] };
}

const marksOnShow = ({ document }) => marksIn(JSON.stringify(document.value.peek()) + document.waiting.peek()?.text);

/** The marks of each stored draft, as they would open. */
const storedMarks = (storage) =>
  Object.values(storage).map((text) => marksIn(JSON.stringify(JSON.parse(text).scene) + JSON.parse(text).json));

function play(seed, seen) {
  const random = seeded(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const storage = new FakeStorage();
  const tabs = [openTab(storage), openTab(storage)];
  const files = [];
  let made = 0;
  /** Each version that a tab has called saved, as its marks. */
  let promised = [];
  const withdrawn = new Set();
  const holds = (draft, marks) => marks.every((mark) => withdrawn.has(mark) || draft.includes(mark));

  /** What the user takes out on purpose is no longer owed. */
  function deliberately(tab, act) {
    const before = marksOnShow(tab);
    act();
    for (const mark of before) if (!marksOnShow(tab).includes(mark)) withdrawn.add(mark);
  }

  const moves = {
    edit: ({ document }) => document.edit((scene) => withMark(scene, `mark${made++}`)),
    editAgain: (tab) => moves.edit(tab),
    undo: (tab) => deliberately(tab, () => tab.document.undo()),
    breakJson({ document }) {
      const text = document.waiting.peek()?.text.slice(1) ?? JSON.stringify(document.value.peek());
      typeText(document, `,${JSON.stringify(withMark(JSON.parse(text), `mark${made++}`))}`);
    },
    mendJson({ document }) {
      const waiting = document.waiting.peek();
      if (!waiting) return;
      const { scene } = readWaiting({ ...waiting, text: waiting.text.slice(1) }, document.value.peek());
      const typed = marksIn(waiting.text).filter((mark) => !JSON.stringify(waiting.base).includes(`"${mark}"`));
      expect(marksIn(JSON.stringify(scene))).toEqual(marksIn(JSON.stringify([document.value.peek(), typed])));
      deliberately({ document }, () => {
        document.waiting.value = null;
        document.edit(() => scene);
      });
    },
    discardJson: (tab) => deliberately(tab, () => (tab.document.waiting.value = null)),
    backToExample: ({ session }) => session.open(ORIGINAL),
    list: (tab) => (tab.listed = tab.shelf.list()),
    // The list may be out of date by now.
    openListed: ({ session, listed }) => listed.length > 0 && session.open(openingOf(pick(listed))),
    openLatest: ({ session, shelf }) => shelf.list().length > 0 && session.open(openingOf(shelf.list()[0])),
    deleteListed({ shelf, listed }) {
      const entry = pick(listed);
      if (!entry) return;
      const { scene, json } = entry.draft;
      const deleted = marksIn(JSON.stringify(scene) + json);
      if (shelf.remove(entry)) promised = promised.filter((marks) => !holds(deleted, marks));
      else seen.add("stale delete");
    },
    saveFile: ({ document }) => files.push(JSON.stringify(document.withTyping())),
    openFile: ({ session }) =>
      files.length > 0 && session.open({ scene: JSON.parse(pick(files)), origin: { kind: "import" } }),
    importMachine: ({ session }) =>
      importInto(session, withMark(session.document.value.peek(), `mark${made++}`).machines.m, "m"),
    restoreAll: ({ shelf }) => expect(restoreDrafts(shelf, readArchive(archiveOf(shelf)))).toBe(0),
    keepThis: ({ keeper }) => keeper.save(),
    wait: () => vi.runOnlyPendingTimers(),
    fill: () => random() < 0.4 && storage.toggleFull(),
    reload(tab) {
      tab.keeper.flush();
      tab.session.simulation.dispose();
      Object.assign(tab, openTab(storage, tab.keeper.id.peek()));
    },
    look(tab) {
      tab.keeper.flush();
      tab.shelf.refresh();
      const state = tab.keeper.state.peek();
      seen.add(state).add(tab.keeper.forked.peek() && "forked");
      if (state !== "saved") return;
      expect(storedMarks(storage)).toContainEqual(marksOnShow(tab));
      promised.push(marksOnShow(tab));
    },
  };

  const story = [];
  for (let step = 0; step < 150; step++) {
    const [at, move] = [pick([0, 1]), random() < 0.25 ? "look" : pick(Object.keys(moves))];
    story.push(`${at}:${move}`);
    moves[move](tabs[at]);
    const stored = storedMarks(storage);
    const lost = promised.filter((marks) => ![[], ...stored].some((draft) => holds(draft, marks)));
    if (lost.length > 0) expect.fail(`Seed ${seed} lost ${lost[0]} after ${story.join(" ")}`);
  }
  vi.clearAllTimers();
  for (const { session } of tabs) session.simulation.dispose();
}

test("whatever a tab has called saved stays stored until it is deleted on purpose", () => {
  const seen = new Set();
  for (let seed = 1; seed <= 150; seed++) play(seed, seen);
  expect([...seen]).toEqual(expect.arrayContaining(["saved", "changed", "deleted", "full", "forked", "stale delete"]));
});
