//! Guards and actions that do not parse.

use crate::diagnostic::Message;

catalogue! {
    // Characters
    look_alike(character: &str, kind: Message, plain: &str) =
        error("look-alike", "{character:code} is {kind}", "Type {plain:code} instead.");
    unclosed_text() = error("syntax", "this text has no closing quote", "End it with the quote that starts it.");
    not_an_operator(written: &str, instead: &str) =
        error("syntax", "{written:code} is not an operator", "Write {instead:code}.");
    hash_comment() = error("syntax", "`#` does not start a comment", "Write `//`.");
    invisible_character() = error("syntax", "an invisible or typeset character stands here", "Remove it.");
    stray_character(character: &str) =
        error("syntax", "{character:code} has no meaning here", "Remove it, or put text in quotes.");

    // Grammar
    assign_for_equals() = error("assign-for-equals", "`=` sets a variable", "To compare, write `==`.");
    not_assignable() = error("read-only", "this can't be set", "Put one of the agent's own variables before the `=`.");
    chained_comparison() = error("syntax", "comparisons can't be chained", "Write `a < b and b < c`.");
    expression_too_deep() =
        error("limit", "this expression is nested past the limit of 128 deep", "Keep parts of it in variables.");
    line_ends_early(wanted: Message) = error("syntax", "expected {wanted}, but the line ends", "Finish it.");
    unexpected_token(wanted: Message, found: &str) = error("syntax", "expected {wanted}, but found {found:quoted}");

    // What the parser wanted
    the_token(token: &str) = phrase("{token:code}");
    a_value() = phrase("a value");
    an_operator_or_the_end() = phrase("an operator or the end");
    a_separator() = phrase("`;` or a new line");

    // Helps for an unexpected token
    use_decimal_point() = phrase("Write decimals with a point.");
    pair_brackets() = phrase("Check that the brackets pair up.");
    leave_out_if() = phrase("Leave `if` out of a condition. For a value, write `c ? a : b`.");
    join_with_and() = phrase("Join conditions with `and`.");
    use_lower_case() = phrase("Write `and`, `or` and `not` in lower case.");
    fields_need_no_braces() = phrase("Write fields as `name: value`, with no braces.");
    call_by_name() = phrase("Call a function by its name alone, as in `abs(x)`, and multiply with `*`.");
    numbers_take_no_unit() = phrase("A number takes no unit or suffix: times are in seconds. To multiply, write `*`.");
    something_missing_before() = phrase("Something is missing before it.");
}
