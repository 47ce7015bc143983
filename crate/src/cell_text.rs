//! The grammar of a table's From, On and To cells. A cell means the same whether it is typed or imported.
//!
//! ```
//! use stateyard::cell_text::{OnCell, read_on, write_on};
//!
//! let OnCell::Trigger(timer) = read_on("After 500 ms") else { panic!("a timer is a trigger") };
//! assert_eq!(write_on(&timer), "after 0.5");
//! ```
//!
//! Reading never fails: the compiler reports what is wrong with the row. Whatever is written reads back the same.

use crate::definition::{Duration, LookAlike, Trigger, Value};
use crate::expr::{TokenKind, parse_expression, tokenize};
use crate::text::{number_text, parse_number};

/// Input methods type the full-width and the ideographic comma.
const SEPARATORS: [char; 4] = [',', '，', '、', '\n'];
const NOTHING: [&str; 8] = ["", "n/a", "-", "--", "–", "—", "−", "－"];
const ANY_STATE: [&str; 4] = ["any", "(any)", "any state", "anystate"];
/// With what the page shows in an empty On cell, in each of its languages.
const EACH_TICK: [&str; 7] = ["each tick", "every tick", "each frame", "every frame", "每一帧", "매 틱", "mỗi nhịp"];

/// Each unit of time, and how many of it make a second. `ms` stands before `s`, which it ends with.
const UNITS: [(&str, f64); 8] = [
    ("ms", 1000.0),
    ("seconds", 1.0),
    ("second", 1.0),
    ("sec", 1.0),
    ("s", 1.0),
    ("秒", 1.0),
    ("초", 1.0),
    ("giây", 1.0),
];

/// What an On cell holds.
#[derive(Clone, Debug, PartialEq)]
pub enum OnCell {
    /// Events, a timer, `always`, or nothing for a row that is looked at on each tick.
    Trigger(Trigger),
    /// A comparison such as `hp < 30`. It is the row's guard: nothing would send an event of that name.
    Guard(String),
}

/// The states of a From cell, where `any` is `*`.
pub fn read_from(cell: &str) -> Vec<String> {
    if is_among(cell.trim(), &ANY_STATE) { vec!["*".to_owned()] } else { read_to(cell) }
}

/// The states of a To cell, where a dash is none.
pub fn read_to(cell: &str) -> Vec<String> {
    if is_nothing(cell.trim()) { Vec::new() } else { read_names(cell) }
}

/// Reads `hit, miss`, `after 2 s`, `every wait`, `always`, `each tick` or `hp < 30`. Its words may be in any case.
pub fn read_on(cell: &str) -> OnCell {
    let cell = cell.trim();
    OnCell::Trigger(if is_nothing(cell) || is_among(cell, &EACH_TICK) {
        Trigger::Polled
    } else if cell.eq_ignore_ascii_case("always") {
        Trigger::Always
    } else if let Some(length) = timer_length(cell, "after") {
        Trigger::After(read_duration(length))
    } else if let Some(length) = timer_length(cell, "every") {
        Trigger::Every(read_duration(length))
    } else if let Some(guard) = comparison(cell) {
        return OnCell::Guard(guard.to_owned());
    } else {
        Some(read_names(cell)).filter(|events| !events.is_empty()).map_or(Trigger::Polled, Trigger::On)
    })
}

/// The text of an On cell.
pub fn write_on(trigger: &Trigger) -> String {
    let timer = |word: &str, length: &Duration| {
        let text = match length {
            Duration::Seconds(seconds) => return format!("{word} {}", number_text(*seconds)),
            Duration::Expression(text) => text,
        };
        let plain = format!("{word} {text}");
        let is_plain = matches!(read_on(&plain), OnCell::Trigger(read) if read == *trigger);
        if is_plain { plain } else { format!("{word} {}", in_quotes(text)) }
    };
    match trigger {
        Trigger::Polled => String::new(),
        Trigger::Always => "always".to_owned(),
        Trigger::On(events) => write_names(events, reads_as_events),
        Trigger::After(length) => timer("after", length),
        Trigger::Every(length) => timer("every", length),
    }
}

/// The text of a From or To cell.
pub fn write_states(states: &[String]) -> String {
    write_names(states, reads_as_states)
}

/// Whether a cell reads as these names.
pub(crate) type ReadsAs = fn(&str, &[String]) -> bool;

pub(crate) fn reads_as_states(cell: &str, names: &[String]) -> bool {
    read_from(cell) == names
}

pub(crate) fn reads_as_events(cell: &str, names: &[String]) -> bool {
    matches!(read_on(cell), OnCell::Trigger(Trigger::On(events)) if events == names)
}

/// A name that would read as something else is in double quotes.
fn write_names(names: &[String], reads_as: ReadsAs) -> String {
    let is_plain = |name: &String| !name.starts_with('"') && reads_as(name, std::slice::from_ref(name));
    let written = |name: &String| if is_plain(name) { name.clone() } else { in_quotes(name) };
    let cell = names.iter().map(written).collect::<Vec<_>>().join(", ");
    // Names that are plain alone may not be so together: `f(a` and `b) < 1`.
    if names.len() == 1 || reads_as(&cell, names) {
        return cell;
    }
    names.iter().map(|name| in_quotes(name)).collect::<Vec<_>>().join(", ")
}

