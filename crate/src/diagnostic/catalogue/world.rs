//! Mistakes in a scene, and calls that a world refuses.

use crate::diagnostic::Message;

catalogue! {
    // A scene
    scene_lacks_format() = error("format", "a scene must say which format it is in", "Write \"format\": 1.");
    scene_is_newer(format: f64, known: u32) = error(
        "newer-format",
        "this scene is in format {format}, and this Stateyard reads format {known}",
        "Open it with a newer Stateyard.",
    );
    machine_name_too_long(name: &str) =
        error("limit", "the name {name:quoted} is over the limit of 200 characters", "Shorten it.");
    reserved_group_name(name: &str) = error(
        "reserved",
        "{name:quoted} can't name a group or team",
        "In expressions it means the other teams or one's own. Choose another name, such as \"enemies\".",
    );
    group_twice(name: &str) = error("duplicate", "there is already a group named {name:quoted}", "Rename one.");
    machine_twice(name: &str) = error("duplicate", "there is already a machine named {name:quoted}", "Rename one.");
    route_twice(name: &str) = error("duplicate", "there is already a route named {name:quoted}", "Rename one.");
    type_differs_from_machine(name: &str, declared: Message, found: Message) = error(
        "wrong-type",
        "{name:quoted} is {declared} in the machine, but {found} here",
        "Give both the same type.",
    );
    population_min_above_max() = error("range", "min is above max", "Swap them.");
    out_of_range(number: f64, low: f64, high: f64) =
        error("range", "{number} is out of range", "Write a number from {low} to {high}.");
    wrong_count_of_numbers(count: usize, found: usize, wanted: Message) =
        error("wrong-type", "expected {count} numbers, but found {found}", "Write {wanted} here.");
    no_points() = error("missing", "this list is empty", "Write at least one point, like [[80, 50]].");

    // Names that a scene lacks
    no_group(name: &str) = error("unknown-name", "no group named {name:quoted}");
    no_group_or_team(name: &str) = error("unknown-name", "no group or team named {name:quoted}");
    no_machine_in_scene(name: &str) = error("unknown-name", "no machine named {name:quoted}");
    no_route(name: &str) = error("unknown-name", "no route named {name:quoted}");
    no_param(name: &str) = error("unknown-name", "no param named {name:quoted}");
    no_param_or_variable(name: &str) = error("unknown-name", "no param or variable named {name:quoted}");
    no_shape(name: &str) = error("unknown-choice", "no shape named {name:quoted}");
    no_keyboard_key(name: &str) = error("unknown-name", "no key named {name:quoted}");
    write_keyboard_key() =
        phrase("Write one letter or digit, or a key's code such as \"Space\", \"Enter\" or \"KeyD\".");

    // Lists that are too long
    over_scene_limit(count: usize, things: Message, limit: usize) =
        error("limit", "{count} {things} are over the limit of {limit}", "Use fewer.");
    counted_agents() = phrase("agents");
    counted_bars() = phrase("bars");
    counted_controls() = phrase("controls");
    counted_groups() = phrase("groups");
    counted_machines() = phrase("machines");
    counted_points() = phrase("points");
    counted_rings() = phrase("rings");
    counted_routes() = phrase("routes");
    counted_walls() = phrase("walls");

    // What a value should be
    a_whole_number() = phrase("a whole number");
    a_point() = phrase("a point like [80, 50]");
    a_size() = phrase("a width and a height like [160, 100]");
    a_box() = phrase("[x, y, width, height]");
    a_color() = phrase("a colour like \"#f80\" or \"#ff8800\"");
    a_place_or_agent() = phrase("a place or an agent");
    a_quoted_group() = phrase("a group's name in quotes");
    an_agent_or_quoted_group() = phrase("an agent, or a group's name in quotes");
    a_quoted_route() = phrase("a route's name in quotes");
    a_quoted_event() = phrase("an event's name in quotes");
    a_quoted_color() = phrase("a colour like '#f80'");

    // Calls of senses and actions
    argument_takes_no_label(signature: &str) = error("arguments", "this argument takes no label", "Write {signature}.");
    argument_missing(name: &str, wanted: Message, signature: &str) =
        error("arguments", "{name:quoted} also needs {wanted}", "Write {signature}.");
    argument_too_many(signature: &str) = error("arguments", "this argument is one too many", "Write {signature}.");
    argument_of_wrong_type(wanted: Message, found: Message, signature: &str) =
        error("wrong-type", "expected {wanted}, but found {found}", "Write {signature}.");
    name_in_place_of_agent() = phrase("For a group write nearest('group'), and for a route next_waypoint('route').");
    sent_field_twice(signature: &str) = error("duplicate", "this field is written twice", "Write {signature}.");

    // Calls that a world refuses
    no_sense_to_set(name: &str) = error("unknown-name", "no sense named {name:quoted} is declared without a stand-in");
    bad_world_dt(dt: f64) =
        error("bad-dt", "dt is {dt}", "Pass the seconds since the last tick, from 0 to the limit of 3,600.");
    point_not_finite() = error("bad-value", "the point is not two finite numbers", "Pass one like [80, 50].");
    no_control(control: usize) = error("bad-value", "there is no control {control}", "They count from 0.");
    no_agent_in_world(agent: u32) = error(
        "unknown-agent",
        "there is no agent {agent}",
        "It may have gone. `agents()` lists those that are there.",
    );
    world_snapshot_damaged() =
        error("snapshot", "the snapshot is damaged", "Pass back what `snapshot()` or `save()` gave, unchanged.");
    snapshot_of_another_scene() = error(
        "snapshot",
        "the snapshot is of another scene",
        "Pass the scene that it was taken of, or a later one with some of the same groups.",
    );

    // Limits that a running world meets
    too_many_in_world() = error(
        "limit",
        "that is more agents than the limit of 500,000",
        "Use fewer; if they are spawned, give the group a \"limit\", or put a guard on `spawn`.",
    );
    too_many_bullets() =
        error("limit", "there are more bullets in flight than the limit of 100,000", "Shoot less often.");
    too_many_effects() = error(
        "limit",
        "agents went past the limit of 1,000,000 messages, shots and spawns in one step",
        "Look for `send_to` or `spawn` in a row or an `enter` that it sets off again, and add a guard or a timer.",
    );
    too_many_replies() = error(
        "limit",
        "agents answered one another past the limit of 10,000 times in one step",
        "Look for `send_to` or `spawn` in a row or an `enter` that it sets off again, and add a guard or a timer.",
    );
    too_much_sensing() = error(
        "limit",
        "senses looked at more agents and walls in one step than the limit of 300,000,000",
        "Give `nearest`, `count` and `send_to` a small radius, or ask less often with `every`.",
    );
    world_over_budget() = error(
        "limit",
        "timers, cascades and replies went past the limit of about a second's work in one call, so it stopped early",
        "Look for a very short timer or rows that keep setting one another off, or make fewer steps at once.",
    );
    an_agent_or_place_object() = phrase("an object with an agent's id under \"agent\", or with \"x\" and \"y\"");
}
