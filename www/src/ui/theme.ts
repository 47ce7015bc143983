import { computed, signal } from "@preact/signals";

export type Theme = "light" | "dark";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = signal<Theme>(prefersDark.matches ? "dark" : "light");
prefersDark.addEventListener("change", ({ matches }) => (systemTheme.value = matches ? "dark" : "light"));

/** Null leaves it to the system. */
export const chosenTheme = signal<Theme | null>(null);

/** What canvases paint in. CSS follows `data-theme`, which the page sets from this. */
export const theme = computed(() => chosenTheme.value ?? systemTheme.value);

export function asTheme(text: string | null): Theme | null {
  return text === "light" || text === "dark" ? text : null;
}
