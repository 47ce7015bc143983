import { useLayoutEffect, useState } from "preact/hooks";

/** Hears a field's text while it is being typed, and null once that is committed or dropped. */
export type OnType = (text: string | null) => void;

/** The text that a field holds but has not committed, or null. `onType` hears of it until the field goes. */
export function useTyped(onType: OnType | undefined, first: string | null = null): [string | null, OnType] {
  const [typed, setTyped] = useState(first);
  useLayoutEffect(() => {
    if (typed === null) return;
    onType?.(typed);
    return () => onType?.(null);
  }, [typed]);
  return [typed, setTyped];
}
