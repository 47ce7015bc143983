import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";
import { inRoot } from "../../../scripts/shell.mjs";

/**
 * A plain static host on a port of its own, and so with an origin of its own. `folder` is served under `prefix`, and
 * `pages` is a map from path to text, or to a function that answers the request, that a test may add to.
 */
export async function host({ folder = inRoot("www/dist"), prefix = "/", headers = {} } = {}) {
  const files = sirv(folder, { dev: true });
  const pages = new Map();
  const server = createServer((request, response) => {
    response.setHeaders(new Map(Object.entries(headers)));
    const page = pages.get(request.url);
    if (typeof page === "function") return page(response);
    if (page !== undefined) return response.setHeader("Content-Type", "text/html; charset=utf-8").end(page);
    if (!request.url.startsWith(prefix)) return response.writeHead(404).end();
    request.url = request.url.slice(prefix.length - 1);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  function close() {
    server.closeAllConnections();
    server.close();
  }
  return { origin, url: origin + prefix, pages, close };
}
