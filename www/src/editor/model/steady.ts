import { computed, type ReadonlySignal } from "@preact/signals";

/** A `computed` of JSON that keeps its old value while the new one says the same, so that nothing renders again. */
export function steady<T>(compute: () => T): ReadonlySignal<T> {
  let latest: T;
  const text = computed(() => JSON.stringify((latest = compute())));
  return computed(() => (void text.value, latest));
}
