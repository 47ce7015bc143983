/**
 * The queue between a machine, crowd or world and its listeners.
 *
 * Notices are delivered after Rust has returned, one at a time and in order. Those of a call that a listener makes go to
 * the back of the queue, so no listener runs inside another. If one throws, the rest still hear.
 */
export class Mailbox<Notice, Subscriber> {
  /** Replaced, never changed, so that a listener may subscribe and unsubscribe. */
  subscribers: readonly Subscriber[] = [];
  /** Append to it, and then call `deliver`. */
  pending: Notice[] = [];
  is_delivering = false;
  #deferred: DeferredCall[] = [];
  #hand_over: (notice: Notice, subscriber: Subscriber) => void;

  /** `hand_over` gives a notice to a subscriber, if that one wants it. */
  constructor(hand_over: (notice: Notice, subscriber: Subscriber) => void) {
    this.#hand_over = hand_over;
  }

  /** Returns the function that unsubscribes. `changed` is called after either. */
  subscribe(subscriber: Subscriber, changed: () => void): () => void {
    this.subscribers = [...this.subscribers, subscriber];
    changed();
    return () => {
      this.subscribers = this.subscribers.filter((other) => other !== subscriber);
      changed();
    };
  }

  /** Has a listener's call wait until the pending notices have been delivered. */
  defer(call: DeferredCall): void {
    this.#deferred.push(call);
  }

  get has_deferred(): boolean {
    return this.#deferred.length > 0;
  }

  /** Drops the deferred calls that are meant for this agent. */
  cancel(agent: number): void {
    for (const call of this.#deferred) if (call.agent === agent) call.make = () => true;
  }

  /**
   * Delivers what is pending; then, if `makes_deferred`, each deferred call and its notices. The first error goes into
   * `errors`. From within a listener it does nothing, since the delivery that is under way will get there.
   */
  deliver(errors: unknown[], makes_deferred = true): void {
    if (this.is_delivering) return;
    this.is_delivering = true;
    try {
      this.#deliver_pending(errors);
      if (!makes_deferred) return;
      for (const call of this.#deferred) {
        const goes_on = call.make(errors);
        this.#deliver_pending(errors);
        if (!goes_on) return;
      }
    } finally {
      this.is_delivering = false;
      if (this.#deferred.length > 0) this.#deferred = [];
    }
  }

  #deliver_pending(errors: unknown[]): void {
    for (const notice of this.pending) {
      for (const subscriber of this.subscribers) {
        try {
          this.#hand_over(notice, subscriber);
        } catch (error) {
          if (errors.length === 0) errors.push(error);
        }
      }
    }
    this.pending = [];
  }
}

export interface DeferredCall {
  /** Makes the call, and queues its notices. Returns false if the calls behind it are to be dropped. */
  make(errors: unknown[]): boolean;
  /** The agent that it is meant for, if it is for just one. */
  agent?: number | undefined;
}
