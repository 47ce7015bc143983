// What the dialogs that write a machine out have in common.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Diagnostic, Scene } from "stateyard/world/slim";
import { diagnosticsOf } from "../../editor/model/document.ts";
import { describePlace } from "../../editor/model/place.ts";
import { loadTools, tools, type Tools } from "../../editor/model/tools.ts";
import { Problem } from "../../ui/Problem.tsx";
import { toastFailure } from "../../ui/toast.ts";
import { closeDialog } from "./dialogs.ts";

const LONGEST_PREVIEW = 100_000;

export interface Outcome {
  text?: string;
  /** Why there is no text. */
  problems: readonly Diagnostic[];
}

export function attemptText(write: () => string): Outcome {
  try {
    return { text: write(), problems: [] };
  } catch (error) {
    return { problems: diagnosticsOf(error) };
  }
}

/** Null until they have arrived. If they can't be loaded, the dialog closes. */
export function useDialogTools(): Tools | null {
  useEffect(() => void loadTools().catch((error: unknown) => (toastFailure(error), closeDialog())), []);
  return tools.value;
}

export function Preview({ label, text }: { label: string; text: string }): JSX.Element {
  const shown = text.length > LONGEST_PREVIEW ? `${text.slice(0, LONGEST_PREVIEW)}\n…` : text;
  return <textarea class="input exchange-text" aria-label={label} readOnly wrap="off" value={shown} />;
}

interface ObstaclesProps {
  heading: string;
  problems: readonly Diagnostic[];
  scene: Scene;
}

export function Obstacles({ heading, problems, scene }: ObstaclesProps): JSX.Element {
  return (
    <div class="exchange-problems">
      <p class="muted">{heading}</p>
      {problems.slice(0, 50).map((problem, index) => (
        <Problem key={index} diagnostic={problem} where={describePlace(scene, problem.path)} />
      ))}
    </div>
  );
}
