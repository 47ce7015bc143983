import "../ui/array-methods.ts";
import "../ui/base.css";
import { render } from "preact";
import wasm from "stateyard/world.wasm?url";
import { init } from "stateyard/world/slim";
import { explainIfUnsupported } from "../ui/support.ts";
import { t } from "../text/embed/index.ts";
import { chooseLanguage, language, setLanguage } from "../text/index.ts";
import { asTheme, chosenTheme } from "../ui/theme.ts";
import { obeyParent } from "./commands.ts";
import { Embed } from "./Embed.tsx";
import { readOptions } from "../player/handover/options.ts";
import { Player } from "./player.ts";
import { report } from "./reports.ts";
import { query, requestedOpening } from "./source.ts";

async function start(root: HTMLElement): Promise<Player> {
  const { options, mistakes } = readOptions(query);
  const player = new Player(options);
  chosenTheme.value = asTheme(options.theme);
  document.documentElement.dataset.theme = options.theme;
  // If a translation does not arrive, English will do.
  await setLanguage(chooseLanguage([options.lang, ...navigator.languages])).catch(reportError);
  document.documentElement.lang = language() === "zh" ? "zh-Hans" : language();

  if (explainIfUnsupported(root)) {
    report.error(root.textContent);
  } else {
    render(<Embed player={player} />, root);
    await requestedOpening(init(wasm))
      .then((opening) => player.open(opening))
      .catch((error: unknown) => (player.failure.value = report.error(error)));
    player.badOptions.value = mistakes.map(({ name, value, choices }) =>
      report.error(t.badOption(name, value, choices.join(", "))),
    );
  }
  report.ready();
  return player;
}

obeyParent(start(document.getElementById("app")!));
// A new hash is a new scene, but a browser does not load the page again for it.
addEventListener("hashchange", () => location.reload());
