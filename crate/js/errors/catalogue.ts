/**
 * The English of every `StateyardError` that starts in JavaScript. Rust's is in `crate/src/diagnostic/catalogue`, and has
 * the same shape: `{name}` is a gap for the argument of that name, and a brace that opens no gap is plain text.
 */

/** Each is its code, what is wrong and what to try. */
export const PROBLEMS = {
  // Arguments
  wrong_argument: ["bad-value", "{name} is {found}", "Pass {wanted}."],
  unknown_option: ["unknown-key", 'unknown key "{key}" in {place}', "Use {keys}."],
  point_of_wrong_length: ["bad-value", "the point is a list of {length}", "Pass two finite numbers, like [80, 50]."],
  variable_needs_agent: [
    "bad-value",
    'each agent has its own "{name}"',
    "Pass the agent's id first, or use `read` and `write`.",
  ],
  param_for_newcomer: ["bad-value", '"{name}" is a param, which all agents share', "Change it with `set`."],
  array_of_wrong_length: [
    "bad-value",
    "the array's length is {length}, but the crowd has {capacity} ids",
    "Make it as long as `capacity`, which counts removed ids too.",
  ],
  detail_needs_agent: [
    "bad-value",
    "in a crowd, `detail` works for one agent at a time, and no `agent` is given",
    "Name one, as in { agent: 0, detail: true }, or leave `detail` out to hear them all.",
  ],

  // Machines and worlds
  machine_disposed: ["disposed", "this machine or crowd has been disposed", "Create a new one, or dispose it later."],
  world_disposed: ["disposed", "this world has been disposed", "Create a new one, or dispose it later."],
  too_many_answers: [
    "endless-loop",
    "listeners answered notices with more inputs than the limit of 100,000 at once",
    "Look for a listener whose `send` sets off the notice that it answers.",
  ],
  callbacks_too_deep: [
    "endless-loop",
    "`on_step` and `on_input` callbacks set one another off past the limit of 100 deep",
    "Look for a callback that always makes a step or gives an input.",
  ],

  // The game's functions
  wrong_result: ["bad-result", 'what the function "{name}" returned is {found}', "Have it return {wanted}."],
  async_function: [
    "bad-result",
    'the function "{name}" is async, and a table can\'t wait for it',
    "Have a plain function start the work, and `send` an event when it is done.",
  ],
  no_position: [
    "bad-result",
    "an agent's position is {found}, with no finite `x` and `y`",
    "Check the option `self`. Supply `position` for agents that keep it elsewhere, and `alive` for destroyed ones.",
  ],
  inside_function: [
    "re-entered",
    "`{method}` was called from inside one of the machine's own functions or hooks, in the middle of a step",
    "Call it from a listener, or after `tick` or `send` has returned.",
  ],
  functions_too_deep: [
    "endless-loop",
    "machines ran one another from their functions past the limit of 100 deep",
    "Look for a function or a hook that creates or runs another machine each time.",
  ],
  agent_needs_id: [
    "snapshot",
    "the machine names one of the game's values as an agent, and a snapshot can hold only its id",
    "Add `id_of(agent)` and `agent_of(id)` to `functions`.",
  ],
  bad_agent_id: ["snapshot", "the id that `id_of` returned is {found}", "Have it return text or a finite number."],
  id_needs_agent: [
    "snapshot",
    "the snapshot names the game's agents by id, and nothing finds them again",
    "Add `agent_of(id)` to `functions`.",
  ],
  damaged_agents: [
    "snapshot",
    "the snapshot's `agents` are damaged",
    "Store all that `snapshot()` returns, and pass it back unchanged.",
  ],

  // The tools
  not_text: ["wrong-type", "expected text, but found {found}", "{advice}"],
  path_not_keys: ["wrong-type", "the path is not a list of keys", 'Pass one like ["transitions", 3, "do"].'],
  rename_needs_object: ["wrong-type", "`rename` takes an object, not its text", "Pass it through `JSON.parse` first."],
  not_utf8: [
    "encoding",
    "this file is not UTF-8 text",
    'Save it again as UTF-8: in Excel, choose "CSV UTF-8" under Save As.',
  ],

  // The inspector
  inspect_needs_page: ["no-page", "`inspect` needs a page", "Without one, call `explain` and `subscribe` yourself."],
  inspect_needs_machine: [
    "bad-value",
    "`inspect` takes a machine or a crowd",
    "Pass what `create_machine` or `create_crowd` returned.",
  ],
  inspect_needs_element: [
    "bad-value",
    "the element for `inspect` is not there",
    "Check the selector, or leave it out to float.",
  ],
  /** Shown in the inspector and never thrown, so its words come from there, in the reader's language. */
  edit_refused: ["bad-value", "{message}", "{help}"],

  // The command line
  file_is_folder: ["unreadable", "it is a folder", "Name the files in it."],
  file_unreadable: ["unreadable", "it can't be read: {reason}", "Check the file's name."],
  file_too_big: ["limit", "it is over the limit of {megabytes} MB", "Split it up."],
} as const;

