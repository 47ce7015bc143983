export const PANELS = ["canvas", "table", "diagram", "timeline", "lesson"] as const;
export const EDIT_LEVELS = ["none", "params", "table"] as const;
export const THEMES = ["auto", "light", "dark"] as const;

export type Panel = (typeof PANELS)[number];

export interface EmbedOptions {
  panels: Panel[];
  edit: (typeof EDIT_LEVELS)[number];
  theme: (typeof THEMES)[number];
  /** Empty for the reader's own. */
  lang: string;
  autoplay: boolean;
}

export const DEFAULTS: EmbedOptions = {
  panels: ["canvas", "table"],
  edit: "table",
  theme: "auto",
  lang: "",
  autoplay: true,
};

/** A value in the address that means nothing. The default stands in for it. */
export interface Mistake {
  name: string;
  value: string;
  choices: readonly string[];
}

export function readOptions(query: URLSearchParams): { options: EmbedOptions; mistakes: Mistake[] } {
  const mistakes: Mistake[] = [];
  function chosen<Choice extends string>(name: string, choices: readonly Choice[]): Choice[] {
    const values = (query.get(name) ?? "").toLowerCase().match(/[^\s,]+/g) ?? [];
    return [...new Set(values)].flatMap((value) => {
      const choice = choices.find((choice) => choice === value);
      if (!choice) mistakes.push({ name, value, choices });
      return choice ?? [];
    });
  }
  const panels = chosen("panels", PANELS);
  const options = {
    panels: panels.length > 0 ? panels : DEFAULTS.panels,
    edit: chosen("edit", EDIT_LEVELS)[0] ?? DEFAULTS.edit,
    theme: chosen("theme", THEMES)[0] ?? DEFAULTS.theme,
    lang: query.get("lang") ?? DEFAULTS.lang,
    autoplay: !chosen("autoplay", ["true", "false", "1", "0"]).some((value) => value === "false" || value === "0"),
  };
  return { options, mistakes };
}

/** The options that differ from the defaults, as the address and the element's attributes spell them. */
export function writeOptions(options: EmbedOptions): [name: string, value: string][] {
  return (Object.keys(DEFAULTS) as (keyof EmbedOptions)[])
    .filter((name) => String(options[name]) !== String(DEFAULTS[name]))
    .map((name) => [name, String(options[name])]);
}
