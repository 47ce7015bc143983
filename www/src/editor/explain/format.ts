import type { Place } from "stateyard/world/slim";
import { getIn, isRecord } from "../model/path.ts";
import { t } from "../../text/debugger/index.ts";

/** The engine's places have `x` and `y` and nothing else, which tells them from a game's agents. */
export function isPlace(value: unknown): value is Place {
  return isRecord(value) && Object.keys(value).join() === "x,y" && Object.getPrototypeOf(value) === Object.prototype;
}

export function sceneAgentId(value: unknown): number | undefined {
  const id = getIn(value, ["agent"]);
  return typeof id === "number" ? id : undefined;
}

/** A value of any type, short enough to read while it changes. */
export function formatValue(value: unknown, decimals?: number): string {
  if (typeof value === "number") return formatNumber(value, decimals);
  if (typeof value === "boolean" || typeof value === "bigint" || typeof value === "symbol") return String(value);
  if (typeof value === "string") return `'${value}'`;
  if (value === null || value === undefined) return t.noValue;
  if (isPlace(value)) return `(${formatValue(value.x, decimals)}, ${formatValue(value.y, decimals)})`;
  const id = sceneAgentId(value);
  return id === undefined ? nameOf(value) : t.agent(id);
}

/** A game's object goes by its name, its id or its class. */
function nameOf(agent: object): string {
  const names = [getIn(agent, ["name"]), getIn(agent, ["id"]), agent.constructor?.name];
  const name = names.find((name) => typeof name === "number" || (typeof name === "string" && name !== ""));
  return `‹${(name as string | number | undefined) ?? "Object"}›`;
}

function formatNumber(value: number, decimals = Math.abs(value) < 10 ? 2 : 1): string {
  if (Number.isNaN(value)) return String(value);
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "-∞";
  const rounded = Number(value.toFixed(decimals));
  return String(rounded === 0 ? Number(value.toPrecision(2)) : rounded);
}

/** The two sides of a comparison, with as many decimals as it takes to tell them apart. */
export function formatSides(left: unknown, right: unknown): [string, string] {
  if (typeof left !== "number" || typeof right !== "number") return [formatValue(left), formatValue(right)];
  for (const decimals of [undefined, 2, 3, 6]) {
    const sides: [string, string] = [formatValue(left, decimals), formatValue(right, decimals)];
    if (sides[0] !== sides[1] || Object.is(left, right)) return sides;
  }
  return [String(left), String(right)];
}

/** `1:05.3`, with the hour in front once there is one. */
export function formatTime(seconds: number, decimals = 1): string {
  const scale = 10 ** decimals;
  const total = Math.floor(seconds * scale + 1e-6) / scale;
  const [hours, minutes] = [Math.floor(total / 3600), Math.floor(total / 60) % 60];
  const rest = (total % 60).toFixed(decimals).padStart(decimals ? decimals + 3 : 2, "0");
  return hours ? `${hours}:${String(minutes).padStart(2, "0")}:${rest}` : `${minutes}:${rest}`;
}

/** A number as someone types it, full-width digits and a decimal comma included. Null if it is none. */
export function readNumber(text: string): number | null {
  const plain = text.normalize("NFKC").trim().replace(/[,。]/, ".").replace("−", "-").replace("∞", "Infinity");
  return plain === "" || Number.isNaN(Number(plain)) ? null : Number(plain);
}
