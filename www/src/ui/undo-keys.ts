import { hasCommand, isTyping, letterOf } from "./keys.ts";

/** Ctrl+Z, Ctrl+Shift+Z and Ctrl+Y, but not in a field with uncommitted text, which undoes its own typing. */
export function listenForUndoKeys(root: HTMLElement, history: { undo(): void; redo(): void }): () => void {
  function onKeyDown(event: KeyboardEvent): void {
    const letter = letterOf(event);
    if (!hasCommand(event) || event.altKey || event.defaultPrevented || (letter !== "z" && letter !== "y")) return;
    if (isTyping(event) && !(event.target as Element).matches("select, [data-committed]")) return;
    event.preventDefault();
    if (letter === "y" || event.shiftKey) history.redo();
    else history.undo();
  }
  root.addEventListener("keydown", onKeyDown);
  return () => root.removeEventListener("keydown", onKeyDown);
}
