import type { JSX } from "preact";
import { summariseMistakes } from "../player/model/last-good.ts";
import { useSession } from "../player/model/session.ts";
import { MistakeNotice } from "../player/handover/MistakeNotice.tsx";

export function Mistakes(): JSX.Element | null {
  const { document } = useSession();
  const [first] = document.errors.value;
  return first ? (
    <MistakeNotice summary={summariseMistakes(document)} scene={document.value.value} first={first} />
  ) : null;
}
