export interface InspectOptions {
  /** In a crowd: the agent to start with. Default: the first. */
  agent?: number;
  /** A language tag such as `ko`. Default: the browser's, if it is Chinese, Korean or Vietnamese, and else English. */
  language?: string;
  /** Default: as `prefers-color-scheme`. */
  theme?: "light" | "dark";
}
