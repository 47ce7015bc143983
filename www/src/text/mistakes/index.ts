import { translated } from "../index.ts";
import en from "./en.ts";

export const t = translated("mistakes", en);
