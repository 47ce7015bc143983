// Built as a script of its own, in old syntax. A browser that cannot parse the page's script would show a blank page.
import { explainIfUnsupported } from "./support.ts";

explainIfUnsupported(document.getElementById("app")!);
