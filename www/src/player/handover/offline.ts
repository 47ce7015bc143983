import { download, fileName } from "../../ui/download.ts";
import type { Parcel } from "./parcel.ts";
import { scriptSafe, titleOf } from "./snippets.ts";

/** What an offline file carries in place of an address. Only the script in the same file reads it. */
export interface Packed extends Parcel {
  /** The embed's options. */
  query: string;
  playground: string;
}

/** Saves one HTML file that runs the scene with no network. */
export async function downloadAsHtml(parcel: Parcel, query: string): Promise<void> {
  const response = await fetch("offline.html");
  if (!response.ok) throw new Error(`offline.html: HTTP ${response.status}`);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  downloadPacked(page, { ...parcel, query, playground: new URL("index.html", location.href).href });
}

/** `page` is the site's offline.html, as it is before its script runs. */
export function downloadPacked(page: Document, packed: Packed): void {
  page.getElementById("packed")!.textContent = scriptSafe(JSON.stringify({ format: 2, ...packed }));
  const html = `<!doctype html>\n${page.documentElement.outerHTML}`;
  download(fileName(titleOf(packed.text), "html"), new Blob([html], { type: "text/html" }));
}
