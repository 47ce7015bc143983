import { translated } from "..";
import en from "./en";

export const t = translated("ui", en);
