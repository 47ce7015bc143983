import { signal } from "@preact/signals";

/** Each language under its own name, as a language picker shows it. */
export const LANGUAGES = { en: "English", zh: "简体中文", ko: "한국어", vi: "Tiếng Việt" } as const;
export type Language = keyof typeof LANGUAGES;

/** Some areas' text in one language, keyed by file: `./table/zh.ts`. */
type Bundle = Record<string, object>;

export type Bundles = Partial<Record<Language, () => Promise<{ default: Bundle }>>>;

const SHARED: Bundles = {
  zh: () => import("./zh.ts"),
  ko: () => import("./ko.ts"),
  vi: () => import("./vi.ts"),
};

const current = signal<{ language: Language; bundle: Bundle }>({ language: "en", bundle: {} });

export function language(): Language {
  return current.value.language;
}

export async function setLanguage(next: Language, more: Bundles = {}): Promise<void> {
  const [shared, own] = await Promise.all([SHARED[next]?.(), more[next]?.()]);
  current.value = { language: next, bundle: { ...shared?.default, ...own?.default } };
}

/** The first of these language tags that has a translation, such as `[?lang=, ...navigator.languages]`. */
export function chooseLanguage(tags: readonly (string | null | undefined)[]): Language {
  const primary = tags.map((tag) => tag?.toLowerCase().split(/[-_]/)[0] ?? "");
  return primary.find((tag): tag is Language => Object.hasOwn(LANGUAGES, tag)) ?? "en";
}

/** An area's text in the current language. A component that reads it renders again when the language changes. */
export function translated<T extends object>(area: string, english: T): T {
  return new Proxy(english, {
    get(_, key) {
      const { language, bundle } = current.value;
      return Reflect.get(bundle[`./${area}/${language}.ts`] ?? english, key) as unknown;
    },
  });
}
