import { t } from "../../text/link/index.ts";
import { decodeHash, NewerLinkError, TEXT_LIMIT_MB, TooBigError } from "./codec.ts";
import type { Parcel } from "./parcel.ts";

/** The scene in an address's hash, if there is one. What it throws has a message for the reader. */
export async function readLink(hash: string): Promise<Parcel | undefined> {
  try {
    return await decodeHash(hash);
  } catch (cause) {
    throw new Error(explain(cause), { cause });
  }
}

function explain(cause: unknown): string {
  if (cause instanceof TooBigError) return t.tooBig(TEXT_LIMIT_MB);
  if (cause instanceof NewerLinkError) return t.newer(cause.version);
  return t.damaged;
}
