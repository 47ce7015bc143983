export default {
  heldBack: (count: number) =>
    `${count === 1 ? "One mistake" : `${count} mistakes`} to fix. Until then the last good version keeps running.`,
  nothingRuns: (count: number) =>
    `${count === 1 ? "One mistake" : `${count} mistakes`} to fix. Until then nothing runs.`,
  gameNeedsState: (name: string) => `“${name}” stays as it is, because the game’s code may ask for it`,
  deleteInSource: "Delete its rows here, or delete or rename the state in the game’s own table.",
};