/** What fills the gaps of those. */
export const PHRASES = {
  // Which argument is wrong
  a_breakpoint: "a breakpoint",
  the_agent_id: "the agent's id",
  the_agents_option: "agents",
  the_array: "the array",
  the_array_to_fill: "the array to fill",
  the_breakpoints: "the breakpoints",
  the_budget: "the budget",
  the_callback: "the callback",
  the_canvas: "the canvas",
  the_cell: "the cell",
  the_column: "the column",
  the_control: "the control",
  the_count: "the count",
  the_dt: "dt",
  the_event: "the event",
  the_factor: "the factor",
  the_field: 'the field "{name}"',
  the_function: 'the function "{name}"',
  the_functions: "`functions`",
  the_group: "the group",
  the_hook: "{state}.{kind}",
  the_hooks_of: 'the hooks of "{state}"',
  the_input_type: "the input's type",
  the_key: "the key",
  the_listener: "the listener",
  the_machine: "the machine",
  the_options: "the options",
  the_param: "the param",
  the_param_owner: "the param's owner",
  the_payload: "the payload",
  the_point: "the point",
  the_point_x: "the point's x",
  the_point_y: "the point's y",
  the_row: "the row",
  the_seed: "the seed",
  the_selves: "a crowd's `self`",
  the_slack: "the slack",
  the_speed: "the speed",
  the_state: "the state",
  the_value: "the value",
  the_value_for: 'the value for "{name}"',
  the_variable: "the variable",
  the_vars: "`vars`",
  the_zoom: "the zoom",
  what_to_bind: "what to bind",

  // What it is, and should be
  of_type: "of type {type}",
  a_boolean: "true or false",
  a_column_name: '"from", "on" or "to"',
  a_count_of_agents: "a whole number of agents, up to the limit of 2,000,000",
  a_float_array: "a Float64Array",
  a_free_canvas: "a canvas that has no other kind of context",
  a_function: "a function",
  a_list: "a list",
  a_logged_input: "what `on_input` was given",
  a_name_as_text: "its name as text",
  a_number: "a number",
  a_number_or_boolean: "a number, true or false",
  a_place: "an object with a finite x and y, or null",
  a_text: "text",
  a_typed_array: "a typed array",
  a_whole_number: "a whole number",
  a_whole_number_from_zero: "a whole number from 0",
  all_or_followed: '"all" or "followed"',
  an_agent: "a value of the game's that is no promise, or null",
  an_object: "an object",
  an_object_of_fields: "an object like { damage: 10 }",
  functions_by_name: "an object like { can_see: (self, who) => true }",
  hooks_by_state: "{ State: { enter } }",
  its_selves: "a list with a value for each id",
  its_text: "its text",
  seconds_since_tick: "the seconds since the last tick",
  two_finite_numbers: "two finite numbers, like [80, 50]",

  // What to try
  pass_expression: "Pass the guard or action as it is written.",
  pass_file_name: "Give `file` as a name.",
  pass_file_text:
    "Pass the file's text and a format's name. Turn bytes into text with `decode_text`, and an object with `JSON.stringify`.",
  pass_json_text: "Pass the document's JSON text: an object has no lines.",
  pass_machine_name: "Pass the machine's name, or leave it out.",
  pass_names: "Give `kind` and each name as text.",
} as const;
