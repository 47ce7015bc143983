import { signal } from "@preact/signals";
import { getIn, setIn } from "./path.ts";
import { fromStorage } from "../../ui/storage.ts";

const KEY = "stateyard.pending";

/** A draft has no place for what is not in the scene yet, so the browser's tab keeps that across a reload. */
const kept = signal<unknown>(fromStorage(() => JSON.parse(sessionStorage.getItem(KEY) ?? "{}")));

/** A value that outlasts its panel, and the function that sets it. */
export function pending<T>(name: string, empty: T): [T, (value: T) => void] {
  return [(getIn(kept.value, [name]) as T | undefined) ?? empty, (value) => keep(setIn(kept.peek(), [name], value))];
}

export function forgetPending(): void {
  keep({});
}

function keep(values: unknown): void {
  kept.value = values;
  fromStorage(() => sessionStorage.setItem(KEY, JSON.stringify(values)));
}
