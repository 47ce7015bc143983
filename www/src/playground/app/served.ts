/**
 * Under `stateyard serve file`, calls `open` with the file's text now and whenever it changes.
 * Returns whether there is such a file.
 */
export function followServedFile(open: (text: string, name: string) => void): boolean {
  if (!new URLSearchParams(location.search).has("served")) return false;
  let last: string | undefined;
  new EventSource("served").onmessage = ({ data }: MessageEvent<string>) => {
    // The server repeats itself after a reconnection, which must not undo what was edited on the page.
    if (data === last) return;
    last = data;
    const { text, name } = JSON.parse(data) as { text: string; name: string };
    open(text, name);
  };
  return true;
}
