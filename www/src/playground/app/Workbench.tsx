import { signal, useSignalEffect } from "@preact/signals";
import type { JSX, RefObject } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { dialog } from "../exchange/dialogs.ts";
import { WaitingNotice } from "../json/WaitingNotice.tsx";
import { summariseMistakes } from "../../player/model/last-good.ts";
import { formatPath, parsePath } from "../../editor/model/path.ts";
import { describePlace } from "../../editor/model/place.ts";
import { useSession } from "../../player/model/session.ts";
import { sectionOf, shownSection } from "../scene/sections.ts";
import { Following } from "../../player/stage/Census.tsx";
import { MachinePicker } from "../../player/stage/MachinePicker.tsx";
import { Table } from "../../editor/table/Table.tsx";
import { t } from "../../text/app/index.ts";
import { Button } from "../../ui/Button.tsx";
import { Contained } from "../../ui/lazy.tsx";
import { seekProblem } from "../../ui/Problem.tsx";
import { Tabs } from "../../ui/Tabs.tsx";
import { Diagram, JsonView, Matrix, ScenePanel, States } from "./panels.ts";
import { Splitter } from "./Splitter.tsx";

const EDITORS = { table: Table, matrix: Matrix, states: States, scene: ScenePanel, json: JsonView };
type EditorTab = keyof typeof EDITORS;

export const editorTab = signal<EditorTab>("table");

/** The diagram of the machine on show, and under it the ways to edit it. */
export function Workbench(): JSX.Element {
  const session = useSession();
  const [share, setShare] = useState(36);
  const [opening, setOpening] = useState(0);
  useEffect(() => session.opened.on(() => setOpening((count) => count + 1)), [session]);
  useSignalEffect(() => {
    if (session.machine.sought.value) editorTab.value = "table";
  });
  const panel = useRef<HTMLDivElement>(null);
  const tab = editorTab.value;
  const Editor = EDITORS[tab];
  return (
    <section class="card workbench" aria-label={t.machine} style={{ "--diagram-share": `${share}%` }}>
      <div class="card-bar machines">
        <MachinePicker label={t.machines} />
        <Following />
      </div>
      <div class={`diagram-box ${session.machine.isIntricate.value ? "tall" : ""}`}>
        <Diagram />
      </div>
      <Splitter label={t.diagramHeight} share={share} onChange={setShare} />
      <div class="card-bar">
        <Tabs
          label={t.editors}
          tabs={(Object.keys(EDITORS) as EditorTab[]).map((id) => ({ id, name: t.tabs[id] }))}
          current={tab}
          onChange={(id) => (editorTab.value = id)}
        />
        <Button kind="quiet" icon="code" class="use-in-game" onClick={() => (dialog.value = { kind: "starter" })}>
          {t.useInGame}
        </Button>
      </div>
      <div ref={panel} class="tab-panel" role="tabpanel" aria-label={t.tabs[tab]}>
        {/* Keyed, so that a field that is open never carries over to another scene or machine. */}
        <Contained key={[opening, tab, tab === "scene" || tab === "json" ? "" : session.machineName.value].join()}>
          <Editor />
        </Contained>
      </div>
      {tab !== "json" && (
        <WaitingNotice>
          <Button kind="quiet" onClick={() => (editorTab.value = "json")}>
            {t.showMistake}
          </Button>
        </WaitingNotice>
      )}
      <Mistakes panel={panel} />
    </section>
  );
}

/** Says that edits are being held back, and leads to the first reason. */
function Mistakes({ panel }: { panel: RefObject<HTMLElement | null> }): JSX.Element | null {
  const session = useSession();
  const [first] = session.document.errors.value;
  if (!first) return null;

  const [top, key, ...rest] = parsePath(first.path);
  const name = session.machineNames.value.find((name) => top === "machines" && name === key);
  const inside = name === undefined ? "" : formatPath(rest);
  const row = /^transitions\[(\d+)\]/.exec(inside)?.[1];
  const inStates = /^(states|enter|tick|initial|order)/.test(inside);

  const section = sectionOf(first.path);

  function show(): void {
    if (section) shownSection.value = section;
    if (name !== undefined && name !== session.machineName.peek()) session.showMachine(name);
    const { machine } = session;
    const state = machine.states
      .peek()
      .find((entry) => machine.diagnosticsOfState(entry).some(({ path }) => path === inside));
    machine.selection.value = row
      ? { kind: "row", row: Number(row) }
      : state
        ? { kind: "state", name: state.name }
        : null;
    editorTab.value = row ? "table" : inStates ? "states" : section ? "scene" : "json";
    if (editorTab.peek() === "json") panel.current!.scrollIntoView({ block: "nearest" });
    else seekProblem(first!);
  }

  return (
    <div class="callout mistakes" role="status">
      <span class="callout-text">
        {summariseMistakes(session.document)}{" "}
        {!row &&
          !inStates &&
          !section &&
          `${describePlace(session.document.value.value, first.path)}: ${first.message}. ${first.help ?? ""}`}
      </span>
      <Button kind="quiet" onClick={show}>
        {t.showMistake}
      </Button>
    </div>
  );
}
