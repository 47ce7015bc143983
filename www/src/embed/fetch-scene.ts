import { readLimited, TEXT_LIMIT_MB, TooBigError } from "../player/handover/codec.ts";
import { t } from "../text/embed/index.ts";
import { t as linkText } from "../text/link/index.ts";

/** How long a host may send nothing. A slow download that keeps coming has no time limit. */
const LONGEST_SILENCE_S = 15;

/** The text at an embed's `src`. What it throws has a message for the reader. */
export async function fetchScene(address: string): Promise<string> {
  const silence = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  function waitAfresh(): void {
    clearTimeout(timer);
    timer = setTimeout(() => silence.abort(), LONGEST_SILENCE_S * 1000);
  }

  try {
    waitAfresh();
    // Without cookies, so that a page can't use an embed to read what only the visitor may.
    const response = await fetch(address, { credentials: "omit", signal: silence.signal });
    if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
    return await readLimited(response.body, waitAfresh);
  } catch (cause) {
    if (silence.signal.aborted) throw new Error(t.noAnswer(address, LONGEST_SILENCE_S), { cause });
    if (cause instanceof TooBigError) throw new Error(linkText.tooBig(TEXT_LIMIT_MB), { cause });
    throw new Error(t.fetchFailed(address, (cause as Error).message), { cause });
  } finally {
    clearTimeout(timer);
  }
}
