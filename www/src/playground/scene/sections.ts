import { signal } from "@preact/signals";

/** The paths that each section of the Scene panel edits. */
const PATHS = {
  variables: /^machines[.[].+\.(vars|params|functions|events)[.[]/,
  groups: /^groups\[/,
  machines: /^colors[.[]/,
  arena: /^(arena\.(size|walls|waypoints)|pointer|seed|population)/,
  controls: /^controls\[/,
  about: /^(title|note|lesson)$/,
};

export type SectionName = keyof typeof PATHS;

export const shownSection = signal<SectionName>("variables");

/** Where a diagnostic with this path can be put right, if that is in the Scene panel. */
export function sectionOf(path: string): SectionName | undefined {
  return (Object.keys(PATHS) as SectionName[]).find((name) => PATHS[name].test(path));
}
