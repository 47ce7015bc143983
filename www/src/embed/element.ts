// `<stateyard-embed>`: the site's embed.js, a plain script that runs in other people's pages.
import { encodeHash } from "../player/handover/codec.ts";
import type { EmbedCommand, EmbedMessage, StateyardEmbedElement } from "stateyard/embed";

const OPTIONS = ["example", "src", "panels", "edit", "theme", "lang", "autoplay"];

const STYLE = `
:host { display: block; overflow: hidden; border: 1px solid #8884; border-radius: 10px }
:host([hidden]) { display: none }
iframe { display: block; width: 100%; height: 560px; border: 0 }`;

// A script that is loaded as a module has no `currentScript`.
const script = document.currentScript ?? document.querySelector('script[src$="embed.js"]');
const embedPage = new URL("embed.html", (script as HTMLScriptElement).src);

class StateyardEmbed extends HTMLElement implements StateyardEmbedElement {
  static observedAttributes = [...OPTIONS, "sandbox"];

  readonly #shadow = this.attachShadow({ mode: "open" });
  #frame: HTMLIFrameElement | undefined;
  /** Commands for a frame that is not ready yet. */
  #waiting: EmbedCommand[] | undefined = [];
  #loads = 0;

  constructor() {
    super();
    // Unlike a <style>, this is allowed under a strict Content Security Policy.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    this.#shadow.adoptedStyleSheets = [sheet];
  }

  connectedCallback(): void {
    addEventListener("message", this);
    void this.#load();
  }

  disconnectedCallback(): void {
    removeEventListener("message", this);
    this.#frame?.remove();
  }

  attributeChangedCallback(_name: string, before: string | null, after: string | null): void {
    if (this.isConnected && before !== after) void this.#load();
  }

  post(command: EmbedCommand): void {
    if (this.#waiting) this.#waiting.push(command);
    // A sandboxed frame has no origin to name.
    else this.#frame?.contentWindow?.postMessage(command, "*");
  }

  handleEvent({ source, data }: MessageEvent<EmbedMessage>): void {
    if (!source || source !== this.#frame?.contentWindow) return;
    if (data.stateyard === "height") this.#frame.style.height = `${data.height}px`;
    if (data.stateyard === "ready") {
      const commands = this.#waiting ?? [];
      this.#waiting = undefined;
      for (const command of commands) this.post(command);
    }
    this.dispatchEvent(new CustomEvent("stateyard", { detail: data, bubbles: true }));
  }

  async #load(): Promise<void> {
    const load = ++this.#loads;
    this.#waiting ??= [];
    // While the page is being parsed, a scene inside this element may not have arrived.
    if (document.readyState === "loading") {
      await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
    }
    const address = await this.#address();
    if (load !== this.#loads) return;

    const frame = document.createElement("iframe");
    const sandbox = this.getAttribute("sandbox");
    if (sandbox !== null) frame.setAttribute("sandbox", sandbox);
    this.#frame = Object.assign(frame, { title: this.title || "Stateyard", loading: "lazy", src: address });
    this.#shadow.replaceChildren(frame);
  }

  async #address(): Promise<string> {
    const url = new URL(embedPage);
    for (const name of OPTIONS) {
      const value = this.getAttribute(name);
      if (value) url.searchParams.set(name, name === "src" ? new URL(value, document.baseURI).href : value);
    }
    const text = this.querySelector("script:not([data-last-good])")?.textContent;
    const good = this.querySelector("script[data-last-good]")?.textContent;
    if (text) url.hash = await encodeHash({ text, good });
    return url.href;
  }
}

if (!customElements.get("stateyard-embed")) customElements.define("stateyard-embed", StateyardEmbed);
