import { useEffect, useMemo, useState } from "preact/hooks";
import type { Diagnostic, Scene } from "stateyard/world/slim";
import { lastGood } from "../model/last-good.ts";
import { useSession } from "../model/session.ts";
import { encodeHash } from "./codec.ts";
import { parcelOf, type Parcel } from "./parcel.ts";

/** A scene that is about to be handed on. */
export interface Outgoing {
  scene: Scene;
  errors: readonly Diagnostic[];
  /** What runs in its place, if it has errors. */
  good?: Scene;
  parcel: Parcel;
}

export function outgoing(scene: Scene, errors: readonly Diagnostic[] = [], good?: Scene): Outgoing {
  return { scene, errors, good, parcel: parcelOf(scene, good) };
}

/** The scene that is open in the playground. */
export function useOutgoing(): Outgoing {
  const { document } = useSession();
  const [scene, errors, good] = [document.value.value, document.errors.value, lastGood(document)];
  return useMemo(() => outgoing(scene, errors, good), [scene, errors, good]);
}

/** The parcel as the hash of a link. Undefined until it is made. */
export function useHash(parcel: Parcel): string | undefined {
  const [made, setMade] = useState<{ parcel: Parcel; hash: string }>();
  useEffect(() => {
    let isCurrent = true;
    void encodeHash(parcel).then((hash) => isCurrent && setMade({ parcel, hash }));
    return () => void (isCurrent = false);
  }, [parcel]);
  return made?.parcel === parcel ? made.hash : undefined;
}
