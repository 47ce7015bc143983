import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Log } from "../editor/explain/Log.tsx";
import { Why } from "../editor/explain/Why.tsx";
import { Diagram } from "../editor/diagram/Diagram.tsx";
import { ParamSliders } from "../editor/fields/ParamSliders.tsx";
import { Table } from "../editor/table/Table.tsx";
import { t as copyText } from "../text/copy/index.ts";
import { t } from "../text/debugger/index.ts";
import { Button } from "../ui/Button.tsx";
import { CopyButton } from "../ui/CopyButton.tsx";
import { Contained, lazy } from "../ui/lazy.tsx";
import { Problem } from "../ui/Problem.tsx";
import { StateChip } from "../editor/fields/StateChip.tsx";
import { Tabs } from "../ui/Tabs.tsx";
import { UndoButtons } from "../ui/UndoButtons.tsx";
import { AgentPicker } from "./AgentPicker.tsx";
import type { Inspection } from "./inspection.ts";

const States = lazy(async () => (await import("../editor/states/States.tsx")).States);

const TABS = ["table", "states", "why", "log"] as const;

interface InspectorProps {
  inspection: Inspection;
  /** Given when it floats over the page. */
  onClose?: () => void;
}

export function Inspector({ inspection, onClose }: InspectorProps): JSX.Element {
  const [isOpen, setOpen] = useState(true);
  const { machine, crowd } = inspection;
  const isLive = !inspection.isDisposed.value;
  const leaves = machine.leaves.value.filter((name) => machine.active.value.has(name));
  return (
    <section class={isOpen ? "inspector open" : "inspector"} aria-label={t.inspector}>
      <header class="toolbar">
        <strong>{machine.good.value.name ?? "Stateyard"}</strong>
        <span class="inspector-states">
          {leaves.map((name) => (
            <StateChip key={name} name={name} live />
          ))}
        </span>
        {isOpen && isLive && crowd && <AgentPicker inspection={inspection} crowd={crowd} />}
        {onClose && (
          <>
            <Button
              kind="quiet"
              icon={isOpen ? "minus" : "plus"}
              label={isOpen ? t.collapse : t.expand}
              onClick={() => setOpen(!isOpen)}
            />
            <Button kind="quiet" icon="close" label={t.close} onClick={onClose} />
          </>
        )}
      </header>
      {isOpen && (isLive ? <Views inspection={inspection} /> : <p class="empty">{t.disposed}</p>)}
    </section>
  );
}

function Views({ inspection }: { inspection: Inspection }): JSX.Element {
  const [tab, setTab] = useState<(typeof TABS)[number]>("table");
  const { document } = inspection;
  const failure = inspection.failure.value;
  useSignalEffect(() => {
    if (inspection.machine.sought.value) setTab("table");
  });
  return (
    <>
      <div class={inspection.machine.isIntricate.value ? "inspector-diagram tall" : "inspector-diagram"}>
        <Contained>
          <Diagram whole />
        </Contained>
      </div>
      <div class="toolbar inspector-bar">
        <Tabs label={t.views} tabs={TABS.map((id) => ({ id, name: t[id] }))} current={tab} onChange={setTab} />
        <span class="spacer" />
        <UndoButtons history={document} />
        <CopyButton kind="quiet" text={() => JSON.stringify(document.good.peek(), null, 2)}>
          {copyText.copyJson}
        </CopyButton>
      </div>
      {failure && <Problem diagnostic={failure} />}
      <div class="inspector-panel" role="tabpanel" aria-label={t[tab]}>
        <Contained key={tab}>
          {tab === "table" && <Table />}
          {tab === "states" && <States />}
          {tab === "why" && <Why probe={inspection} />}
          {tab === "log" && <Log probe={inspection} />}
        </Contained>
      </div>
      <Sliders inspection={inspection} />
    </>
  );
}

function Sliders({ inspection }: { inspection: Inspection }): JSX.Element {
  void inspection.revision.value;
  return (
    <div class="sliders">
      <ParamSliders
        liveValue={(name) => inspection.param(name)}
        onDrag={(name, value) => inspection.tryParam(name, value)}
        onSet={(name, value) => inspection.setParam(name, value)}
      />
    </div>
  );
}
