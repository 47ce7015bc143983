import { effect } from "@preact/signals";
import { chooseLanguage, language, setLanguage, type Language } from "../../text/index.ts";
import { PLAYGROUND_TEXT } from "../../text/playground.ts";
import { asTheme, chosenTheme, theme, type Theme } from "../../ui/theme.ts";
import { toastFailure } from "../../ui/toast.ts";
import { changeAddress } from "./address.ts";

/** Language and theme come from the address, else from the browser. */
export async function applyPreferences(): Promise<void> {
  const query = new URLSearchParams(location.search);
  chosenTheme.value = asTheme(query.get("theme"));
  effect(() => {
    document.documentElement.dataset.theme = theme.value;
    document.documentElement.lang = language() === "zh" ? "zh-Hans" : language();
  });
  await setLanguage(chooseLanguage([query.get("lang"), ...navigator.languages]), PLAYGROUND_TEXT).catch(toastFailure);
}

export function pickLanguage(next: Language): void {
  changeAddress((url) => url.searchParams.set("lang", next));
  setLanguage(next, PLAYGROUND_TEXT).catch(toastFailure);
}

export function pickTheme(next: Theme): void {
  changeAddress((url) => url.searchParams.set("theme", next));
  chosenTheme.value = next;
}
