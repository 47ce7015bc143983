import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Path } from "../../editor/model/path.ts";
import { describePlace } from "../../editor/model/place.ts";
import { useSession } from "../../player/model/session.ts";
import { loadTools } from "../../editor/model/tools.ts";
import { t } from "../../text/scene/index.ts";
import { t as ui } from "../../text/ui/index.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { RenameField } from "../../editor/fields/RenameField.tsx";
import { toastFailure } from "../../ui/toast.ts";
import { useSetting } from "./editing.ts";
import { Problems } from "./fields.tsx";
import { planRemoval, renameThing, type Removal, type Thing } from "./names.ts";

const PLACES_LISTED = 8;

/** A name that is changed everywhere at once. */
export function NameField({ thing, label }: { thing: Thing; label: string }): JSX.Element {
  const session = useSession();
  return <RenameField thing={thing} label={label} class="name" onRename={(to) => renameThing(session, thing, to)} />;
}

/** For a control that is about to go: the keyboard's place must not go with it. */
export function keepFocusInSection(control: HTMLElement | null): void {
  const section = control?.closest<HTMLElement>(".scene-section");
  requestAnimationFrame(() => section?.focus({ preventScroll: true }));
}

/** Deletes at once if nothing else is touched, and otherwise first says what would be. */
export function DeleteButton({ thing }: { thing: Thing }): JSX.Element {
  const { document } = useSession();
  const [removal, setRemoval] = useState<Removal | null>(null);
  const button = useRef<HTMLSpanElement>(null);

  function carryOut({ scene }: Removal): void {
    keepFocusInSection(button.current);
    setRemoval(null);
    document.edit(() => scene);
  }

  async function ask(): Promise<void> {
    const plan = planRemoval(await loadTools(), document.value.peek(), thing);
    if (plan.along.length + plan.mentions.length > 0) setRemoval(plan);
    else carryOut(plan);
  }

  return (
    <span ref={button}>
      <Button kind="quiet" icon="trash" label={t.deleteNamed(thing.name)} onClick={() => ask().catch(toastFailure)} />
      {removal && (
        <Dialog title={t.confirmDelete(thing.name)} onClose={() => setRemoval(null)}>
          <Places heading={t.goesAlong} paths={removal.along} />
          <Places heading={t.needsFixing} paths={removal.mentions.map(({ keys }) => keys)} />
          <div class="dialog-actions">
            <Button onClick={() => setRemoval(null)}>{ui.cancel}</Button>
            <Button kind="danger" onClick={() => carryOut(removal)}>
              {t.delete}
            </Button>
          </div>
        </Dialog>
      )}
    </span>
  );
}

function Places({ heading, paths }: { heading: string; paths: readonly Path[] }): JSX.Element | null {
  const scene = useSession().document.value.value;
  const places = [...new Set(paths.map((path) => describePlace(scene, path)))];
  if (places.length === 0) return null;
  return (
    <>
      <p>{heading}</p>
      <ul class="scene-places">
        {places.slice(0, PLACES_LISTED).map((place) => (
          <li key={place}>{place}</li>
        ))}
        {places.length > PLACES_LISTED && <li>{t.andMore(places.length - PLACES_LISTED)}</li>}
      </ul>
    </>
  );
}

interface CardProps {
  path: Path;
  title: string;
  summary: string;
  open: boolean;
  onToggle: () => void;
  actions: ComponentChildren;
  /** Made only while the card is open. */
  children: () => ComponentChildren;
}

/** One item of a list, folded to a line until it is opened. Its problems show either way. */
export function Card({ path, title, summary, open, onToggle, actions, children }: CardProps): JSX.Element {
  const card = useRef<HTMLDivElement>(null);
  const wasOpen = useRef(open);
  useLayoutEffect(() => {
    if (open && !wasOpen.current) card.current!.scrollIntoView({ block: "nearest" });
    wasOpen.current = open;
  }, [open]);
  const wrong = useSetting(path).problems.some(({ severity }) => severity === "error");
  return (
    <div ref={card} class={wrong ? "scene-card wrong" : "scene-card"} role="group" aria-label={title}>
      <div class="scene-card-head">
        <button type="button" aria-expanded={open} onClick={onToggle}>
          <Icon name="chevron" />
          <strong>{title}</strong> <span class="muted">{summary}</span>
        </button>
        {actions}
      </div>
      <Problems path={path} />
      {open && <div class="scene-card-body">{children()}</div>}
    </div>
  );
}

/** Which one card of a list is open. */
export function useOpenCard(first: number | null = null): {
  open: (index: number) => void;
  at: (index: number) => Pick<CardProps, "open" | "onToggle">;
} {
  const [opened, open] = useState(first);
  return { open, at: (index) => ({ open: opened === index, onToggle: () => open(opened === index ? null : index) }) };
}
