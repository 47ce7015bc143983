//! What each token of an expression is, judged by its neighbours, so that text which does not parse is understood too.

use std::ops::Range;

use serde::Serialize;

use super::vocabulary;
use crate::expr::{TokenKind, tokenize, unquote};
use crate::text::nfc;

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameKind {
    /// A state of one machine.
    State,
    /// An event, in any machine.
    Event,
    /// A variable or a param.
    Var,
    /// One of a machine's `functions`.
    Function,
    /// A group or a team.
    Group,
    /// A machine of a scene.
    Machine,
    /// A list of waypoints in a scene's arena.
    Route,
}

impl NameKind {
    /// Each with the word that the package has for it.
    pub const ALL: [(&'static str, NameKind); 7] = [
        ("state", NameKind::State),
        ("event", NameKind::Event),
        ("var", NameKind::Var),
        ("function", NameKind::Function),
        ("group", NameKind::Group),
        ("machine", NameKind::Machine),
        ("route", NameKind::Route),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::analysis) enum Part<'s> {
    Name,
    /// A name that is being set.
    Assigned,
    Function,
    /// `damage` in `damage: 10`.
    Label,
    /// After a dot, with the token before that.
    Member(&'s str),
    Other(TokenKind),
}

/// A position among the arguments of a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::analysis) struct Call<'s> {
    pub function: &'s str,
    pub argument: usize,
}

#[derive(Clone, Debug)]
pub(in crate::analysis) struct Word<'s> {
    pub part: Part<'s>,
    pub text: &'s str,
    pub span: Range<usize>,
    /// The innermost call that is open just after this token.
    pub call: Option<Call<'s>>,
}

impl Word<'_> {
    pub fn is_quoted(&self) -> bool {
        matches!(self.part, Part::Other(TokenKind::Text | TokenKind::OpenText))
    }

    /// What quoted text in this place names.
    pub fn quoted_kind(&self) -> Option<NameKind> {
        vocabulary::quoted_kind(self.call?)
    }

    /// The identifier, or the text in its quotes, in NFC.
    pub fn name(&self) -> String {
        if self.part == Part::Other(TokenKind::Text) { nfc(&unquote(self.text)) } else { nfc(self.text) }
    }

    /// The span without its quotes.
    pub fn inside(&self) -> Range<usize> {
        match self.part {
            Part::Other(TokenKind::Text) => self.span.start + 1..self.span.end - 1,
            Part::Other(TokenKind::OpenText) => self.span.start + 1..self.span.end,
            _ => self.span.clone(),
        }
    }
}

pub(in crate::analysis) fn words(source: &str) -> Vec<Word<'_>> {
    let tokens = tokenize(source);
    let mut words: Vec<Word> = Vec::with_capacity(tokens.len());
    // For each open bracket: the call that was open before it, and whether it opens one itself.
    let mut brackets: Vec<(Option<Call>, bool)> = Vec::new();
    let mut call = None;
    // The token before this one, and the text of the one before that.
    let (mut previous_part, mut previous, mut before_previous) = (Part::Other(TokenKind::NewLine), "", "");
    for (index, token) in tokens.iter().enumerate() {
        let text = &source[token.span.clone()];
        let in_call = brackets.last().is_some_and(|bracket| bracket.1);
        let part = match (token.kind, tokens.get(index + 1).map(|next| next.kind)) {
            (TokenKind::Identifier, _) if previous == "." => Part::Member(before_previous),
            (TokenKind::Identifier, Some(TokenKind::Mark(b'('))) => Part::Function,
            (TokenKind::Identifier, Some(TokenKind::Mark(b':'))) if in_call && matches!(previous, "(" | ",") => {
                Part::Label
            }
            (TokenKind::Identifier, Some(TokenKind::Assign(_))) => Part::Assigned,
            (TokenKind::Identifier, _) => Part::Name,
            (kind, _) => Part::Other(kind),
        };
        match text {
            "(" => {
                let opens_call = previous_part == Part::Function;
                brackets.push((call, opens_call));
                if opens_call {
                    call = Some(Call { function: previous, argument: 0 });
                }
            }
            ")" => call = brackets.pop().and_then(|bracket| bracket.0),
            "," if in_call => call = call.map(|call| Call { argument: call.argument + 1, ..call }),
            _ => {}
        }
        if !matches!(token.kind, TokenKind::NewLine | TokenKind::Comment) {
            (previous_part, previous, before_previous) = (part, text, previous);
        }
        words.push(Word { part, text, span: token.span.clone(), call });
    }
    words
}

/// Quoted text for a name, without the quotes themselves.
pub fn escape(name: &str, quote: char) -> String {
    name.replace('\\', "\\\\").replace('\n', "\\n").replace(quote, &format!("\\{quote}"))
}

/// Turns rising byte offsets into JavaScript's, in one pass over the text.
pub(in crate::analysis) struct Utf16<'s> {
    source: &'s str,
    byte: usize,
    units: u32,
}

impl<'s> Utf16<'s> {
    pub fn new(source: &'s str) -> Self {
        Self { source, byte: 0, units: 0 }
    }

    pub fn at(&mut self, byte: usize) -> u32 {
        self.units += self.source[self.byte..byte].encode_utf16().count() as u32;
        self.byte = byte;
        self.units
    }

    pub fn span(&mut self, bytes: &Range<usize>) -> [u32; 2] {
        [self.at(bytes.start), self.at(bytes.end)]
    }
}

/// The byte at an offset that JavaScript gave.
pub(in crate::analysis) fn byte_offset(source: &str, units: u32) -> usize {
    let mut seen = 0;
    let past = |&(_, character): &(usize, char)| {
        seen += character.len_utf16();
        seen > units as usize
    };
    source.char_indices().find(past).map_or(source.len(), |(byte, _)| byte)
}

/// A token to colour.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Highlight {
    /// Such as `name`, `number` or `keyword`.
    pub kind: &'static str,
    /// In UTF-16 units.
    pub span: [u32; 2],
}

/// The tokens of a guard or action, for colouring.
pub fn highlight(source: &str) -> Vec<Highlight> {
    let mut offsets = Utf16::new(source);
    let highlight = |word: Word| {
        let kind = match word.part {
            Part::Name | Part::Assigned => "name",
            Part::Function => "function",
            Part::Label | Part::Member(_) => "field",
            Part::Other(TokenKind::NewLine) => return None,
            Part::Other(TokenKind::Number) => "number",
            Part::Other(TokenKind::Text | TokenKind::OpenText) => "string",
            Part::Other(TokenKind::Comment) => "comment",
            Part::Other(TokenKind::Stray) => "invalid",
            Part::Other(_) if word.text.starts_with(char::is_alphabetic) => "keyword",
            Part::Other(TokenKind::Mark(mark)) if !matches!(mark, b'!' | b'?') => "punctuation",
            Part::Other(_) => "operator",
        };
        Some(Highlight { kind, span: offsets.span(&word.span) })
    };
    words(source).into_iter().filter_map(highlight).collect()
}
