import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { DEFAULTS, PANELS, writeOptions, type EmbedOptions } from "./options.ts";
import type { EmbedMessage } from "./protocol.ts";
import { t as panelNames } from "../text/embed/index.ts";
import { LANGUAGES } from "../text/index.ts";
import { t } from "../text/share/index.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { useSession } from "../model/session.ts";
import { Handout, LONGEST_LINK } from "./Handout.tsx";
import { useHash, useOutgoing } from "./outgoing.ts";
import { elementSnippet, embedAddress, iframeSnippet } from "./snippets.ts";

export function EmbedDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const { document, origin } = useSession();
  const example = origin.value.kind === "example" && !document.canUndo.value ? origin.value.id : undefined;
  const outgoing = useOutgoing();
  const [options, setOptions] = useState(DEFAULTS);
  const [form, setForm] = useState<"iframe" | "element">("iframe");
  const [height, setHeight] = useState(560);
  const hash = useHash(outgoing.parcel);
  const embedding = { parcel: outgoing.parcel, example, options };
  const fits = (hash?.length ?? 0) < LONGEST_LINK;
  const address = hash && fits ? embedAddress(embedding, hash) : "";
  const change = (changes: Partial<EmbedOptions>): void => setOptions({ ...options, ...changes });

  return (
    <Dialog title={t.embed} onClose={onClose} wide>
      <div class="embedding">
        <div class="embedding-options">
          <Panels chosen={options.panels} onChange={(panels) => change({ panels })} />
          <Choice
            label={t.edit}
            choices={{ table: t.editTable, params: t.editParams, none: t.editNone }}
            value={options.edit}
            onChange={(edit) => change({ edit })}
          />
          <Choice
            label={t.theme}
            choices={{ auto: t.readers, light: t.light, dark: t.dark }}
            value={options.theme}
            onChange={(theme) => change({ theme })}
          />
          <Choice<string>
            label={t.language}
            choices={{ "": t.readers, ...LANGUAGES }}
            value={options.lang}
            onChange={(lang) => change({ lang })}
          />
          <Choice label={t.form} choices={{ iframe: t.iframe, element: t.element }} value={form} onChange={setForm} />
          <label class="tick">
            <input
              type="checkbox"
              checked={options.autoplay}
              onChange={() => change({ autoplay: !options.autoplay })}
            />
            {t.autoplay}
          </label>
          <a href="docs/embedding.html" target="_blank">
            {t.moreOptions}
          </a>
        </div>
        <div class="embedding-preview">
          {address && <Preview key={address} address={address} height={height} onHeight={setHeight} />}
        </div>
        <Handout
          label={t.code}
          copyLabel={t.copyCode}
          value={address && (form === "iframe" ? iframeSnippet(embedding, address, height) : elementSnippet(embedding))}
          fits={fits}
          outgoing={outgoing}
          query={new URLSearchParams(writeOptions(options)).toString()}
        />
      </div>
    </Dialog>
  );
}

interface PreviewProps {
  address: string;
  height: number;
  onHeight: (height: number) => void;
}

function Preview({ address, height, onHeight }: PreviewProps): JSX.Element {
  const frame = useRef<HTMLIFrameElement>(null);
  useLayoutEffect(() => {
    function onMessage({ source, data }: MessageEvent<EmbedMessage>): void {
      if (source === frame.current?.contentWindow && data.stateyard === "height") onHeight(data.height);
    }
    addEventListener("message", onMessage);
    return () => removeEventListener("message", onMessage);
  }, []);
  return <iframe ref={frame} title={t.preview} src={address} height={height} />;
}

type Chosen = EmbedOptions["panels"];

function Panels({ chosen, onChange }: { chosen: Chosen; onChange: (panels: Chosen) => void }): JSX.Element {
  return (
    <fieldset>
      <legend>{t.panels}</legend>
      {PANELS.map((panel) => (
        <label key={panel} class="tick">
          <input
            type="checkbox"
            checked={chosen.includes(panel)}
            disabled={chosen.join() === panel}
            onChange={() => onChange(PANELS.filter((other) => chosen.includes(other) !== (other === panel)))}
          />
          {panelNames[panel]}
        </label>
      ))}
    </fieldset>
  );
}

interface ChoiceProps<Value extends string> {
  label: string;
  choices: Record<Value, string>;
  value: Value;
  onChange: (value: Value) => void;
}

function Choice<Value extends string>({ label, choices, value, onChange }: ChoiceProps<Value>): JSX.Element {
  return (
    <label class="pick">
      <span>{label}</span>
      <select
        class="input"
        aria-label={label}
        value={value}
        onChange={({ currentTarget }) => onChange(currentTarget.value as Value)}
      >
        {Object.entries<string>(choices).map(([id, name]) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}
