import type { Happening } from "../../../editor/explain/model/journal.ts";
import type { Replayer } from "./replay.ts";
import type { Chapter } from "./story.ts";

/** A worker's memory never shrinks, so one that has had nothing to do for this long is ended. */
const IDLE_MS = 20_000;

let idle: { worker: Worker; timer: ReturnType<typeof setTimeout> } | undefined;

/** Replays in a worker, so that neither the page nor a running scene waits for it. */
export const replayInBackground: Replayer = async (passage, agent, signal) => {
  const worker = idle?.worker ?? new Worker(new URL("./replay-worker.ts", import.meta.url), { type: "module" });
  clearTimeout(idle?.timer);
  idle = undefined;
  try {
    const chapters = await new Promise<Chapter<Happening>[]>((resolve, reject) => {
      worker.onmessage = ({ data }: MessageEvent<Chapter<Happening>[]>) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(message));
      signal.onabort = () => reject(new Error("The replay was given up"));
      worker.postMessage({ passage, agent });
    });
    idle = { worker, timer: setTimeout(endIdleWorker, IDLE_MS) };
    return chapters;
  } catch (error) {
    worker.terminate();
    throw error;
  }
};

function endIdleWorker(): void {
  idle?.worker.terminate();
  idle = undefined;
}
