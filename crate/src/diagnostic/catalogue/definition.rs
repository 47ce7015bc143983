//! Broken JSON and values of the wrong shape, with the terms and helps that every area shares.

use crate::diagnostic::Message;

catalogue! {
    line(number: u32) = phrase("line {number}");
    one_more_problem() = phrase("(1 more problem is in `diagnostics`.)");
    more_problems(count: usize) = phrase("({count} more problems are in `diagnostics`.)");

    // Limits
    out_of_memory() = error("limit", "this needs more memory than can be had", "Use fewer agents, variables or timers.");
    too_much_text() = error("limit", "the document is over the limit of 16 MB of text", "Split it into smaller ones.");
    document_too_deep() = error(
        "limit",
        "the document contains itself, or is nested past the limit of 200 levels",
        "Refer to states by name, and nest them at most 64 deep.",
    );
    states_too_deep() = error("limit", "states are nested past the limit of 64 deep", "Flatten some levels.");
    too_many_problems() = error("limit", "there are more problems than the limit of 1,000", "Fix those listed first.");

    // JSON text
    json_empty(line: u32, column: u32) =
        error("json", "broken JSON at line {line}, column {column}: the text is empty", "Start with {.");
    json_ends_early(line: u32, column: u32) = error(
        "json",
        "broken JSON at line {line}, column {column}: the text ends too soon",
        "Look for a missing closing quote or bracket.",
    );
    json_bad_string(line: u32, column: u32) = error(
        "json",
        "broken JSON at line {line}, column {column}: a string can't hold this",
        "Close the quote, and write \\n and \\\\ in a string.",
    );
    json_bad_number(line: u32, column: u32) = error(
        "json",
        "broken JSON at line {line}, column {column}: a number is not complete",
        "Write it like -0.5 or 1e3.",
    );
    json_trailing_comma(line: u32, column: u32) =
        error("json", "broken JSON at line {line}, column {column}: a comma comes last", "Remove that comma.");
    json_comment(line: u32, column: u32) = error(
        "json",
        "broken JSON at line {line}, column {column}: JSON has no comments",
        "Put the remark under a \"note\" key.",
    );
    json_single_quote(line: u32, column: u32) =
        error("json", "broken JSON at line {line}, column {column}: JSON has no single quotes", "Use double quotes.");
    json_lacks_key(line: u32, column: u32) =
        error("json", "broken JSON at line {line}, column {column}: expected a key", "Put the key in double quotes.");
    json_lacks_colon(line: u32, column: u32) =
        error("json", "broken JSON at line {line}, column {column}: expected a colon", "Write \"key\": value.");
    json_lacks_comma(line: u32, column: u32) = error(
        "json",
        "broken JSON at line {line}, column {column}: expected a comma or a closing bracket",
        "Add the missing one.",
    );
    json_lacks_value(line: u32, column: u32) =
        error("json", "broken JSON at line {line}, column {column}: expected a value", "Put text in double quotes.");
    json_trailing_text(line: u32, column: u32) = error(
        "json",
        "broken JSON at line {line}, column {column}: text follows the document",
        "Look for one closing bracket too many.",
    );
    json_look_alike(line: u32, column: u32, character: &str, kind: Message, plain: &str) = error(
        "json",
        "broken JSON at line {line}, column {column}: {character:code} is {kind}",
        "Type {plain:code} instead.",
    );

    // Characters that only look like ASCII
    a_full_width_character() = phrase("a full-width character from an input method");
    a_curly_quote() = phrase("a curly quote, from a word processor or an input method");
    a_typeset_symbol() = phrase("a typeset symbol");
    a_non_breaking_space() = phrase("a non-breaking space");

    // Types
    wrong_type(wanted: Message, found: Message) =
        error("wrong-type", "expected {wanted}, but found {found}", "Write {wanted} here.");
    not_data(wanted: Message) = error(
        "wrong-type",
        "expected {wanted}, but found NaN, a function or the like",
        "Write {wanted} here. Guards and actions are text; for code, see `bind`.",
    );
    /// `null`, `true` or a number, as it is written.
    literal(text: &str) = phrase("{text}");
    the_text(text: &str) = phrase("the text {text:quoted}");
    an_object() = phrase("an object");
    a_list() = phrase("a list");
    a_list_of_states() = phrase("a list like [\"Idle\", {\"name\": \"Chase\"}]");
    quoted_text() = phrase("text in quotes");
    a_boolean() = phrase("true or false");
    a_number() = phrase("a number");
    a_number_or_boolean() = phrase("a number, true or false");
    a_plain_value() = phrase("a number, true, false or text");
    a_start_value() = phrase("a number, true, false, text, or an object whose \"type\" is \"agent\" or \"place\"");
    a_pair_of_coordinates() = phrase("a place like [10, 20]");
    a_name() = phrase("a name");
    a_duration() = phrase("a number of seconds or an expression");

    // Keys
    key_twice(key: &str) = error("duplicate", "the key {key:quoted} is written twice", "Keep one of them.");
    unknown_key(key: &str) = error("unknown-key", "unknown key {key:quoted}");
    keys_here(keys: &[&str]) = phrase("The keys here are {keys:quoted}.");
    keys_here_and_more(keys: &[&str]) = phrase("The keys here are {keys:quoted} and more.");
    missing_key(key: &str) = error("missing", "{key:quoted} is missing", "Add it.");
    no_names() = error("missing", "this list is empty", "Write at least one name.");

    // Helps for a name that is not known
    did_you_mean(name: &str) = phrase("Did you mean {name:quoted}?");
    none_yet() = phrase("There are none yet: add it first.");
    choose_from(names: &[&str]) = phrase("Choose from {names:quoted}.");
    choose_from_and_more(names: &[&str]) = phrase("Choose from {names:quoted} and more.");

    // A machine
    no_type(name: &str) = error("unknown-choice", "no type named {name:quoted}");
    type_from_start_value() = error(
        "wrong-type",
        "only an agent or a place is declared with \"type\"",
        "Write its start value here, such as 0, false or \"calm\".",
    );
    too_many_declared(most: usize) = error("limit", "there are more names here than the limit of {most}", "Remove some.");
    pattern_declared(name: &str) =
        error("bad-name", "{name:quoted} is not one event's name", "Declare each event that has these fields.");
    no_order(name: &str) = error("unknown-choice", "no order named {name:quoted}");
    no_state_type(name: &str) = error("unknown-choice", "no type of state named {name:quoted}");
    param_min_above_max(min: f64, max: f64) = error("range", "min ({min}) is above max ({max})", "Swap them.");
    step_not_positive() = error("range", "a slider's step must be above 0", "Try 1 or 0.1.");
    two_triggers(first: &str, second: &str) = error(
        "conflict",
        "a row can't have both {first:quoted} and {second:quoted}",
        "Keep one, or split it into two rows.",
    );
}
