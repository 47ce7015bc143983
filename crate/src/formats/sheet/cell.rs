//! What one cell holds, as people and spreadsheets write it, and how to write it so that it reads back.

use crate::definition::text::{nfc, parse_number, quoted};
use crate::definition::{Duration, Trigger, Value};
use crate::expr::{TokenKind, tokenize};
use crate::formats::findings::{Findings, Line};
use crate::formats::senses;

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

pub fn is_none(cell: &str) -> bool {
    matches!(cell, "" | "n/a" | "N/A" | "-" | "--" | "–" | "—" | "−" | "－")
}

pub fn is_number(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text);
    matches!(&tokenize(digits)[..], [only] if only.kind == TokenKind::Number && only.span.len() == digits.len())
}

const SEPARATORS: [char; 4] = [',', '，', '、', '\n'];

/// Names parted by commas; or exactly, as JSON.
pub fn names(cell: &str) -> Vec<String> {
    let text = |value: &Value| if let Value::Text(name) = value { Some(nfc(name)) } else { None };
    if cell.starts_with("[\"")
        && let Ok(Value::List(items)) = Value::from_json(cell)
        && let Some(names) = items.iter().map(text).collect()
    {
        return names;
    }
    cell.split(SEPARATORS).map(str::trim).filter(|name| !name.is_empty()).map(nfc).collect()
}

pub fn from_names(names: &[String]) -> String {
    let is_plain = |name: &String| {
        self::names(&unguard(&guard(name))) == [name.as_str()]
            && !name.bytes().all(|byte| matches!(byte, b'-' | b':'))
            && !is_none(name)
            && !name.starts_with(['[', '\u{fffd}'])
            && !name.starts_with("sep=")
            && !name.contains(char::is_control)
            && !is_any_state(name)
            && timer_words(name).is_none()
            && !name.eq_ignore_ascii_case("always")
            && !["from", "state", "variable", "param", "machine"].iter().any(|header| name.eq_ignore_ascii_case(header))
    };
    if names.iter().all(is_plain) {
        return names.join(", ");
    }
    exactly(names)
}

pub fn exactly(names: &[String]) -> String {
    Value::List(names.iter().map(|name| name.as_str().into()).collect()).to_json()
}

pub fn is_any_state(cell: &str) -> bool {
    ["any", "(any)", "any state", "anystate"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}

/// `after` or `every` with a number, and what follows the word.
fn timer_words(cell: &str) -> Option<(bool, &str)> {
    let (word, rest) = cell.split_once(' ')?;
    let is_every = word.eq_ignore_ascii_case("every");
    let is_time = is_number(&without_unit(rest).0.replace(',', "."));
    ((is_every || word.eq_ignore_ascii_case("after")) && is_time).then_some((is_every, rest))
}

/// The number, and how many of its unit make a second.
fn without_unit(text: &str) -> (&str, f64) {
    let units = ["ms", "seconds", "second", "sec", "s", "秒", "초", "giây"];
    let found =
        units.iter().find_map(|unit| Some((text.strip_suffix(unit)?, if *unit == "ms" { 1000.0 } else { 1.0 })));
    found.map_or((text.trim(), 1.0), |(number, scale)| (number.trim(), scale))
}

/// Reads the cells of one record.
pub struct Cells<'f> {
    pub line: Line,
    pub delimiter: u8,
    pub findings: &'f mut Findings,
}

impl Cells<'_> {
    /// An event column's cell: names, `always`, `after 2 s` or `every 0.5`.
    pub fn trigger(&mut self, cell: &str) -> Trigger {
        match timer_words(cell) {
            Some((true, time)) => Trigger::Every(self.duration(time)),
            Some((false, time)) => Trigger::After(self.duration(time)),
            None if cell.eq_ignore_ascii_case("always") => Trigger::Always,
            None if cell.is_empty() => Trigger::Polled,
            None => Trigger::On(names(cell)),
        }
    }

    pub fn duration(&mut self, cell: &str) -> Duration {
        let (number, scale) = without_unit(cell);
        match self.code(number).filter(|number| is_number(number)) {
            Some(number) => Duration::Seconds(parse_number(&number) / scale),
            None if number.chars().all(|it| it.is_ascii_digit() || it.is_whitespace() || ".,'".contains(it)) => {
                Duration::Seconds(self.number(number).unwrap_or_default())
            }
            None => Duration::Expression(self.code(cell).unwrap_or_default()),
        }
    }

    pub fn number(&mut self, cell: &str) -> Option<f64> {
        let text = self.code(&cell.replace('−', "-"))?;
        if !is_number(&text) {
            self.findings.error(
                self.line,
                &format!("{} is not a number", quoted(cell)),
                "Write it like 1500 or -0.5, with no thousands separator.",
            );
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
                self.findings.error(
                    self.line,
                    &format!("{} is not true or false", quoted(cell)),
                    "Write true, or nothing.",
                );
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
                    brackets.push((!is_call || senses::takes_one(before), Vec::new()));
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
            if self.delimiter != b';' && rest.len() == 3 && whole.len() <= 3 && !whole.starts_with('0') {
                let message = format!("{whole},{rest} could have a decimal comma or a thousands separator");
                self.findings.error(self.line, &message, &format!("Write {whole}.{rest} or {whole}{rest}."));
            }
            text.replace_range(tokens[index].span.clone(), ".");
        }
        (!text.is_empty()).then_some(text)
    }
}
