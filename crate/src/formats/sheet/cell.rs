//! What a file adds to the grammar of [`cell_text`]: guards against formulas, Markdown's marks, and local ways to
//! write numbers and booleans.

use crate::cell_text::{self, OnCell, ReadsAs, is_number};
use crate::definition::{Duration, Trigger, Value};
use crate::diagnostic::catalogue::formats as say;
use crate::expr::{TokenKind, is_identifier, tokenize};
use crate::formats::code::built_ins;
use crate::formats::findings::{Findings, Line};
use crate::text::{nfc, parse_number};

/// A spreadsheet runs a cell that starts with one of these.
const FORMULA: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// Where a cell may start for a spreadsheet that is set to another delimiter.
const SPLITS: [char; 3] = [';', '\t', '\n'];

fn looks_like_formula(piece: &str) -> bool {
    piece.trim_start_matches(['\'', '"', ' ', '\r']).starts_with(FORMULA)
}

/// Puts an apostrophe before whatever could run as a formula.
pub fn guard(cell: &str) -> String {
    if is_number(cell) {
        return cell.to_owned();
    }
    let pieces = cell.split_inclusive(SPLITS);
    pieces.flat_map(|piece| [if looks_like_formula(piece) { "'" } else { "" }, piece]).collect()
}

/// Undoes [`guard`], and trims.
pub fn unguard(cell: &str) -> String {
    let cell = cell.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}'));
    if !cell.contains(['\'', '\r']) {
        return cell.to_owned();
    }
    let unguarded = |piece| str::strip_prefix(piece, '\'').filter(|rest| looks_like_formula(rest)).unwrap_or(piece);
    cell.split_inclusive(SPLITS).map(unguarded).collect::<String>().replace("\r\n", "\n")
}

/// A Markdown table's cell without the marks for code or emphasis around it, or around each name in it.
pub fn unmarked(cell: &str) -> String {
    fn inside(text: &str) -> Option<&str> {
        let within =
            |mark| text.strip_prefix(mark)?.strip_suffix(mark).filter(|it| !it.is_empty() && !it.contains(mark));
        let emphasis = || ["***", "**", "*", "__", "_"].into_iter().find_map(within);
        within("`").or_else(|| emphasis().map(|rest| inside(rest).unwrap_or(rest)))
    }
    let piece = |piece: &str| {
        let name = piece.trim_end_matches([',', '/']).trim();
        inside(name).map_or_else(|| piece.to_owned(), |plain| piece.replacen(name, plain, 1))
    };
    inside(cell).map_or_else(|| cell.split_inclusive([',', '/']).map(piece).collect(), |plain| plain.trim().to_owned())
}

/// Names parted by commas, in the form in which they are compared.
pub fn names(cell: &str) -> Vec<String> {
    normalised(cell_text::read_names(cell))
}

pub fn sources(cell: &str) -> Vec<String> {
    normalised(cell_text::read_from(cell))
}

pub fn targets(cell: &str) -> Vec<String> {
    normalised(cell_text::read_to(cell))
}

fn normalised(names: Vec<String>) -> Vec<String> {
    names.iter().map(|name| nfc(name)).collect()
}

/// As they are, unless the cell or the file around it would then read as something else.
pub fn from_names(names: &[String], reads_as: ReadsAs) -> String {
    let is_plain = |name: &String| {
        reads_as(&unguard(&guard(name)), std::slice::from_ref(name))
            && !name.bytes().all(|byte| matches!(byte, b'-' | b':'))
            && !name.starts_with(['[', '"', '\u{fffd}'])
            && !name.starts_with("sep=")
            && !name.contains(char::is_control)
            && !["from", "state", "variable", "param", "machine"].iter().any(|header| name.eq_ignore_ascii_case(header))
    };
    let cell = names.join(", ");
    let reads_back = names.iter().all(is_plain) && (names.len() < 2 || reads_as(&cell, names));
    if reads_back { cell } else { exactly(names) }
}

pub fn exactly(names: &[String]) -> String {
    Value::List(names.iter().map(|name| name.as_str().into()).collect()).to_json()
}

/// Reads the cells of one record.
pub struct Cells<'f> {
    pub line: Line,
    pub delimiter: u8,
    pub findings: &'f mut Findings,
}

