// What a suite measures with. It runs in Node and in a browser, so it imports nothing.
//
// A suite is tests/bench/suites/<name>.mjs. Its default export is { "case name": async (bench) => { … } }, and each
// case runs in a fresh Node process. With `export const portable = true`, each also runs in a fresh Chromium page.

export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

export class Bench {
  results = [];

  /**
   * Times the contenders in turn, round after round, so that all meet the same noise. Each is called equally often,
   * unless `independent` is set: then each is called for as long as a round lasts.
   *
   * `contenders` is { name: function }, ours first. `per` is the units of work in one call, and `unit` names one.
   * `targets` is { peer: how many times faster than it ours should be }. Returns { name: median ns per unit }.
   */
  async compare(title, contenders, options = {}) {
    const { per = 1, unit = "call", targets = {}, rounds = 15, calls = 1, independent = false } = options;
    const samples = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
    const repeats = Object.fromEntries(Object.keys(contenders).map((name) => [name, calls]));
    for (let round = -Math.ceil(rounds / 3); round < rounds; round++) {
      for (const [name, call] of Object.entries(contenders)) {
        const count = repeats[name];
        const start = performance.now();
        for (let made = 0; made < count; made++) {
          const pending = call();
          if (pending instanceof Promise) await pending;
        }
        const elapsed = performance.now() - start;
        if (round >= 0) samples[name].push((elapsed * 1e6) / count / per);
        else if (independent) repeats[name] = Math.ceil(count * Math.min(20, 20 / Math.max(elapsed, 0.01)));
      }
    }
    const times = Object.fromEntries(Object.entries(samples).map(([name, list]) => [name, median(list)]));
    this.results.push({ title, unit, times, targets });
    return times;
  }

  /** A figure that is not a race: a size, a ratio of two of our own times, a count of frames. */
  report(title, value, unit, { atMost, atLeast } = {}) {
    this.results.push({ title, value, unit, atMost, atLeast });
  }

  /** Fails the case if the contenders did not do the same work. */
  assertSame(what, outcomes) {
    const [[first, wanted], ...others] = Object.entries(outcomes).map(([name, it]) => [name, JSON.stringify(it)]);
    const odd = others.find(([, outcome]) => outcome !== wanted);
    if (odd) throw new Error(`${odd[0]} and ${first} differ in ${what}`);
  }
}

/** A seeded stream of numbers from 0 up to 1. */
export function seeded(seed) {
  return () => {
    seed = (seed + 0x9e3779b9) | 0;
    let word = Math.imul(seed ^ (seed >>> 16), 0x21f0aaad);
    word = Math.imul(word ^ (word >>> 15), 0x735a2d97);
    return ((word ^ (word >>> 15)) >>> 0) / 2 ** 32;
  };
}
