import "../../ui/array-methods.ts";
import "../../ui/base.css";
import { render } from "preact";
import { init } from "stateyard/world/slim";
import wasm from "stateyard/world.wasm?url";
import { attachDebugger } from "../../player/debugger/attach.ts";
import { keepDrafts, KeeperContext } from "../drafts/tab.ts";
import { withWrapperRenewed } from "../../player/model/bare.ts";
import { Session } from "../../player/model/session.ts";
import { SessionProvider } from "../../player/model/SessionProvider.tsx";
import { explainIfUnsupported } from "../../ui/support.ts";
import { withColorsKept } from "../scene/colors.ts";
import { t } from "../../text/app/index.ts";
import { addressOpening, followAddress } from "./address.ts";
import { App } from "./App.tsx";
import { applyPreferences } from "./preferences.ts";

async function start(root: HTMLElement): Promise<void> {
  const loading = init(wasm);
  await applyPreferences();
  const [opening] = await Promise.all([addressOpening(), loading]);
  const session = new Session(opening);
  session.document.amend = (before, after, renames) =>
    withColorsKept(before, withWrapperRenewed(before, after), renames);
  attachDebugger(session);
  const keeper = keepDrafts(session);
  followAddress(session);
  render(
    <SessionProvider session={session}>
      <KeeperContext.Provider value={keeper}>
        <App />
      </KeeperContext.Provider>
    </SessionProvider>,
    root,
  );
}

const root = document.getElementById("app")!;
if (!explainIfUnsupported(root)) {
  start(root).catch((error: unknown) => {
    if (!root.hasChildNodes()) render(<p class="empty">{t.startFailed(String(error))}</p>, root);
    throw error;
  });
}