/// Names parted by commas, each bare or in double quotes; or a JSON list of them.
pub(crate) fn read_names(cell: &str) -> Vec<String> {
    let mut rest = cell.trim();
    if let Some(names) = json_names(rest) {
        return names;
    }
    let mut names = Vec::new();
    while !rest.is_empty() {
        let ends_name = |after: &str| after.split(SEPARATORS).next().is_none_or(|gap| gap.trim().is_empty());
        if let Some((name, after)) = split_quoted(rest).filter(|(_, after)| ends_name(after)) {
            names.push(name);
            rest = after;
        } else {
            let (name, after) = rest.split_once(SEPARATORS).unwrap_or((rest, ""));
            names.extend((!name.is_empty()).then(|| name.trim_end().to_owned()));
            rest = after;
        }
        rest = rest.trim_start();
    }
    names
}

fn json_names(cell: &str) -> Option<Vec<String>> {
    let Ok(Value::List(items)) = cell.starts_with("[\"").then(|| Value::from_json(cell))? else { return None };
    items.into_iter().map(|item| if let Value::Text(name) = item { Some(name) } else { None }).collect()
}

/// As a spreadsheet quotes: a quote inside is written twice.
fn in_quotes(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// Undoes [`in_quotes`] at the start of the text. Also gives what follows the closing quote.
fn split_quoted(text: &str) -> Option<(String, &str)> {
    let (mut inside, mut rest) = (String::new(), text.strip_prefix('"')?);
    loop {
        let (piece, after) = rest.split_once('"')?;
        inside.push_str(piece);
        let Some(more) = after.strip_prefix('"') else { return Some((inside, after)) };
        inside.push('"');
        rest = more;
    }
}

/// What follows the word that starts a timer. Prose such as `after the bell` is an event's name instead.
fn timer_length<'c>(cell: &'c str, word: &str) -> Option<&'c str> {
    let (start, rest) = cell.split_at_checked(word.len())?;
    let is_word =
        start.eq_ignore_ascii_case(word) && rest.chars().next().is_none_or(|it| it.is_whitespace() || it == '(');
    let is_prose = || {
        let tokens = tokenize(rest);
        matches!(&tokens[..], [first, second, ..] if first.kind == TokenKind::Identifier && second.kind == first.kind)
    };
    (is_word && !is_prose()).then_some(rest.trim_start())
}

/// A number with or without a unit, or else an expression. One in double quotes is taken as it stands.
pub(crate) fn read_duration(text: &str) -> Duration {
    if let Some((expression, "")) = split_quoted(text) {
        return Duration::Expression(expression);
    }
    let inside = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(text);
    let (number, per_second) = without_unit(inside.trim());
    let number = match number.split_once(',') {
        Some((whole, rest)) if !may_be_thousands(whole, rest) => format!("{whole}.{rest}"),
        _ => number.to_owned(),
    };
    let seconds = is_number(&number).then(|| parse_number(&number) / per_second).filter(|it| it.is_finite());
    seconds.map_or_else(|| Duration::Expression(text.to_owned()), Duration::Seconds)
}

/// The text before its unit of time, and how many of that unit make a second.
pub(crate) fn without_unit(text: &str) -> (&str, f64) {
    let found = UNITS.iter().find_map(|&(unit, per_second)| Some((text.strip_suffix(unit)?.trim(), per_second)));
    found.unwrap_or((text.trim(), 1.0))
}

/// Whether the comma between these digits could part thousands, as in `1,500`, as well as be a decimal one.
pub(crate) fn may_be_thousands(whole: &str, rest: &str) -> bool {
    rest.len() == 3 && whole.len() <= 3 && !whole.starts_with('0')
}

pub(crate) fn is_number(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text);
    matches!(&tokenize(digits)[..], [only] if only.kind == TokenKind::Number && only.span.len() == digits.len())
}

/// Whether the cell is empty, or has a dash to say so.
pub(crate) fn is_nothing(cell: &str) -> bool {
    is_among(cell, &NOTHING)
}

/// The cell, less a first `when` or `if`, if it is an expression that compares.
fn comparison(cell: &str) -> Option<&str> {
    if cell.starts_with('"') || !cell.contains(['<', '>', '=', '＜', '＞', '＝', '≤', '≥', '≠']) {
        return None;
    }
    let introduced = cell.split_once(' ').filter(|(word, _)| is_among(word, &["when", "if"]));
    let text = introduced.map_or(cell, |(_, rest)| rest.trim_start());
    // Look-alike signs and decimal commas are slips in a guard. They must not turn it into an event.
    let plain = |letter: char| LookAlike::of(letter).map_or_else(|| letter.to_string(), |it| it.plain);
    let mended: String = text.chars().map(plain).collect();
    let compares = |kind| matches!(kind, TokenKind::Operator(operator) if operator.is_comparison());
    let parses = parse_expression(&mended).is_ok() || parse_expression(&with_decimal_points(&mended)).is_ok();
    (parses && tokenize(&mended).iter().any(|token| compares(token.kind))).then_some(text)
}

fn with_decimal_points(text: &str) -> String {
    let is_digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let is_decimal = |at: usize| at > 0 && is_digit(at - 1) && is_digit(at + 1);
    text.char_indices().map(|(at, letter)| if letter == ',' && is_decimal(at) { '.' } else { letter }).collect()
}

pub(crate) fn is_among(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text.eq_ignore_ascii_case(word))
}
