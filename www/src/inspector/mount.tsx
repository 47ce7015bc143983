import "../ui/array-methods.ts";
import { render } from "preact";
import type { Crowd, Machine } from "stateyard/slim";
import { keepWarnings } from "../editor/model/warnings.ts";
import { MachineContext } from "../editor/model/machine.ts";
import { loadTools, loadToolsWith } from "../editor/model/tools.ts";
import { chooseLanguage, setLanguage } from "../text/index.ts";
import { listenForUndoKeys } from "../ui/undo-keys.ts";
import { shareInput } from "./input.ts";
import { Inspection } from "./inspection.ts";
import { Inspector } from "./Inspector.tsx";
import type { InspectOptions } from "./options.ts";

const STYLES = import.meta.glob<string>(["../ui/*.css", "!../ui/tokens.css", "../editor/*/*.css", "./inspector.css"], {
  query: "?inline",
  import: "default",
  eager: true,
});

// This entry has its wasm inside it. Fetching that as a data: URL would be refused under `default-src 'self'`.
loadToolsWith(async () => {
  const tools = await import("stateyard/tools");
  await tools.init();
  return tools;
});

interface Mounting extends InspectOptions {
  floats: boolean;
  close: () => void;
  closed: AbortSignal;
}

export async function mount(host: HTMLElement, target: Machine | Crowd, options: Mounting): Promise<void> {
  const { agent, language, theme, floats, close, closed } = options;
  const chosen = chooseLanguage([language, ...navigator.languages]);
  // The table reads and writes its cells with the tools, since a game's own wasm has no use for that.
  await Promise.all([setLanguage(chosen), loadTools()]);
  if (closed.aborted) return;

  const shadow = host.attachShadow({ mode: "open" });
  // A constructed sheet is allowed under any Content Security Policy. The base goes first, for the rest to build on.
  const sheet = new CSSStyleSheet();
  const isBase = (file: string): number => Number(file.endsWith("/base.css"));
  sheet.replaceSync(
    Object.entries(STYLES)
      .sort(([a], [b]) => isBase(b) - isBase(a))
      .map(([, css]) => css)
      .join("\n"),
  );
  shadow.adoptedStyleSheets = [sheet];
  const root = shadow.appendChild(document.createElement("div"));
  root.className = floats ? "inspector-root floats" : "inspector-root";
  root.lang = chosen;
  if (theme) root.dataset.theme = theme;

  const inspection = new Inspection(target, agent);
  const stops = [keepWarnings(inspection.document), listenForUndoKeys(root, inspection.document)];
  shareInput(shadow, root, closed);
  render(
    <MachineContext.Provider value={inspection.machine}>
      <Inspector inspection={inspection} onClose={floats ? close : undefined} />
    </MachineContext.Provider>,
    root,
  );
  closed.addEventListener("abort", () => {
    render(null, root);
    for (const stop of stops) stop();
    inspection.dispose();
  });
}
