import type { JSX } from "preact";
import type { Diagnostic, Scene } from "stateyard/world/slim";
import { describePlace } from "../../editor/model/place.ts";
import { Problem } from "../../ui/Problem.tsx";
import "./mistake-notice.css";

interface MistakeNoticeProps {
  /** What the mistakes mean for the person who is looking. */
  summary: string;
  scene: Scene;
  first: Diagnostic;
}

/** Says that a scene has mistakes, and shows the first, which may be in a table that is not on show. */
export function MistakeNotice({ summary, scene, first }: MistakeNoticeProps): JSX.Element {
  return (
    <div class="mistake-notice">
      <p role="status">{summary}</p>
      <Problem diagnostic={first} where={describePlace(scene, first.path)} />
    </div>
  );
}
