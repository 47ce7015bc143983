export default {
  heldBack: (count: number) =>
    `${count === 1 ? "One mistake" : `${count} mistakes`} to fix. Until then the last good version keeps running.`,
  nothingRuns: (count: number) =>
    `${count === 1 ? "One mistake" : `${count} mistakes`} to fix. Until then nothing runs.`,
};
