import type { ComponentChildren, ComponentType } from "preact";
import type { Opening, Session } from "../model/session.ts";
import { lazy } from "../ui/lazy.tsx";

const MODULES = import.meta.glob<Record<string, unknown>>([
  "../diagram/Diagram.tsx",
  "../scene/{ScenePanel,SceneTools}.tsx",
  "../json/JsonView.tsx",
  "../drafts/{FileMenu.tsx,drafts.ts}",
  "../debugger/{WhyPanel.tsx,LogPanel.tsx,TimelinePanel.tsx,RewindBar.tsx,attach.ts}",
  "../exchange/{ExchangeItems,ExchangeDialogs}.tsx",
  "../share/{ShareDialog,EmbedDialog}.tsx",
  "../states/States.tsx",
  "../table/Matrix.tsx",
]);

async function exported<T>(file: string, name: string): Promise<T | undefined> {
  return (await MODULES[`../${file}`]?.())?.[name] as T | undefined;
}

function panel<Props extends object = object>(file: string): ComponentType<Props> {
  return lazy(async () => (await exported<ComponentType<Props>>(`${file}.tsx`, file.split("/")[1]!)) ?? (() => null));
}

interface SharingProps {
  text: string;
  example?: string;
  onClose: () => void;
}

export const Diagram = panel("diagram/Diagram");
export const ScenePanel = panel("scene/ScenePanel");
export const SceneTools = panel("scene/SceneTools");
export const JsonView = panel("json/JsonView");
export const FileMenu = panel<{ children: ComponentChildren }>("drafts/FileMenu");
export const WhyPanel = panel("debugger/WhyPanel");
export const LogPanel = panel("debugger/LogPanel");
export const TimelinePanel = panel("debugger/TimelinePanel");
export const RewindBar = panel("debugger/RewindBar");
export const ExchangeItems = panel("exchange/ExchangeItems");
export const ExchangeDialogs = panel("exchange/ExchangeDialogs");
export const ShareDialog = panel<SharingProps>("share/ShareDialog");
export const EmbedDialog = panel<SharingProps>("share/EmbedDialog");
export const States = panel("states/States");
export const Matrix = panel("table/Matrix");

export async function restoreDraft(example: string | null): Promise<Opening | undefined> {
  return (await exported<typeof restoreDraft>("drafts/drafts.ts", "restoreDraft"))?.(example);
}

export async function keepDrafts(session: Session): Promise<void> {
  return (await exported<typeof keepDrafts>("drafts/drafts.ts", "keepDrafts"))?.(session);
}

export async function attachDebugger(session: Session): Promise<void> {
  return (await exported<typeof attachDebugger>("debugger/attach.ts", "attachDebugger"))?.(session);
}
