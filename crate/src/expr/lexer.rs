use std::ops::Range;

use super::{Operator, Problem};
use crate::definition::LookAlike;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::catalogue::expr as say;
use crate::text::{is_word_character, slice};

pub const KEYWORDS: [&str; 7] = ["and", "or", "not", "true", "false", "if", "else"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Number,
    /// With its quotes.
    Text,
    /// A string that its line does not close.
    OpenText,
    Identifier,
    /// `not`, `true`, `false`, `if`, `else`. `and` and `or` are operators.
    Keyword,
    Operator(Operator),
    /// `=`, or `+=` and the like.
    Assign(Option<Operator>),
    /// One of `( ) { } , . : ; ? !`
    Mark(u8),
    NewLine,
    Comment,
    /// A character that the language has no use for.
    Stray,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Range<usize>,
}

/// Whether the text can name a variable.
pub fn is_identifier(text: &str) -> bool {
    text.starts_with(starts_word) && text.chars().all(continues_word) && !KEYWORDS.contains(&text)
}

fn starts_word(character: char) -> bool {
    is_word_character(character, true)
}

fn continues_word(character: char) -> bool {
    is_word_character(character, false)
}

/// Never fails, so that an editor can colour broken text too.
pub fn tokenize(source: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut start = 0;
    while let Some((rest, first)) = source.get(start..).and_then(|rest| Some((rest, rest.chars().next()?))) {
        if first != '\n' && (first.is_whitespace() || first == '\u{feff}') {
            start += first.len_utf8();
            continue;
        }
        let (kind, length) = token(first, rest);
        tokens.push(Token { kind, span: start..start + length });
        start += length;
    }
    tokens
}

fn token(first: char, rest: &str) -> (TokenKind, usize) {
    use Operator::*;
    use TokenKind::{Assign, Operator as Binary};
    let bytes = rest.as_bytes();
    let two = match bytes {
        [b'/', b'/', ..] => return (TokenKind::Comment, rest.find('\n').unwrap_or(rest.len())),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => return (TokenKind::Number, number_length(bytes)),
        [b'\'' | b'"', ..] => return text(bytes),
        [b'<', b'=', ..] => Binary(LessOrEqual),
        [b'>', b'=', ..] => Binary(GreaterOrEqual),
        [b'=', b'=', ..] => Binary(Equal),
        [b'!', b'=', ..] => Binary(NotEqual),
        [b'&', b'&', ..] => Binary(And),
        [b'|', b'|', ..] => Binary(Or),
        [b'+', b'=', ..] => Assign(Some(Add)),
        [b'-', b'=', ..] => Assign(Some(Subtract)),
        [b'*', b'=', ..] => Assign(Some(Multiply)),
        [b'/', b'=', ..] => Assign(Some(Divide)),
        _ if starts_word(first) => return word(rest),
        _ => return (single(first), first.len_utf8()),
    };
    (two, 2)
}

fn single(character: char) -> TokenKind {
    match character {
        '<' => TokenKind::Operator(Operator::Less),
        '>' => TokenKind::Operator(Operator::Greater),
        '+' => TokenKind::Operator(Operator::Add),
        '-' => TokenKind::Operator(Operator::Subtract),
        '*' => TokenKind::Operator(Operator::Multiply),
        '/' => TokenKind::Operator(Operator::Divide),
        '%' => TokenKind::Operator(Operator::Remainder),
        '=' => TokenKind::Assign(None),
        '\n' => TokenKind::NewLine,
        '(' | ')' | '{' | '}' | ',' | '.' | ':' | ';' | '?' | '!' => TokenKind::Mark(character as u8),
        _ => TokenKind::Stray,
    }
}

fn word(rest: &str) -> (TokenKind, usize) {
    let length = rest.find(|character| !continues_word(character)).unwrap_or(rest.len());
    let kind = match slice(rest, &(0..length)) {
        "and" => TokenKind::Operator(Operator::And),
        "or" => TokenKind::Operator(Operator::Or),
        word if KEYWORDS.contains(&word) => TokenKind::Keyword,
        _ => TokenKind::Identifier,
    };
    (kind, length)
}

fn number_length(bytes: &[u8]) -> usize {
    let digits = |from: usize| from + bytes[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let mut end = digits(0);
    if let [b'.', b'0'..=b'9', ..] = bytes[end..] {
        end = digits(end + 1);
    }
    match bytes[end..] {
        [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => digits(end + 2),
        _ => end,
    }
}

fn text(bytes: &[u8]) -> (TokenKind, usize) {
    let mut end = 1;
    loop {
        match bytes[end..] {
            [] | [b'\n', ..] => return (TokenKind::OpenText, end),
            [b'\\', b'\\' | b'\'' | b'"', ..] => end += 2,
            [byte, ..] if byte == bytes[0] => return (TokenKind::Text, end + 1),
            _ => end += 1,
        }
    }
}

/// What a string token stands for. A backslash escapes a quote or a backslash, and `\n` is a new line.
pub(crate) fn unquote(token: &str) -> String {
    let mut characters = slice(token, &(1..token.len() - 1)).chars().peekable();
    let mut text = String::new();
    while let Some(character) = characters.next() {
        let escaped = characters.next_if(|next| character == '\\' && matches!(next, '\\' | '\'' | '"' | 'n'));
        text.push(if escaped == Some('n') { '\n' } else { escaped.unwrap_or(character) });
    }
    text
}

/// Why a token can't stand anywhere.
pub(super) fn stray_problem(token: &Token, source: &str) -> Option<Problem> {
    let text = slice(source, &token.span);
    let look_alike = |(at, character): (usize, char)| {
        let LookAlike { plain, kind } = LookAlike::of(character)?;
        let span = token.span.start + at..token.span.start + at + character.len_utf8();
        Some(Problem::at(&span, say::look_alike(slice(source, &span), kind, &plain).fix(&plain)))
    };
    let (suspect, diagnostic) = match token.kind {
        TokenKind::OpenText => {
            let curly_quote = text.char_indices().find(|(_, character)| matches!(character, '’' | '‘' | '”' | '“'));
            (curly_quote, say::unclosed_text())
        }
        TokenKind::Stray => (text.char_indices().next(), stray_character(text)),
        _ => return None,
    };
    Some(suspect.and_then(look_alike).unwrap_or_else(|| Problem::at(&token.span, diagnostic)))
}

fn stray_character(text: &str) -> Diagnostic {
    match text {
        "&" => say::not_an_operator(text, "and").fix("and"),
        "|" => say::not_an_operator(text, "or").fix("or"),
        "^" => say::not_an_operator(text, "pow(a, b)"),
        "#" => say::hash_comment().fix("//"),
        _ if text.chars().any(|character| matches!(character, '\0'..=' ' | '\u{200b}'..='\u{206f}')) => {
            say::invisible_character().fix("")
        }
        _ => say::stray_character(text),
    }
}
