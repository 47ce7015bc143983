import { useLayoutEffect, useState } from "preact/hooks";
import type { OnType } from "../editor/model/document.ts";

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
