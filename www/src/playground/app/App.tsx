import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { SaveNotice } from "../drafts/SaveState.tsx";
import { useSession } from "../../player/model/session.ts";
import { Sliders } from "../../player/stage/Sliders.tsx";
import { t } from "../../text/app/index.ts";
import { Tabs } from "../../ui/Tabs.tsx";
import { listenForUndoKeys } from "../../ui/undo-keys.ts";
import { Header } from "./Header.tsx";
import { ExchangeDialogs, Lesson, LogPanel, TimelinePanel, WhyPanel } from "./panels.ts";
import { Theatre } from "./Theatre.tsx";
import { Toasts } from "./Toasts.tsx";
import { Workbench } from "./Workbench.tsx";
import "./app.css";
// After the page's own styles, some of which it overrides.
import "./theatre.css";

export function App(): JSX.Element {
  const session = useSession();
  useEffect(() => listenForUndoKeys(document.documentElement, session.document), [session]);
  useSignalEffect(() => {
    const { title } = session.document.good.value;
    document.title = title ? `${title} · Stateyard` : "Stateyard";
  });
  return (
    <>
      <Header />
      <SaveNotice />
      <main class="layout">
        <Theatre />
        <Notebook />
        <Workbench />
      </main>
      <ExchangeDialogs />
      <Toasts />
    </>
  );
}

function LessonPage(): JSX.Element {
  const { lesson } = useSession().document.value.value;
  return (
    <div class="lesson-page">
      <Sliders />
      {lesson ? <Lesson /> : <GettingStarted />}
    </div>
  );
}

function GettingStarted(): JSX.Element {
  return (
    <div class="lesson muted">
      <p>{t.noLesson}</p>
      <ol>
        <li>
          {t.startWithRow} <code>distance(player) &lt; 40</code>
        </li>
        <li>
          {t.startWithState} <code>move_to(player, 15)</code>
        </li>
        <li>{t.startWithScene}</li>
      </ol>
    </div>
  );
}

const PAGES = { lesson: LessonPage, why: WhyPanel, log: LogPanel, timeline: TimelinePanel };

function Notebook(): JSX.Element {
  const [page, setPage] = useState<keyof typeof PAGES>("lesson");
  const Page = PAGES[page];
  const tabs = (Object.keys(PAGES) as (keyof typeof PAGES)[]).map((id) => ({ id, name: t.tabs[id] }));
  return (
    <section class="card notebook" aria-label={t.notebook}>
      <div class="card-bar">
        <Tabs label={t.notebook} tabs={tabs} current={page} onChange={setPage} />
      </div>
      <div class="tab-panel" role="tabpanel" aria-label={t.tabs[page]} tabIndex={0}>
        <Page />
      </div>
    </section>
  );
}
