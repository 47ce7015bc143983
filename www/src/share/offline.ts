import { download, fileName } from "../drafts/download.ts";
import type { Packed } from "../embed/source.ts";
import { scriptSafe, titleOf } from "./snippets.ts";

/** Saves one HTML file that runs the scene with no network. `query` holds the embed's options. */
export async function downloadAsHtml(text: string, query: string): Promise<void> {
  const response = await fetch("offline.html");
  if (!response.ok) throw new Error(`offline.html: HTTP ${response.status}`);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const packed: Packed = { format: 1, text, query, playground: new URL("index.html", location.href).href };
  page.getElementById("packed")!.textContent = scriptSafe(JSON.stringify(packed));
  const html = `<!doctype html>\n${page.documentElement.outerHTML}`;
  download(fileName(titleOf(text), "html"), new Blob([html], { type: "text/html" }));
}
