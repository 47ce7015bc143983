import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Scene } from "stateyard/world/slim";
import { useSession } from "../../player/model/session.ts";
import { t } from "../../text/share/index.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { EmbedChoices, type Form } from "./EmbedChoices.tsx";
import { Handout, LONGEST_LINK } from "./Handout.tsx";
import { DEFAULTS, writeOptions } from "../../player/handover/options.ts";
import { outgoing, useHash, useOutgoing, type Outgoing } from "../../player/handover/outgoing.ts";
import { Gauges, Preview } from "./Preview.tsx";
import type { EmbedMessage } from "stateyard/embed";
import { elementSnippet, embedAddress, iframeSnippet, type Heights } from "../../player/handover/snippets.ts";

/** What was edited in the preview of a version of the scene, so that closing the dialog does not lose it. */
const previewEdits = new WeakMap<Scene, Outgoing>();

export function EmbedDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const { document, origin } = useSession();
  const [options, setOptions] = useState(DEFAULTS);
  const [form, setForm] = useState<Form>("iframe");
  const [{ phone, desktop }, setHeights] = useState<Partial<Heights>>({});

  // From here on the scene is the preview's own.
  const [open] = useState(useOutgoing());
  const [previewed, setPreviewed] = useState(previewEdits.get(open.scene) ?? open);
  const [drops, setDrops] = useState(0);
  useLayoutEffect(() => void previewEdits.set(open.scene, previewed), [previewed]);
  const { parcel } = previewed;
  const isEdited = parcel.text !== open.parcel.text;
  const isUntouched = !isEdited && !document.canUndo.value;
  const example = isUntouched && origin.value.kind === "example" ? origin.value.id : undefined;

  const embedding = { parcel, example, options };
  const query = new URLSearchParams(writeOptions(options)).toString();
  const hash = useHash(parcel);
  const fits = (hash?.length ?? 0) < LONGEST_LINK;
  const address = hash && fits ? embedAddress(embedding, hash) : "";
  const iframe = address && phone && desktop ? iframeSnippet(embedding, address, { phone, desktop }) : "";

  return (
    <Dialog title={t.embed} onClose={onClose} wide holdsWork={isEdited}>
      <div class="embedding">
        <EmbedChoices options={options} onOptions={setOptions} form={form} onForm={setForm} />
        <div class="embedding-preview">
          <Preview
            key={`${drops} ${query}`}
            address={address}
            onMessage={(message) => setPreviewed((before) => afterMessage(before, message))}
          />
        </div>
        <Handout
          outgoing={previewed}
          label={t.code}
          copyLabel={t.copyCode}
          value={form === "iframe" ? iframe : elementSnippet(embedding)}
          fits={fits}
          remark={
            isEdited && (
              <div class="callout">
                <span class="callout-text">{t.previewEdited}</span>
                <Button onClick={() => (setPreviewed(open), setDrops(drops + 1))}>{t.dropEdits}</Button>
              </div>
            )
          }
          query={query}
        />
      </div>
      {hash && fits && form === "iframe" && (
        <Gauges
          address={embedAddress({ ...embedding, options: { ...options, autoplay: false } }, hash)}
          onHeight={(screen, height) => setHeights((heights) => ({ ...heights, [screen]: height }))}
        />
      )}
    </Dialog>
  );
}

/** The scene as the preview has it, once it has posted this message. */
function afterMessage(before: Outgoing, message: EmbedMessage): Outgoing {
  if (message.stateyard === "change") return outgoing(message.scene);
  if (message.stateyard !== "error" || !message.scene) return before;
  return outgoing(message.scene, message.diagnostics, before.errors.length > 0 ? before.good : before.scene);
}
