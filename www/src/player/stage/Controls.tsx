import type { JSX } from "preact";
import { useSession } from "../model/session.ts";
import { Button } from "../../ui/Button.tsx";
import "./stage.css";

/** A button for each of the scene's controls, with its key. */
export function Controls(): JSX.Element | null {
  const { simulation, document } = useSession();
  const { controls = [] } = document.good.value;
  if (controls.length === 0) return null;
  return (
    <div class="toolbar controls">
      {controls.map(({ label, key }, control) => (
        <Button key={control} onClick={() => simulation.input({ type: "press", control })}>
          {label}
          {key && <kbd aria-hidden="true">{key.replace(/^(Key|Digit)(?=.$)/, "")}</kbd>}
        </Button>
      ))}
    </div>
  );
}
