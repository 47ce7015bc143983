import type { JSX } from "preact";
import type { Crowd } from "stateyard/slim";
import { readNumber } from "../editor/explain/format.ts";
import { t } from "../text/debugger/index.ts";
import { Button } from "../ui/Button.tsx";
import { Menu, MenuItem } from "../ui/Menu.tsx";
import { StateChip } from "../editor/fields/StateChip.tsx";
import { TextField } from "../ui/TextField.tsx";
import type { Inspection } from "./inspection.ts";

interface AgentPickerProps {
  inspection: Inspection;
  crowd: Crowd;
}

/** Picks an agent by its id, as the next one, or by the state that it is in. */
export function AgentPicker({ inspection, crowd }: AgentPickerProps): JSX.Element {
  const agent = inspection.agent.value;
  function pickTyped(text: string): void {
    const id = readNumber(text);
    if (id !== null && id === id >>> 0) inspection.pick(id);
  }
  return (
    <div class="toolbar agent-picker">
      <span aria-hidden="true">{t.agentId}</span>
      <Button
        kind="quiet"
        icon="minus"
        label={t.previousAgent}
        onClick={() => inspection.pick(inspection.neighbour(agent, -1))}
      />
      <TextField label={t.agentId} inputMode="numeric" value={String(agent)} onCommit={pickTyped} />
      <Button
        kind="quiet"
        icon="plus"
        label={t.nextAgent}
        onClick={() => inspection.pick(inspection.neighbour(agent, 1))}
      />
      <Menu icon="chevron" label={t.pickByState}>
        <ByState inspection={inspection} crowd={crowd} />
      </Menu>
    </div>
  );
}

function ByState({ inspection, crowd }: AgentPickerProps): JSX.Element {
  void inspection.revision.value;
  function pickIn(state: string): void {
    const ids = crowd.agents(state);
    inspection.pick(ids.find((id) => id > inspection.agent.peek()) ?? ids[0] ?? inspection.agent.peek());
  }
  return (
    <>
      {Object.entries(crowd.counts()).map(([state, count]) => (
        <MenuItem key={state} disabled={count === 0} onSelect={() => pickIn(state)}>
          <StateChip name={state} />
          <span class="spacer" />
          <span class="muted">{count.toLocaleString()}</span>
        </MenuItem>
      ))}
    </>
  );
}
