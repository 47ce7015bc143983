import { lazy } from "../../ui/lazy.tsx";

// The first frame waits for none of these.

export const Diagram = lazy(async () => (await import("../../editor/diagram/Diagram.tsx")).Diagram);
export const Lesson = lazy(async () => (await import("../../player/stage/Lesson.tsx")).Lesson);
export const Matrix = lazy(async () => (await import("../../editor/table/matrix/Matrix.tsx")).Matrix);
export const States = lazy(async () => (await import("../../editor/states/States.tsx")).States);
export const ScenePanel = lazy(async () => (await import("../scene/ScenePanel.tsx")).ScenePanel);
export const SceneTools = lazy(async () => (await import("../scene/SceneTools.tsx")).SceneTools);
export const SceneToolbar = lazy(async () => (await import("../scene/SceneToolbar.tsx")).SceneToolbar);
export const JsonView = lazy(async () => (await import("../json/JsonView.tsx")).JsonView);
export const WhyPanel = lazy(async () => (await import("../../player/debugger/WhyPanel.tsx")).WhyPanel);
export const LogPanel = lazy(async () => (await import("../../player/debugger/LogPanel.tsx")).LogPanel);
export const TimelinePanel = lazy(async () => (await import("../../player/debugger/TimelinePanel.tsx")).TimelinePanel);
export const RewindBar = lazy(async () => (await import("../../player/debugger/RewindBar.tsx")).RewindBar);
export const Whereabouts = lazy(async () => (await import("../../player/debugger/Whereabouts.tsx")).Whereabouts);
export const ExchangeItems = lazy(async () => (await import("../exchange/ExchangeItems.tsx")).ExchangeItems);
export const ExchangeDialogs = lazy(async () => (await import("../exchange/ExchangeDialogs.tsx")).ExchangeDialogs);
export const ShareDialog = lazy(async () => (await import("../share/ShareDialog.tsx")).ShareDialog);
export const EmbedDialog = lazy(async () => (await import("../share/EmbedDialog.tsx")).EmbedDialog);
