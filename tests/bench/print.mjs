const round = (value) => Number(value.toPrecision(3)).toLocaleString("en");

export function duration(ns) {
  const [size, unit] = ns >= 1e9 ? [1e9, "s"] : ns >= 1e6 ? [1e6, "ms"] : ns >= 1e3 ? [1e3, "µs"] : [1, "ns"];
  return `${round(ns / size)} ${unit}`;
}

const verdict = (met, target) => `  [${met ? "meets" : "MISSES"} ${target}]`;

export function print({ title, unit, times, targets, value, atMost, atLeast }) {
  if (!times) {
    const limit = atMost === undefined ? "" : verdict(value <= atMost, `at most ${atMost}`);
    const floor = atLeast === undefined ? "" : verdict(value >= atLeast, `at least ${atLeast}`);
    return console.log(`  ${title}: ${round(value)} ${unit}${limit}${floor}`);
  }
  const [[ours, time], ...peers] = Object.entries(times);
  console.log(`  ${title}: ${ours} ${duration(time)} per ${unit}`);
  for (const [peer, theirs] of peers) {
    const target = peer in targets ? verdict(theirs / time >= targets[peer], `${round(targets[peer])}x`) : "";
    console.log(`      ${peer.padEnd(18)} ${duration(theirs).padStart(9)}  ${round(theirs / time)}x${target}`);
  }
}
