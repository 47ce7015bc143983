import { check, init } from "stateyard/tools";
import { beforeAll, expect, test } from "vitest";
import { formatPath, parsePath } from "../../../www/src/editor/model/path.ts";

beforeAll(() => init());

test.each(["cat", "猫", "7", "big cat", "v1.2", "a[0]", 'say "hi"', "back\\ slash"])(
  "the page spells and reads a path through %s as the checker does",
  (name) => {
    const machine = { states: ["A"], transitions: [{ from: "A", to: "Nowhere" }] };
    const [{ path }] = check({ format: 1, machines: { [name]: machine }, groups: [] });
    const keys = ["machines", name, "transitions", 0, "to"];
    expect(formatPath(keys)).toBe(path);
    expect(parsePath(path)).toEqual(keys);
  },
);
