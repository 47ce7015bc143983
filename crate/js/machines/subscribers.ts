/** What the subscribers of a machine or crowd want to hear. */
import type { ListenOptions } from "../types/index.ts";
import type { Heard } from "./notices.ts";

export interface Subscriber extends ListenOptions {
  hear(notice: Heard): void;
}

export function hand_over(notice: Heard, subscriber: Subscriber): void {
  if (subscriber.agent !== undefined && subscriber.agent !== notice.agent) return;
  if (notice.type === "dropped" && !subscriber.dropped) return;
  subscriber.hear(notice);
}

/** The one agent that all of them listen to, if there is such a one. */
export function only_agent(subscribers: readonly Subscriber[]): number | undefined {
  const agent = subscribers[0]?.agent;
  return subscribers.every((it) => it.agent === agent) ? agent : undefined;
}

/** The agent whose notices come with details. The last to ask decides. */
export function detailed_agent(subscribers: readonly Subscriber[]): number | undefined {
  const asking = subscribers.findLast((it) => it.detail);
  return asking && (asking.agent ?? 0);
}
