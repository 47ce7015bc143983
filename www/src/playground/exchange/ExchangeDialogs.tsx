import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { useSession } from "../../player/model/session.ts";
import { isTyping } from "../../ui/keys.ts";
import { toastFailure } from "../../ui/toast.ts";
import { DestinationDialog } from "./DestinationDialog.tsx";
import { dialog } from "./dialogs.ts";
import "./exchange.css";
import { ExportDialog } from "./ExportDialog.tsx";
import { ImportDialog } from "./ImportDialog.tsx";
import { openFile, openPasted } from "./open.ts";
import { StarterDialog } from "./StarterDialog.tsx";

/** Shows whichever dialog is open, and takes a paste that nothing else on the page wanted. */
export function ExchangeDialogs(): JSX.Element | null {
  const session = useSession();
  useEffect(() => {
    function onPaste(event: ClipboardEvent): void {
      if (event.defaultPrevented || isTyping(event) || document.querySelector("dialog[open]")) return;
      const text = event.clipboardData?.getData("text/plain");
      const file = event.clipboardData?.files[0];
      // A spreadsheet offers its cells both as text and as a picture; a file manager offers a file and its name.
      const opening =
        file && !file.type.startsWith("image/") ? openFile(session, file) : text && openPasted(session, text);
      if (opening) opening.catch(toastFailure);
    }
    document.addEventListener("paste", onPaste);
    return () => document.removeEventListener("paste", onPaste);
  }, [session]);

  const open = dialog.value;
  if (open?.kind === "export") return <ExportDialog format={open.format} />;
  if (open?.kind === "starter") return <StarterDialog />;
  if (open?.kind === "import") return <ImportDialog key={open} {...open} />;
  return open && <DestinationDialog key={open} {...open} />;
}
