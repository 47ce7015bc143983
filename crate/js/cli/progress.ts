const { stderr } = process;

/** A terminal's line is written over; a log gets a new line now and then. */
const INTERVAL_MS = stderr.isTTY ? 0 : 5000;
const QUIET_MS = 1000;

/** Says on the standard error how far a run has come, once it has lasted long enough to wonder. */
export class Progress {
  readonly #total: number;
  readonly #started = performance.now();
  #due = this.#started + QUIET_MS;
  #isShown = false;

  constructor(totalSeconds: number) {
    this.#total = totalSeconds;
  }

  show(seconds: number): void {
    const now = performance.now();
    if (now < this.#due || seconds === 0) return;
    this.#due = now + INTERVAL_MS;
    const share = seconds / this.#total;
    const left = Math.ceil(((now - this.#started) / 1000) * (1 / share - 1));
    const line = `${Math.floor(share * 100)}%: ${Math.floor(seconds)} of ${this.#total} s simulated, about ${left} s to go`;
    stderr.write(stderr.isTTY ? line : `${line}\n`);
    this.#isShown = stderr.isTTY;
  }

  clear(): void {
    if (this.#isShown) stderr.write("\r\x1b[K");
    this.#isShown = false;
  }
}
