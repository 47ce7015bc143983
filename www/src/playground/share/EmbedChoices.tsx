import type { JSX } from "preact";
import { t as panelNames } from "../../text/embed/index.ts";
import { LANGUAGES } from "../../text/index.ts";
import { t } from "../../text/share/index.ts";
import { PANELS, type EmbedOptions } from "../../player/handover/options.ts";

export type Form = "iframe" | "element";

interface EmbedChoicesProps {
  options: EmbedOptions;
  onOptions: (options: EmbedOptions) => void;
  form: Form;
  onForm: (form: Form) => void;
}

export function EmbedChoices({ options, onOptions, form, onForm }: EmbedChoicesProps): JSX.Element {
  const change = (changes: Partial<EmbedOptions>): void => onOptions({ ...options, ...changes });
  return (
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
      <Choice label={t.form} choices={{ iframe: t.iframe, element: t.element }} value={form} onChange={onForm} />
      <label class="tick">
        <input type="checkbox" checked={options.autoplay} onChange={() => change({ autoplay: !options.autoplay })} />
        {t.autoplay}
      </label>
      <a href="docs/embedding.html" target="_blank">
        {t.moreOptions}
      </a>
    </div>
  );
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
