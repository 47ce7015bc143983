import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { create_world, type Scene } from "stateyard/world/slim";
import { EXAMPLES, loadExample, openExample } from "../../player/model/examples.ts";
import { useSession } from "../../player/model/session.ts";
import { t } from "../../text/app/index.ts";
import { Dialog } from "../../ui/Dialog.tsx";
import { theme } from "../../ui/theme.ts";
import { toastFailure } from "../../ui/toast.ts";
import "./gallery.css";

/** A preview shows its scene a little way in, but no scene may hold up the page to get there. */
const PREVIEW = { steps: 90, milliseconds: 40, width: 360 };

export function Gallery({ onClose }: { onClose: () => void }): JSX.Element {
  const session = useSession();

  function open(event: MouseEvent, id: string): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    onClose();
    openExample(session, id).then(() => session.simulation.play(), toastFailure);
  }

  return (
    <Dialog title={t.examples} wide onClose={onClose}>
      <ul class="gallery">
        {EXAMPLES.map((id) => (
          <li key={id}>
            <a href={`?example=${id}`} onClick={(event) => open(event, id)}>
              <Preview id={id} />
              <strong>{t.gallery[id].title}</strong>
              <span class="muted">{t.gallery[id].teaches}</span>
            </a>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

function Preview({ id }: { id: string }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [scene, setScene] = useState<Scene>();
  useEffect(() => void loadExample(id).then(setScene, toastFailure), [id]);
  useEffect(() => {
    if (!scene) return;
    const world = create_world(scene);
    const deadline = performance.now() + PREVIEW.milliseconds;
    while (world.steps < PREVIEW.steps && performance.now() < deadline) world.step();
    // Drawn large and then shrunk, or its labels would crowd out the scene.
    const element = canvas.current!;
    element.style.width = `${PREVIEW.width}px`;
    world.draw(element, { theme: theme.peek(), reduced_motion: true });
    element.style.width = "";
    world.dispose();
  }, [scene]);
  return <canvas ref={canvas} aria-hidden="true" />;
}