impl Cells<'_> {
    /// An event column's cell: the row's trigger, and the guard that it may hold in place of one.
    pub fn on(&mut self, cell: &str) -> (Trigger, Option<String>) {
        let trigger = match cell_text::read_on(cell) {
            OnCell::Trigger(Trigger::On(events)) => Trigger::On(normalised(events)),
            OnCell::Trigger(Trigger::After(length)) => Trigger::After(self.timer(cell, length)),
            OnCell::Trigger(Trigger::Every(length)) => Trigger::Every(self.timer(cell, length)),
            OnCell::Trigger(trigger) => trigger,
            OnCell::Guard(guard) => {
                self.findings.note(self.line, say::sheet_event_is_guard(cell));
                return (Trigger::Polled, self.code(&guard));
            }
        };
        (trigger, None)
    }

    /// The length of a timer that stands among the events, where its author may have meant a name.
    fn timer(&mut self, cell: &str, length: Duration) -> Duration {
        let Duration::Expression(text) = length else { return length };
        if text.is_empty() {
            self.findings.error(self.line, say::sheet_timer_lacks_length(cell));
        } else if is_identifier(&text) {
            self.findings.note(self.line, say::sheet_event_is_timer(cell, &text));
        }
        self.duration(&text)
    }

    pub fn duration(&mut self, cell: &str) -> Duration {
        let (number, _) = cell_text::without_unit(cell);
        let is_figures = |letter: char| letter.is_ascii_digit() || letter.is_whitespace() || ".,'".contains(letter);
        // Whether the comma of `1,500` is a decimal one depends on the file's delimiter, so that is settled first.
        match cell_text::read_duration(&self.code(cell).unwrap_or_default()) {
            Duration::Expression(_) if !number.is_empty() && number.chars().all(is_figures) => {
                Duration::Seconds(self.number(number).unwrap_or_default())
            }
            duration => duration,
        }
    }

    pub fn number(&mut self, cell: &str) -> Option<f64> {
        let text = self.code(&cell.replace('−', "-"))?;
        if !is_number(&text) {
            self.findings.error(self.line, say::sheet_not_a_number(cell));
        }
        Some(parse_number(&text))
    }

    /// Spreadsheets write true and false in the user's language.
    pub fn boolean(cell: &str) -> Option<bool> {
        let word = cell.to_lowercase();
        let is_among = |words: &str| words.split(' ').any(|known| known == word);
        let is_true = is_among("true yes y x ✓ wahr vrai verdadero verdadeiro vero 是 真 예 đúng có");
        (is_true || is_among("false no n falsch faux falso 否 假 아니요 sai không")).then_some(is_true)
    }

    pub fn flag(&mut self, cell: &str) -> bool {
        Self::boolean(cell).unwrap_or_else(|| {
            if !matches!(cell, "" | "0" | "1") {
                self.findings.error(self.line, say::sheet_not_a_boolean(cell));
            }
            cell == "1"
        })
    }

    /// A guard or action, with a point for each decimal comma. In a call, a comma between digits parts arguments
    /// unless the call takes just one, or its other commas have a space after them.
    pub fn code(&mut self, cell: &str) -> Option<String> {
        let mut text = cell.to_owned();
        let tokens = if cell.contains(',') { tokenize(cell) } else { Vec::new() };
        let word = |index: usize| tokens.get(index).map_or("", |token| &cell[token.span.clone()]);
        let is_digits = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
        // For each open bracket, whether its commas may be decimal, and those that stand between digits.
        let mut brackets = vec![(true, Vec::new())];
        let mut decimals = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            let before = word(index.wrapping_sub(1));
            let is_nested = brackets.len() > 1;
            match (token.kind, brackets.last_mut()) {
                (TokenKind::Mark(b'('), _) => {
                    let is_call = index > 0 && tokens[index - 1].kind == TokenKind::Identifier;
                    brackets.push((!is_call || built_ins::takes_one(before), Vec::new()));
                }
                (TokenKind::Mark(b','), Some((are_decimal, commas))) => {
                    let (left, right) = (&cell[..token.span.start], &cell[token.span.end..]);
                    if is_digits(before)
                        && left.ends_with(before)
                        && right.starts_with(|next: char| next.is_ascii_digit())
                    {
                        commas.push(index);
                    }
                    *are_decimal |= right.starts_with(' ') && !commas.is_empty()
                        || right.starts_with(' ') && self.delimiter != b',';
                }
                (TokenKind::Mark(b')'), _) if is_nested => decimals.extend(brackets.pop()),
                _ => {}
            }
        }
        for index in decimals.into_iter().chain(brackets).filter(|bracket| bracket.0).flat_map(|bracket| bracket.1) {
            let (whole, rest) = (word(index - 1), word(index + 1));
            if self.delimiter != b';' && cell_text::may_be_thousands(whole, rest) {
                self.findings.error(self.line, say::sheet_ambiguous_comma(whole, rest));
            }
            text.replace_range(tokens[index].span.clone(), ".");
        }
        (!text.is_empty()).then_some(text)
    }
}
