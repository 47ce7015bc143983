import type { JSX } from "preact";

interface TabsProps<Id extends string> {
  label: string;
  tabs: readonly { id: Id; name: string }[];
  current: Id;
  onChange: (id: Id) => void;
}

/** A row of tabs. The caller renders the panel, with `role="tabpanel"`. */
export function Tabs<Id extends string>({ label, tabs, current, onChange }: TabsProps<Id>): JSX.Element {
  function onKeyDown(event: KeyboardEvent): void {
    const at = tabs.findIndex((tab) => tab.id === current);
    const offset = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
    if (offset === undefined) return;
    event.preventDefault();
    const next = (offset + tabs.length) % tabs.length;
    onChange(tabs[next]!.id);
    ((event.currentTarget as HTMLElement).children[next] as HTMLElement).focus();
  }
  return (
    <div class="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {tabs.map(({ id, name }) => (
        <button
          key={id}
          type="button"
          role="tab"
          aria-selected={id === current}
          tabIndex={id === current ? 0 : -1}
          onClick={() => onChange(id)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}
