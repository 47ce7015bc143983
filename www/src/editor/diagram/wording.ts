import type { Row } from "stateyard/world/slim";
import { namesOf } from "../model/definition.ts";
import { t } from "../../text/diagram/index.ts";
import type { Node } from "./layout/graph.ts";
import { describeRow } from "./layout/labels.ts";

/** A box in words, for tooltips and screen readers. */
export function sayState(node: Node): string {
  if (node.kind === "start") return t.kinds.initial;
  if (node.kind === "any") return node.depth === 1 ? t.anyState : t.anyStateIn(node.parent!.id);
  const traits = [node.initial && t.kinds.initial, node.kind !== "state" && t.kinds[node.kind]].filter(Boolean);
  return traits.length > 0 ? `${node.id} (${traits.join(", ")})` : node.id;
}

/** A whole row in one line. */
export function sayRow(rows: readonly Row[], index: number): string {
  const row = rows[index];
  if (!row) return "";
  const ends = [row.from, row.to].map((names) => namesOf(names).join(", ")).filter(Boolean);
  return [t.row(index + 1), ends.join(" → "), describeRow(row, true)].filter(Boolean).join(" · ");
}
