import type { JSX } from "preact";
import { t as app } from "../../text/app/index.ts";
import { t } from "../../text/exchange/index.ts";
import { MenuItem } from "../../ui/Menu.tsx";
import { dialog, typedImport } from "./dialogs.ts";

const EXPORTS = ["csv", "mermaid", "scxml", "xstate", "csharp"] as const;

/** The File menu's items for other formats. */
export function ExchangeItems(): JSX.Element {
  return (
    <>
      <MenuItem icon="edit" onSelect={() => (dialog.value = { kind: "import", text: typedImport.peek() })}>
        {t.importText}
      </MenuItem>
      <hr />
      <MenuItem icon="code" onSelect={() => (dialog.value = { kind: "starter" })}>
        {app.useInGame}…
      </MenuItem>
      {EXPORTS.map((format) => (
        <MenuItem key={format} icon="download" onSelect={() => (dialog.value = { kind: "export", format })}>
          {t.exportAs[format]}
        </MenuItem>
      ))}
    </>
  );
}
