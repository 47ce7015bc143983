import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { blankScene } from "../../player/model/blank.ts";
import { useSession } from "../../player/model/session.ts";
import { t } from "../../text/app/index.ts";
import { language, LANGUAGES, type Language } from "../../text/index.ts";
import { Button } from "../../ui/Button.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { Menu, MenuItem } from "../../ui/Menu.tsx";
import { theme } from "../../ui/theme.ts";
import { UndoButtons } from "../../ui/UndoButtons.tsx";
import { FileMenu } from "./FileMenu.tsx";
import { Gallery } from "./Gallery.tsx";
import logo from "./logo.svg";
import { EmbedDialog, ShareDialog } from "./panels.ts";
import { pickLanguage, pickTheme } from "./preferences.ts";
import { editorTab } from "./Workbench.tsx";

export function Header(): JSX.Element {
  const session = useSession();
  const { document } = session;
  const [dialog, setDialog] = useState<"gallery" | "share" | "embed" | null>(null);
  const close = (): void => setDialog(null);

  function startNew(): void {
    session.open({ scene: blankScene(), origin: { kind: "new" } });
    session.simulation.play();
    editorTab.value = "table";
  }

  return (
    <header class="masthead">
      <h1>
        <img src={logo} alt="" width="22" height="22" />
        <span class="brand">Stateyard</span> <span class="scene-title">{document.good.value.title ?? t.untitled}</span>
      </h1>
      <div class="toolbar scenes">
        <Button kind="quiet" icon="grid" onClick={() => setDialog("gallery")}>
          {t.examples}
        </Button>
        <Button kind="quiet" icon="plus" onClick={startNew}>
          {t.new}
        </Button>
        <FileMenu />
      </div>
      <div class="toolbar history">
        <UndoButtons history={document} />
      </div>
      <div class="toolbar outward">
        <a class="button quiet" href="./docs/index.html" target="_blank">
          <Icon name="book" />
          <span class="wide-only">{t.docs}</span>
        </a>
        <Button kind="quiet" icon="code" onClick={() => setDialog("embed")}>
          <span class="wide-only">{t.embed}</span>
        </Button>
        <Button kind="primary" icon="link" onClick={() => setDialog("share")}>
          <span class="wide-only">{t.share}</span>
        </Button>
      </div>
      <Preferences />
      {dialog === "gallery" && <Gallery onClose={close} />}
      {dialog === "share" && <ShareDialog onClose={close} />}
      {dialog === "embed" && <EmbedDialog onClose={close} />}
    </header>
  );
}

function Preferences(): JSX.Element {
  return (
    <Menu icon="globe" label={t.preferences} class="preferences">
      {Object.entries(LANGUAGES).map(([id, name]) => (
        <MenuItem key={id} checked={language() === id} onSelect={() => pickLanguage(id as Language)}>
          <span lang={id}>{name}</span>
        </MenuItem>
      ))}
      <hr />
      <MenuItem checked={theme.value === "dark"} onSelect={() => pickTheme(theme.value === "dark" ? "light" : "dark")}>
        {t.dark}
      </MenuItem>
    </Menu>
  );
}
