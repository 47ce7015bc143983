import type { RawWorld } from "#wasm/world";
import { check_id, check_keys, check_name, wrong_argument } from "../errors/arguments.ts";
import { check_optional_point, check_point, check_scalar, check_whole, plain, plain_fields } from "./checks.ts";
import type { Input, WorldValue } from "./types.ts";

/** Makes the raw call that an input stands for. */
export function apply(raw: RawWorld, input: Input): unknown {
  switch (input?.type) {
    case "point":
      return raw.point(...check_optional_point(input.at));
    case "steer":
      return raw.steer(...check_point(input.direction));
    case "press":
      return raw.press(check_whole("the_control", input.control));
    case "send": {
      const { to, event, payload } = input;
      const agent = typeof to === "string" || to === null ? undefined : check_id(to);
      return raw.send(
        agent,
        typeof to === "string" ? to : undefined,
        check_name("the_event", event),
        plain_fields(payload),
      );
    }
    case "set":
      return raw.set(check_id(input.agent), check_name("the_variable", input.name), wrapped(input.value));
    case "set_sense":
      return raw.set_sense(check_id(input.agent), check_name("the_variable", input.name), wrapped(input.value));
    case "set_param": {
      const owner = check_keys("the_param_owner", input.owner, ["group", "machine"]);
      const name = check_name("the_param_owner", "group" in owner ? owner.group : owner.machine);
      return raw.set_param("group" in owner, name, check_name("the_param", input.name), check_scalar(input.value));
    }
    case "place":
      return raw.place(check_id(input.agent), ...check_point(input.at));
    case "add":
      return raw.add(check_name("the_group", input.group), ...check_optional_point(input.at));
    case "remove":
      return raw.remove(check_id(input.agent));
    case "update":
      return raw.update(input.scene, input.renames);
    case "reset":
      return raw.reset(input.options);
    default:
      throw wrong_argument("the_input_type", (input as Input | undefined)?.type, "a_logged_input");
  }
}

/** Rust would take bare text for JSON, and undefined for null. */
function wrapped(value: WorldValue): unknown {
  return { value: value === undefined ? NaN : plain(value) };
}
