//! Warnings about a machine that compiles, the refusals of `rename`, and what completions say.

use crate::diagnostic::Message;

catalogue! {
    // Rows, counted from 1 as the page shows them
    the_row(number: u32) = phrase("row {number}");
    the_rows(numbers: &[u32]) = phrase("rows {numbers:and}");
    the_rows_and_more(numbers: &[u32], count: usize) = phrase("rows {numbers} and {count} more");

    // Rows that can't fire
    never_true() = warning(
        "never-true",
        "this guard can never be true",
        "No values satisfy all of it. Look for a comparison the wrong way round, or `and` where `or` was meant.",
    );
    fields_need_an_event() = phrase("With no event, its fields are 0. Give the row an \"on\".");
    check_states_together() = phrase("Check that the states in it can be active together with the row's \"from\".");
    timer_preempted(row: u32, state: &str) = warning(
        "shadowed",
        "this timer can never fire: row {row} always leaves {state:quoted} first",
        "Make this time shorter, or give row {row} a guard.",
    );
    shadowed_by_one(row: u32) = warning("shadowed", "this row can never win: row {row} matches whenever it does");
    shadowed_by_many(rows: Message) =
        warning("shadowed", "this row can never win: {rows} between them match whenever it does");
    move_above_or_continue(rows: Message) = phrase("Move it above {rows}, or add \"continue\": true there.");
    move_above_or_narrow(rows: Message) = phrase("Move it above {rows}, or narrow the guard there.");

    // Rows that fire too much
    row_fires_for_ever() = warning(
        "endless-loop",
        "this row would fire for ever, as nothing that it does makes its guard false",
        "Have its \"do\" make the guard false, or remove \"always\" so that it fires once on each tick.",
    );
    rows_fire_for_ever(rows: Message, states: &[&str]) = warning(
        "endless-loop",
        "{rows} would fire for ever: {states:quoted:arrows}",
        "Make their guards exclude each other, or have a \"do\" change what one of them tests.",
    );
    many_rows_fire_for_ever(rows: Message, states: &[&str]) = warning(
        "endless-loop",
        "{rows} would fire for ever: {states:quoted:arrows} → …",
        "Make their guards exclude each other, or have a \"do\" change what one of them tests.",
    );
    flicker_overlap(rows: Message, first: &str, second: &str) = warning(
        "flicker",
        "{rows} can flicker between {first:quoted} and {second:quoted}: both can be true at once",
        "Make the guards exclude each other and leave a gap, such as 30 one way and 35 back.",
    );
    flicker_threshold(rows: Message, first: &str, second: &str) = warning(
        "flicker",
        "{rows} can flicker between {first:quoted} and {second:quoted}: they share one threshold",
        "Leave a gap, such as 30 one way and 35 back.",
    );

    // States
    unreachable_state(state: &str) = warning(
        "unreachable",
        "the state {state:quoted} can never be entered",
        "No row leads to it. Add one with it as \"to\", or remove the state.",
    );
    rows_to_it_are_dead() =
        phrase("The rows that lead to it can never fire, or start from states that are never entered either.");
    leaves_final(state: &str, parent: &str) = warning(
        "leaves-final",
        "this row leaves the final state {state:quoted}, but {parent:quoted} has finished by then",
        "Start the row from {parent:quoted}, on \"done.state.{parent}\". Or remove the \"final\" type of {state:quoted}.",
    );

    // Names that lead nowhere
    unused_variable(name: &str) =
        warning("unused-variable", "{name:quoted} is not used in any guard or action", "Use it, or remove it.");
    unhandled_event(event: &str) = warning(
        "unhandled-event",
        "no row handles the event {event:quoted}",
        "Add a row with it as \"on\". To tell the game instead, write `emit`.",
    );
    check_spelling() = phrase("Check its spelling.");
    done_without_final(event: &str, state: &str) = warning(
        "never-done",
        "the machine never raises {event:quoted}",
        "Give {state:quoted} a child whose \"type\" is \"final\".",
    );
    done_without_state(event: &str, state: &str) =
        warning("never-done", "the machine never raises {event:quoted}", "There is no state named {state:quoted}.");

    // Rename
    new_name_empty(name: &str) = error("bad-name", "the name {name:quoted} is empty", "Type a name.");
    new_name_not_an_identifier(name: &str) = error(
        "bad-name",
        "the name {name:quoted} can't be written in an expression",
        "Use letters, digits and _, start with a letter, and avoid words like `and` and `if`.",
    );
    new_name_is_built_in(name: &str) = error("reserved", "the name {name:quoted} is built in", "Choose another name.");
    new_name_is_star(name: &str) = error("reserved", "the name {name:quoted} stands for all", "Choose another name.");
    new_name_taken(name: &str) = error("duplicate", "the name {name:quoted} is taken", "Choose another name.");
    bullet_event_renamed(event: &str) =
        error("reserved", "bullets from `shoot` always send {event:quoted}", "Keep that name.");

    // Completions. Those of the built-ins stand in their tables.
    about_any_state() = phrase("The machine as a whole, in any state.");
    about_any_event() = phrase("Any event.");
    about_state() = phrase("A state of this machine.");
    about_event() = phrase("An event that is sent or handled here.");
    about_route() = phrase("A route of the arena.");
    about_group() = phrase("A group or team.");
    about_enemy() = phrase("Every agent of another team.");
    about_ally() = phrase("The agent's own team.");
    about_bullet_event() = phrase("A bullet has arrived; `event.damage` says how hard.");
    about_done_event() = phrase("That state has reached a final state.");
    about_field() = phrase("A number that may come with the event.");
    about_param(value: Message) = phrase("A param, common to all agents: {value}.");
    about_typed_variable(kind: &str) = phrase("A variable of the type {kind:quoted}.");
    about_argument() = phrase("An argument of this function.");
    about_function() = phrase("One of the game's own functions.");
    about_variable(value: Message) = phrase("Each agent's own variable; it starts as {value}.");
    about_if() = phrase("Runs statements only while a condition is true: if c { … }.");
    about_else() = phrase("What to run when the `if` before it is false.");
    about_and() = phrase("True if both sides are.");
    about_or() = phrase("True if either side is.");
    about_not() = phrase("True if what follows is false.");
    about_true() = phrase("A condition that always holds.");
    about_false() = phrase("A condition that never holds.");
}
