//! Calls that a machine or a crowd refuses or cuts short, and the reasons that `explain` gives.

use crate::diagnostic::Message;

catalogue! {
    // Arguments
    no_such_agent(agent: u32) =
        error("unknown-agent", "agent {agent} does not exist", "Ids count from 0, and `add` returns new ones.");
    removed_agent(agent: u32) =
        error("unknown-agent", "agent {agent} has been removed", "Ids count from 0, and `add` returns new ones.");
    foreign_handle() = error(
        "bad-handle",
        "the handle is from another program",
        "Look the name up in the program that is running, and again after each `update`.",
    );
    bad_dt(dt: f64) = error(
        "bad-dt",
        "dt is {dt}",
        "Pass the seconds since the last tick: 0 or more, and few enough for the clock to stay finite.",
    );
    cannot_be_set_to(name: &str, value: Message, wanted: Message) =
        error("bad-value", "{name:quoted} can't be set to {value}", "Give it {wanted}.");
    nan_field(name: &str) = error("bad-value", "the field {name:quoted} is NaN", "Send a number, true or false.");
    param_for_new_agent(name: &str) =
        error("bad-value", "{name:quoted} is a param, which all agents share", "Change it with `set`.");
    param_as_column(name: &str) =
        error("bad-value", "{name:quoted} is a param, which all agents share", "Use `get` or `set`.");
    column_length(length: usize, ids: usize) = error(
        "bad-value",
        "the array holds {length} values, but the crowd has {ids} ids",
        "Give it one value for each id, removed ones too.",
    );
    nan_in_column(name: &str, agent: usize) =
        error("bad-value", "the value of {name:quoted} for agent {agent} is NaN", "Give it a number.");
    value_as_column(name: &str, kind: Message) =
        error("bad-value", "{name:quoted} is {kind}, which an array of numbers can't hold", "Use `get` or `set`.");
    field_of_wrong_type(name: &str, found: Message, wanted: Message) =
        error("bad-value", "the field {name:quoted} is {found}", "Send {wanted}.");

    // The game's functions
    missing_functions(signatures: &[&str]) = error(
        "missing-function",
        "the table uses functions that the game has not supplied: {signatures}",
        "Add each to the game's `functions`.",
    );
    sense_of_wrong_type(name: &str, wanted: Message) =
        error("bad-result", "the function {name:quoted} gave a value of the wrong type", "Have it return {wanted}.");

    // Limits
    crowd_too_big() = error("limit", "that is more agents than the limit of 2,000,000", "Use several crowds.");
    too_many_events() = error(
        "limit",
        "an agent has more events waiting than the limit of 10,000, so the newest were dropped",
        "Look for a row that sends more events than it handles.",
    );
    over_budget() = error(
        "budget",
        "this call went past the limit of about a second's work, so it stopped and restarted overdue timers",
        "Pass a smaller dt, or look for a very short timer or a listener that never rests.",
    );
    machine_in_endless_loop(rows: &[Message]) = error(
        "endless-loop",
        "the machine reached the limit of 10,000 rows fired with no time passing, in a loop: {rows}",
    );
    agent_in_endless_loop(agent: u32, rows: &[Message]) = error(
        "endless-loop",
        "agent {agent} reached the limit of 10,000 rows fired with no time passing, in a loop: {rows}",
    );
    row_in_endless_loop(from: &str, to: &str, index: u32) = phrase("{from} → {to} (transitions[{index}])");
    break_endless_loop() = phrase("Add a guard that ends it, or make one of the rows a polled or \"after\" row.");

    // Snapshots
    not_a_snapshot() = error("snapshot", "this is not a Stateyard snapshot", "Pass what `snapshot()` returned.");
    damaged_snapshot() = error(
        "snapshot",
        "the snapshot is damaged",
        "Store all that `snapshot()` returns, and pass it back unchanged.",
    );
    newer_snapshot(found: f64, known: u32) = error(
        "snapshot",
        "the snapshot has format {found}, and this version reads format {known}",
        "Update Stateyard to open it.",
    );
    /// A kind is what the snapshot's own `stateyard` key holds.
    snapshot_of_other_kind(found: &str, wanted: &str) =
        error("snapshot", "the snapshot is of a {found}, not a {wanted}", "Pass it to `create_{found}`.");
    snapshot_with_other_states() = error(
        "snapshot",
        "the snapshot is of another machine, with other states",
        "Pass the definition that it was taken from, or a later one with the same \"name\".",
    );
    snapshot_with_other_name(name: &str) = error(
        "snapshot",
        "the snapshot is of another machine, named {name:quoted}",
        "Pass the definition that it was taken from, or a later one with the same \"name\".",
    );

    // Why a row would fire, or not
    reason_fires() = phrase("It fires.");
    reason_guard() = phrase("Its guard is false.");
    reason_beaten(row: u32) = phrase("Row {row} wins first.");
    reason_held_off(row: u32) = phrase("Row {row} is already at its target, and holds this row off.");
    reason_already_there() = phrase("Its target is active already.");
    reason_not_due() = phrase("Its timer is still running.");
    reason_spent() = phrase("Its timer has fired already.");
    reason_waits_for_event() = phrase("It waits for its event.");
    reason_takes_no_event() = phrase("It is not set off by an event.");
}
