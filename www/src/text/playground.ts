import type { Bundles } from "./index.ts";

/** The areas that only the playground shows. They are apart so that an embed does not wait for them. */
export const PLAYGROUND_TEXT: Bundles = {
  zh: () => import("./zh-playground.ts"),
  ko: () => import("./ko-playground.ts"),
  vi: () => import("./vi-playground.ts"),
};
