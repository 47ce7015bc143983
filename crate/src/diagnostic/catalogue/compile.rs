//! Names, types and states that do not fit together.

use crate::diagnostic::Message;

catalogue! {
    // Limits
    too_many_states() = error("limit", "there are more states than the limit of 10,000", "Split the machine.");
    too_many_rows() = error(
        "limit",
        "there are more rows than the limit of 100,000",
        "A row counts once for each name in its \"from\": nest those states.",
    );
    too_much_row_text() = error(
        "limit",
        "the rows are over the limit of 16 MB of text",
        "A row counts once for each name in its \"from\": nest those states.",
    );
    too_many_arguments() = error("limit", "this call is past the limit of 64 arguments", "Split it.");

    // States
    no_states() =
        error("missing", "the machine has no states", "List some in \"states\", or add a row to \"transitions\".");
    no_state(name: &str) = error("unknown-state", "no state named {name:quoted}");
    state_named_star() = error("reserved", "a state can't be named \"*\"", "That stands for the machine as a whole.");
    state_twice(name: &str) =
        error("duplicate", "two states are named {name:quoted}", "Names are unique in a machine: rename one.");
    history_with_actions() =
        error("state-type", "a history state is never active, so it has no actions", "Move them to its parent.");
    cannot_hold_states() =
        error("state-type", "a final or history state can't hold states", "Remove its \"type\" or its \"states\".");
    history_alone() =
        error("state-type", "a history state has nothing to remember here", "Add a plain state beside it.");
    initial_outside(state: &str, parent: &str) =
        error("initial", "{state:quoted} is not inside {parent:quoted}", "Name one of its descendants.");
    history_falls_back_on_history() =
        error("initial", "a history state can't fall back on a history beside it", "Name a plain state.");
    star_as_target() = error("reserved", "\"*\" is not a state to go to", "Name a state.");
    targets_in_one_region(first: &str, second: &str) = error(
        "regions",
        "{first:quoted} and {second:quoted} are not in different regions of a parallel state",
        "List at most one state for each region.",
    );

    // Rows
    row_from_history(state: &str) =
        error("dead-row", "{state:quoted} is a history state, and never active", "Start the row from its parent.");
    row_from_end(state: &str) =
        error("dead-row", "{state:quoted} ends the machine, so no row can leave it", "Remove its \"final\" type.");
    continue_with_target() =
        error("conflict", "a row with \"to\" can't continue", "Remove \"continue\", or move \"to\" to a row below.");
    every_with_target() = error(
        "conflict",
        "an \"every\" row stays in its state, so it has no \"to\"",
        "To change state after a time, write \"after\".",
    );

    // Variables
    variable_twice(name: &str) = error("duplicate", "{name:quoted} is declared twice", "Rename one.");
    variable_is_built_in(name: &str) = error("reserved", "{name:quoted} is built in", "Choose another name.");
    variable_not_an_identifier(name: &str) = error(
        "bad-name",
        "{name:quoted} can't be written in an expression",
        "Use letters, digits and _, start with a letter, and avoid words like `and` and `if`.",
    );
    arithmetic_on_boolean(name: &str) =
        error("type", "{name:quoted} is true or false, so it has no arithmetic", "Set it with `=`.");
    assigns_param(name: &str) = error(
        "read-only",
        "{name:quoted} is a param, which all agents share",
        "To change it here, move it to \"vars\".",
    );
    assigns_built_in(name: &str) = error("read-only", "{name:quoted} is built in, and can't be set", "Use a variable.");

    // Unknown names, and their helps
    no_variable_or_param(name: &str) = error("unknown-name", "no variable or param named {name:quoted}");
    no_variable(name: &str) = error("unknown-name", "no variable named {name:quoted}");
    no_function(name: &str) = error("unknown-name", "no function named {name:quoted}");
    no_member(name: &str) = error("unknown-name", "no member named {name:quoted}");
    type_half_width() = phrase("It holds full-width characters from an input method: type them half-width.");
    test_with_in(state: &str) = phrase("To test for that state, write `in('{state}')`.");
    declare_variable() = phrase("Declare it in \"vars\", with its start value.");
    declare_function() = phrase("If it is one of your game's, declare it in \"functions\".");
    only_in_a_scene() = phrase("Senses, movement and other agents exist only in a scene. Here, use a variable.");

    // Types
    type_mismatch(code: &str, found: Message, wanted: Message) =
        error("type", "{code:quoted} is {found}, but {wanted} is needed here", "Use a value of that kind.");
    number_as_condition(code: &str) = error(
        "type",
        "{code:quoted} is a number, but true or false is needed here",
        "Compare it with something, as in `hp > 0`.",
    );
    boolean_as_number(code: &str) = error(
        "type",
        "{code:quoted} is true or false, but a number is needed here",
        "For a number, write `c ? 1 : 0`.",
    );
    action_as_value(code: &str, wanted: Message) = error(
        "type",
        "{code:quoted} is an action, but {wanted} is needed here",
        "Put it on a line of its own in \"do\".",
    );
    text_as_value(wanted: Message) =
        error("type", "this is text, but {wanted} is needed here", "To test for a state, write `in('Name')`.");
    some_text() = phrase("text");
    an_agent() = phrase("an agent");
    a_place() = phrase("a place");
    unused_value() =
        error("no-effect", "this value is worked out and then not used", "Store it in a variable, as in `x = …`.");
    equals_for_assign() = phrase("To set a variable, write `=`, not `==`.");

    // Calls
    incomplete_built_in(name: &str, signature: &str) =
        error("arguments", "{name:quoted} is not whole", "Write {signature:code}.");
    wrong_arguments(name: &str, signature: &str) =
        error("arguments", "{name:quoted} does not take these arguments", "Write {signature:code}.");
    field_not_declared(event: &str, field: &str, kind: &str) = error(
        "type",
        "the field {field:quoted} of {event:quoted} is not declared as {kind:quoted}",
        "Give it that type in \"events\". A field with no type is a number.",
    );
    field_of_two_types(field: &str, first: &str, second: &str) = error(
        "type",
        "the field {field:quoted} has one type in {first:quoted} and another in {second:quoted}",
        "Read it in a row that is \"on\" just one of them, or rename one field.",
    );
    function_is_reserved(name: &str) =
        error("reserved", "{name:quoted} is how the engine asks a game about its agents", "Choose another name.");
    too_much_stand_in_text() = error(
        "limit",
        "the stand-ins, counted once for each call, are over the limit of 16 MB of text",
        "Shorten them, or call them in fewer places.",
    );
    assigns_argument(name: &str) = error("read-only", "{name:quoted} is an argument, and can't be set", "Use a variable.");
    field_given_twice() = error("duplicate", "this field is given twice", "Keep one of them.");
    held_misplaced() = error(
        "misplaced",
        "`held` works only directly in a polled row's guard",
        "Use it in the \"when\" of a row with no \"on\", \"after\", \"every\" or \"always\".",
    );
    chance_misplaced() = error(
        "misplaced",
        "`chance` is a rate per second, so it works only in polled rows and tick actions",
        "For a single draw, write `random() < p`.",
    );
}
