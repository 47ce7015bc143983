// Values as the reader types them into Why.
import type { ValueType } from "stateyard/world/slim";
import { readPlace } from "../model/numbers.ts";
import { t } from "../../text/debugger/index.ts";
import { formatValue, isPlace, readNumber, sceneAgentId } from "./format.ts";

/** What a field's text stands for, or why it stands for nothing. An agent is typed as its id in a scene. */
export function readValue(type: ValueType, text: string): { value: unknown } | { refusal: string } {
  if (type === "text") return { value: text };
  const number = readNumber(text);
  if (type !== "agent" && type !== "place")
    return number === null ? { refusal: t.notANumber(text) } : { value: number };
  if (text.trim() === "") return { value: null };
  if (type === "agent") {
    return number !== null && number === number >>> 0 ? { value: { agent: number } } : { refusal: t.notAnAgent(text) };
  }
  const place = readPlace(text);
  return Array.isArray(place) ? { value: { x: place[0], y: place[1] } } : { refusal: t.notAPlace(text) };
}

/** The reverse of `readValue`. */
export function fieldText(value: unknown): string {
  if (typeof value === "string") return value;
  if (value === null) return "";
  return isPlace(value)
    ? `${formatValue(value.x)}, ${formatValue(value.y)}`
    : formatValue(sceneAgentId(value) ?? value);
}

/** What an empty field stands for, or how to fill it. */
export function placeholderFor(type: ValueType): string {
  return { number: "0", boolean: "", text: "", agent: t.noValue, place: "x, y" }[type];
}
