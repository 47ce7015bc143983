import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { pending } from "../model/pending.ts";
import { Button } from "../../ui/Button.tsx";
import { isComposing } from "../../ui/keys.ts";
import { Suggestions } from "../../ui/Suggestions.tsx";
import { VERBATIM } from "../../ui/verbatim.ts";
import "./add-by-name.css";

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
  const [typed, type] = pending(label, "");
  const list = useId();
  function add(): void {
    type("");
    onAdd(typed.trim().normalize() || placeholder);
  }
  return (
    <div class="add-by-name">
      <input
        type="text"
        class="input"
        list={suggestions && list}
        aria-label={label}
        placeholder={label}
        {...VERBATIM}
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
