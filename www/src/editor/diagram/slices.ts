import { clamp } from "./layout/geometry.ts";
import type { Work } from "./layout/graph.ts";

const SLICE_MS = 6;
const LONGEST_SLICE_MS = 30;

/**
 * Does the work a few milliseconds at a time, so that typing and drawing go on. Unlike a worker, this runs in any
 * frame and under any content security policy. Returns the function that abandons it.
 */
export function inSlices<T>(work: Work<T>, done: (result: T) => void): () => void {
  // Messages, unlike timers, are not held back by 4 ms each.
  const { port1, port2 } = new MessageChannel();
  let pausedAt = Infinity;
  function stop(): void {
    port1.onmessage = null;
    port1.close();
  }
  port1.onmessage = () => {
    // Where frames are slow anyway, it takes as long as it waited, or it would crawl along at one slice to each.
    const start = performance.now();
    const deadline = start + clamp(start - pausedAt, SLICE_MS, LONGEST_SLICE_MS);
    let step = work.next();
    while (!step.done && performance.now() < deadline) step = work.next();
    pausedAt = performance.now();
    if (!step.done) return port2.postMessage(null);
    stop();
    done(step.value);
  };
  port2.postMessage(null);
  return stop;
}
