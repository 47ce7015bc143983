import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useSession } from "../player/model/session.ts";
import { SessionProvider } from "../player/model/SessionProvider.tsx";
import { Census } from "../player/stage/Census.tsx";
import { Controls } from "../player/stage/Controls.tsx";
import { MachinePicker } from "../player/stage/MachinePicker.tsx";
import { Sliders } from "../player/stage/Sliders.tsx";
import { Stage } from "../player/stage/Stage.tsx";
import { Transport } from "../player/stage/Transport.tsx";
import { t } from "../text/embed/index.ts";
import { t as common } from "../text/ui/index.ts";
import { Button } from "../ui/Button.tsx";
import { lazy } from "../ui/lazy.tsx";
import { watchHeight } from "./height.ts";
import { OpenInPlayground } from "./OpenInPlayground.tsx";
import type { Panel } from "../player/handover/options.ts";
import type { Player } from "./player.ts";
import { report } from "./reports.ts";
import { offline, query } from "./source.ts";
import "./embed.css";

const Table = lazy(async () => (await import("../editor/table/Table.tsx")).Table);
const Diagram = lazy(async () => (await import("../editor/diagram/Diagram.tsx")).Diagram);
const Lesson = lazy(async () => (await import("../player/stage/Lesson.tsx")).Lesson);
const Timeline = lazy(async () => (await import("../player/debugger/TimelinePanel.tsx")).TimelinePanel);
const RewindBar = lazy(async () => (await import("../player/debugger/RewindBar.tsx")).RewindBar);
const Whereabouts = lazy(async () => (await import("../player/debugger/Whereabouts.tsx")).Whereabouts);
const Mistakes = lazy(async () => (await import("./Mistakes.tsx")).Mistakes);
const KeepEdits = lazy(async () => (await import("./KeepEdits.tsx")).KeepEdits);

export function Embed({ player }: { player: Player }): JSX.Element {
  const root = useRef<HTMLElement>(null);
  const session = player.session.value;
  const failure = player.failure.value;
  const isLoading = !session && failure === undefined;
  // The height of the word "Loading" would only make the article jump twice.
  useLayoutEffect(() => (isLoading ? undefined : watchHeight(root.current!, report.height)), [isLoading]);
  return (
    <main ref={root} class="embed">
      {isLoading && (
        <p class="empty embed-loading" role="status">
          {t.loading}
        </p>
      )}
      {failure !== undefined && (
        <div class="callout error" role="alert">
          <span class="callout-text">{failure}</span>
          {query.has("src") && <Button onClick={() => location.reload()}>{common.retry}</Button>}
        </div>
      )}
      {player.badOptions.value.map((problem) => (
        <p key={problem} class="callout error" role="alert">
          {problem}
        </p>
      ))}
      {session && (
        <SessionProvider session={session}>
          <Panels player={player} />
        </SessionProvider>
      )}
    </main>
  );
}

function Panels({ player }: { player: Player }): JSX.Element {
  const { panels, edit } = player.options;
  const { document: edited, machine, machineNames } = useSession();
  const hasRules = panels.includes("table") || panels.includes("diagram");
  const { title, lesson } = edited.good.value;
  // The canvas is drawn before any other panel's code is asked for.
  const [drawn, setDrawn] = useState(false);
  useEffect(() => setDrawn(true), []);
  useEffect(() => void (document.title = title ? `${title} · Stateyard` : "Stateyard"), [title]);

  const panel = (name: Panel, content: ComponentChildren, extra = ""): ComponentChildren =>
    panels.includes(name) && (
      <section class={`embed-${name} ${extra}`} aria-label={t[name]}>
        {(drawn || name === "canvas") && content}
      </section>
    );

  return (
    <>
      <div class={hasRules && panels.includes("canvas") ? "embed-columns paired" : "embed-columns"}>
        <div class="embed-column">
          {panel("canvas", <Stage polite>{drawn && panels.includes("timeline") && <Whereabouts />}</Stage>)}
          <div class="embed-bar">
            <div class="toolbar">
              <Transport />
              <Controls />
              <span class="spacer" />
              {edit !== "none" && player.isEdited && (
                <Button kind="quiet" icon="undo" label={t.revert} onClick={() => player.revert()} />
              )}
              <OpenInPlayground options={player.options} />
            </div>
            <Census />
            {edit !== "none" && <Sliders />}
          </div>
        </div>
        {hasRules && (
          <div class="embed-column embed-rules">
            {machineNames.value.length > 1 && <MachinePicker label={t.machines} />}
            {panel("diagram", <Diagram polite />, machine.isIntricate.value ? "tall" : "")}
            {panel("table", <ShownTable />)}
          </div>
        )}
      </div>
      {panel(
        "timeline",
        <>
          <div class="toolbar">
            <RewindBar />
          </div>
          {!panels.includes("canvas") && <Whereabouts />}
          <Timeline />
        </>,
      )}
      {lesson && panel("lesson", <Lesson />)}
      <div class="embed-notices">
        {edited.errors.value.length > 0 && <Mistakes />}
        {offline && player.isEdited && <KeepEdits {...offline} />}
      </div>
    </>
  );
}

/** Keyed, so that a field that is open never carries over to another machine. */
function ShownTable(): JSX.Element {
  return <Table key={useSession().machineName.value} />;
}
