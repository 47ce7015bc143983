export default {
  damaged:
    "This link is cut off or damaged, so its scene could not be opened. Ask for the whole link, or for the scene as a file.",
  tooBig: (megabytes: number) => `The scene at this link is over the limit of ${megabytes} MB, so it was not opened.`,
  newer: (version: number) => `This link was made by a newer Stateyard (link version ${version}). Open it in that one.`,
  notAScene: "This is JSON, but neither a scene nor a machine.",
};
