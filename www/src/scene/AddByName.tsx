import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { fromStorage } from "../drafts/shelf.ts";
import { Button } from "../ui/Button.tsx";
import { isComposing } from "../ui/keys.ts";
import { Suggestions } from "./fields.tsx";

interface AddProps {
  /** The button's text. */
  action: string;
  /** The field's name. */
  label: string;
  /** The name that is used if none is typed. */
  placeholder: string;
  suggestions?: readonly string[];
  onAdd: (name: string) => void;
}

/** A field for a new thing's name, and the button that adds it. */
export function AddByName({ action, label, placeholder, suggestions, onAdd }: AddProps): JSX.Element {
  // No draft has a place for what is not added yet, so the tab keeps it across a reload.
  const key = `stateyard.adding.${label}`;
  const [typed, setTyped] = useState(() => fromStorage(() => sessionStorage.getItem(key)) ?? "");
  const list = useId();
  function type(text: string): void {
    setTyped(text);
    fromStorage(() => sessionStorage.setItem(key, text));
  }
  function add(): void {
    type("");
    onAdd(typed.trim().normalize() || placeholder);
  }
  return (
    <div class="scene-add">
      <input
        type="text"
        class="input"
        list={suggestions && list}
        aria-label={label}
        placeholder={label}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        value={typed}
        onInput={(event) => type(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && !isComposing(event) && add()}
      />
      {suggestions && <Suggestions id={list} names={suggestions} />}
      <Button icon="plus" onClick={add}>
        {action}
      </Button>
    </div>
  );
}
