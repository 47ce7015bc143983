import { once } from "node:events";
import { watchFile } from "node:fs";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import sirv from "sirv";
import { explain, numberOf, oneFile, parse, Reported, UsageError, type Command } from "./command.ts";
import { inPackage, printNotes, readInput, reason } from "./input.ts";

const HOST = "127.0.0.1";
const USUAL_PORT = 4173;

export const serve: Command = {
  summary: "Open the playground on this computer",
  help: `Usage: stateyard serve [file] [options]

Serves the playground and the docs, to this computer only. The page opens the file, and
follows it whenever it is saved. Edits on the page are never written to the file.

  --port <n>  Default: ${USUAL_PORT}. A browser keeps each port's drafts apart`,

  async run(args) {
    const { values, positionals } = parse(args, { port: { type: "string", default: String(USUAL_PORT) } });
    const file = positionals.length > 0 ? oneFile(positionals) : undefined;
    if (file === "-") throw new UsageError("the standard input can't be followed. Name a file.");
    const port = numberOf("--port", values.port, { most: 65535 });

    const site = sirv(path.join(path.dirname(inPackage("package.json")), "www/dist"), {
      dev: true,
      // An embed in a sandboxed frame has no origin, so even its own scripts need this.
      setHeaders: (response) => response.setHeader("Access-Control-Allow-Origin", "*"),
    });
    const follow = file === undefined ? undefined : await followed(file);
    const server = createServer((request, response) => {
      if (!isForLoopback(request)) response.writeHead(403).end("Use the address that `stateyard serve` printed.");
      else if (follow && request.url === "/") response.writeHead(302, { Location: "/?served" }).end();
      else if (follow && request.url === "/served") follow(response);
      else site(request, response);
    });
    await listen(server, port);

    const address = `http://${HOST}:${(server.address() as AddressInfo).port}/`;
    console.log(`Stateyard is at ${address}\n${file ? `It follows ${file}. ` : ""}Press Ctrl+C to stop.`);
  },
};

/** Another site can point its own name at this address, and could then read the file. */
function isForLoopback({ headers }: IncomingMessage): boolean {
  return /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(headers.host ?? "");
}

/** It never moves to another port unasked, because the drafts would seem to be gone. */
async function listen(server: Server, port: number): Promise<void> {
  await once(server.listen(port, HOST), "listening").catch((cause: unknown) => {
    throw new Error(
      `port ${port} can't be used: ${reason(cause)}. If Stateyard is running already, it is at http://${HOST}:${port}/. ` +
        "Otherwise free the port, or choose another with --port; drafts saved on one port do not show on another.",
      { cause },
    );
  });
}

/** Returns the handler of an event stream that gives the file's text at once, and again whenever it changes. */
async function followed(file: string): Promise<(response: ServerResponse) => void> {
  const pages = new Set<ServerResponse>();
  let event = "";
  async function read(): Promise<void> {
    const { json, notes } = await readInput(file);
    printNotes(file, notes);
    event = `data: ${JSON.stringify({ name: path.basename(file), text: json })}\n\n`;
    for (const page of pages) page.write(event);
  }

  await read().catch((cause: unknown) => {
    throw new Reported(explain(cause, file), { cause });
  });
  // Polling, unlike `watch`, survives an editor that saves by replacing the file.
  watchFile(file, { interval: 100 }, () => {
    read().then(
      () => console.log(`Reloaded ${file}`),
      (error: unknown) => console.error(explain(error, file)),
    );
  }).unref();

  return (response) => {
    response.writeHead(200, { "Content-Type": "text/event-stream", "Cache-Control": "no-store" }).write(event);
    pages.add(response.on("close", () => pages.delete(response)));
  };
}
