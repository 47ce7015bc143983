import type { JSX } from "preact";
import { summariseMistakes } from "../model/last-good.ts";
import { useSession } from "../model/session.ts";
import { MistakeNotice } from "../share/MistakeNotice.tsx";

export function Mistakes(): JSX.Element | null {
  const { document } = useSession();
  const [first] = document.errors.value;
  return first ? (
    <MistakeNotice summary={summariseMistakes(document)} scene={document.value.value} first={first} />
  ) : null;
}
