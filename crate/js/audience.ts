import type { Heard } from "./notices.ts";
import type { ListenOptions } from "./types.ts";

export interface Subscriber extends ListenOptions {
  hear(notice: Heard): void;
  /** The states whose ticks it hears. */
  ticking?: readonly string[];
}

/** The subscribers of one machine or crowd, and what they are owed. */
export class Audience {
  /** Replaced, never changed, so that a listener may subscribe and unsubscribe. */
  subscribers: readonly Subscriber[] = [];
  pending: Heard[] = [];

  /** The one agent that all of them listen to, if there is such a one. */
  get agent(): number | undefined {
    const agent = this.subscribers[0]?.agent;
    return this.subscribers.every((it) => it.agent === agent) ? agent : undefined;
  }

  /** The agent whose notices come with details. */
  get detailed(): number | undefined {
    const asking = this.subscribers.findLast((it) => it.detail);
    return asking && (asking.agent ?? 0);
  }

  /** Delivers all that is pending, whatever a listener throws, and adds those errors to `errors`. */
  deliver(errors: unknown[]): void {
    for (const notice of this.pending) {
      for (const subscriber of this.subscribers) {
        if (subscriber.agent !== undefined && subscriber.agent !== notice.agent) continue;
        if (notice.type === "tick" ? !subscriber.ticking : notice.type === "dropped" && !subscriber.dropped) continue;
        try {
          subscriber.hear(notice);
        } catch (error) {
          if (errors.length === 0) errors.push(error);
        }
      }
    }
    this.pending = [];
  }
}
