import type { Plugin, Rolldown } from "vite";
import { forSupportedBrowsers } from "./scripts/compat/vite.mjs";
import { inRoot } from "./scripts/shell.mjs";

/** Starts the largest download with the page, and not only once a script has come and asked for it. */
const preloadWasm: Plugin = {
  name: "preload-wasm",
  apply: "build",
  transformIndexHtml(_html, { bundle = {} }) {
    const href = Object.keys(bundle).find((file) => /\/world-[\w-]+\.wasm$/.test(file));
    if (!href) return;
    return [{ tag: "link", attrs: { rel: "preload", as: "fetch", crossorigin: true, href }, injectTo: "head" }];
  },
};

/** scripts/site.mjs writes this script. */
const checkBrowser: Plugin = {
  name: "check-browser",
  apply: "build",
  transformIndexHtml: () => [{ tag: "script", attrs: { async: true, src: "browser-check.js" }, injectTo: "body" }],
};

/** Whether the page imports this module before it can start. */
function starts(page: string, id: string, graph: Rolldown.ChunkingContext): boolean {
  const importers = new Set([id]);
  for (const module of importers) graph.getModuleInfo(module)?.importers.forEach((other) => importers.add(other));
  return [...importers].some((module) => module.endsWith(`/www/${page}`));
}

const ONE_PAGE = /\/www\/(\w+\.html|src\/(embed|playground)\/)|\/debugger\/(attach|model\/background-replay)/;
const PLAYGROUND_WORDS = /\/text\/(app|drafts|json|playground)\b/;

/**
 * What the pages share and start with, as three files. Left alone it is forty, which compress worse and wait for each
 * other. The embed starts with the first, and fetches the others when it shows a table or a timeline.
 */
const sharedChunks = [
  { name: "start", page: "embed.html" },
  { name: "editor", page: "index.html", without: /\/(debugger|explain)\// },
  { name: "debugger", page: "index.html" },
].map(({ name, page, without }): Rolldown.CodeSplittingGroup => ({
  debugName: name,
  name(id, graph) {
    const isLeftOut = [ONE_PAGE, PLAYGROUND_WORDS, without].some((pattern) => pattern?.test(id));
    return !isLeftOut && starts(page, id, graph) ? name : null;
  },
}));

export default forSupportedBrowsers({
  root: inRoot("www"),
  // Relative addresses, so that the site works from any sub-path.
  base: "./",
  appType: "mpa",
  plugins: [preloadWasm, checkBrowser],
  server: { host: "127.0.0.1" },
  preview: { host: "127.0.0.1" },
  build: {
    modulePreload: { polyfill: false },
    license: { fileName: "third-party-licenses.md" },
    reportCompressedSize: false,
    rolldownOptions: {
      input: ["index.html", "embed.html"].map((page) => inRoot("www", page)),
      output: { codeSplitting: { groups: sharedChunks } },
    },
  },
});
