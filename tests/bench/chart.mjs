// node tests/bench/chart.mjs results.json > docs/speed.svg
// Draws each race that has a target, from what `npm run bench -- --json results.json` wrote.
import { readFileSync } from "node:fs";

const SUITES = ["crowd", "machine", "world"];
const HOSTS = { Node: "#2457c5", Chromium: "#e08a00" };
const [LEFT, WIDTH, TOP, ROW] = [400, 420, 56, 22];
const [LOWEST, HIGHEST] = [0.1, 300];

const races = new Map();
for (const { suite, host, title, times, targets } of JSON.parse(readFileSync(process.argv[2], "utf8"))) {
  if (!SUITES.includes(suite)) continue;
  for (const [peer, target] of Object.entries(targets ?? {}).filter(() => "Stateyard" in times)) {
    const label = `${title} / ${peer}`;
    races.set(label, { target, ...races.get(label), [host]: times[peer] / times.Stateyard });
  }
}

const x = (ratio) =>
  LEFT + (WIDTH * Math.log(Math.min(HIGHEST, Math.max(LOWEST, ratio)) / LOWEST)) / Math.log(HIGHEST / LOWEST);
const text = (at, y, anchor, words) => `<text x="${Math.round(at)}" y="${y}" text-anchor="${anchor}">${words}</text>`;
const bottom = TOP + ROW * races.size;

const grid = [0.1, 0.3, 1, 3, 10, 30, 100].map((ratio) => {
  const line = `<path d="M${Math.round(x(ratio))} ${TOP - 6}V${bottom}" stroke="${ratio === 1 ? "#555" : "#ddd"}"/>`;
  return line + text(x(ratio), TOP - 12, "middle", `${ratio}x`);
});
const rows = [...races].map(([label, race], index) => {
  const y = TOP + ROW * index;
  const bars = Object.entries(HOSTS).map(([host, colour], at) =>
    race[host]
      ? `<path d="M${Math.round(x(1))} ${y + 7 + 7 * at}H${Math.round(x(race[host]))}" stroke="${colour}" stroke-width="6"/>`
      : "",
  );
  const mark = `<path d="M${Math.round(x(race.target))} ${y + 1}v19" stroke="#000" stroke-width="2"/>`;
  return text(LEFT - 10, y + 15, "end", label) + bars.join("") + mark;
});
const key = Object.entries({ ...HOSTS, target: "#000" }).map(
  ([name, colour], at) =>
    `<tspan fill="${colour}" dx="${at ? 14 : 24}">${name === "target" ? "┃" : "■"} ${name}</tspan>`,
);

console.log(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${LEFT + WIDTH + 20} ${bottom + 12}" font-family="sans-serif" font-size="12">
<rect width="100%" height="100%" fill="#fff"/>
${text(12, 20, "start", `Times as fast as the peer; left of 1x is slower${key.join("")}`)}
${[...grid, ...rows].join("\n")}
</svg>`);
