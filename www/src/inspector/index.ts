import type { Crowd } from "../../../crate/js/machines/crowd.ts";
import { refusal } from "../../../crate/js/errors/refusal.ts";
import type { Machine } from "../../../crate/js/machines/machine.ts";
import type { InspectOptions } from "./options.ts";

export type { InspectOptions };

/**
 * Shows a live diagram, table, why-not and log for a machine or crowd: inside `element`, or else floating over the
 * page. Edits go to its `update`. Returns the function that closes it.
 */
export function inspect<D>(
  target: Machine<D> | Crowd<D>,
  element?: Element | null,
  options: InspectOptions = {},
): () => void {
  if (typeof document === "undefined") {
    throw refusal("inspect_needs_page");
  }
  if (typeof target?.explain !== "function" || !Array.isArray(target.state_names)) {
    throw refusal("inspect_needs_machine");
  }
  if (element !== undefined && typeof element?.append !== "function") {
    throw refusal("inspect_needs_element");
  }
  const host = document.createElement("stateyard-inspector");
  const closing = new AbortController();
  const close = (): void => closing.abort();
  closing.signal.addEventListener("abort", () => host.remove());
  (element ?? document.body).append(host);
  // Loaded only now, so that importing this entry is cheap, and safe where there is no page.
  void import("./mount.tsx").then(({ mount }) =>
    mount(host, target as unknown as Machine | Crowd, { ...options, floats: !element, close, closed: closing.signal }),
  );
  return close;
}
