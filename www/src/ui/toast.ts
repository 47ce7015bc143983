import { signal } from "@preact/signals";

export interface Toast {
  text: string;
  /** An `info` goes by itself; the others stay until they are closed. */
  kind?: "info" | "warning" | "error";
  action?: { label: string; run: () => void };
}

const INFO_MS = 5000;

/** The playground's messages. Components that it shares with embeds and games show theirs in place. */
export const toasts = signal<readonly Toast[]>([]);

export function toast(message: Toast): void {
  toasts.value = [...toasts.peek().filter(({ text }) => text !== message.text), message];
  if ((message.kind ?? "info") === "info") setTimeout(() => dismiss(message), INFO_MS);
}

export function dismiss(message: Toast): void {
  toasts.value = toasts.peek().filter((other) => other !== message);
}

export function toastFailure(error: unknown): undefined {
  toast({ kind: "error", text: error instanceof Error ? error.message : String(error) });
}
