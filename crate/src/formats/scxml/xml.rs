//! XML text to a tree, within the limits.

use roxmltree::{Document, Error as Broken, Node, ParsingOptions};

use crate::definition::limits;
use crate::diagnostic::Error;
use crate::diagnostic::catalogue::formats as say;
use crate::formats::findings::{Lines, fatal};

/// The parser follows at most this many references from one in the document.
const REFERENCES: usize = 256;

/// The parser compares an element's attributes with one another.
const ATTRIBUTES: usize = 500;

pub fn parse<'t>(text: &'t str, lines: &Lines) -> Result<Document<'t>, Error> {
    if let Some(first) = text.find("<!ENTITY").filter(|&first| expansion(&text[first..]) > limits::TEXT_BYTES) {
        return Err(too_many_entities(lines.at(first)));
    }
    let mut at = 0;
    for tag in text.split_inclusive('<') {
        if tag.len() > 4 * ATTRIBUTES && tag.matches(['"', '\'']).count() > 2 * ATTRIBUTES && !tag.starts_with('!') {
            return Err(fatal(lines.at(at), say::xml_too_many_attributes()));
        }
        at += tag.len();
    }
    // An editor may leave blank lines before the declaration, where XML allows none.
    let start = text.trim_start();
    let skipped = lines.at(text.len() - start.len()) - 1;
    Document::parse_with_options(start, ParsingOptions { allow_dtd: true, ..ParsingOptions::default() }).map_err(
        |broken| {
            let line = if broken == Broken::UnclosedRootNode || broken == Broken::UnexpectedEndOfStream {
                lines.at(text.trim_end().len())
            } else {
                broken.pos().row + skipped
            };
            match broken {
                Broken::EntityReferenceLoop(_) => too_many_entities(line),
                _ => fatal(line, say::xml_broken(&broken.to_string())),
            }
        },
    )
}

/// The most that the entities declared from here on could expand to.
fn expansion(text: &str) -> usize {
    let last = text.rfind("<!ENTITY").unwrap_or(0);
    let opened = text[last..].find(['"', '\'']).map_or(text.len(), |at| last + at + 1);
    let quote = text[..opened].chars().next_back().unwrap_or_default();
    let closed = text[opened..].find(quote).map_or(text.len(), |at| opened + at);
    let (declarations, body) = text.split_at(closed);
    let nesting = if declarations.contains('&') { REFERENCES } else { 1 };
    declarations.len().saturating_mul(nesting).saturating_mul(body.matches('&').count())
}

fn too_many_entities(line: u32) -> Error {
    fatal(line, say::xml_entities())
}

pub type Element<'x> = Node<'x, 'x>;

/// The child elements, less what editors keep of their layout.
pub fn elements<'x>(parent: Element<'x>) -> impl Iterator<Item = Element<'x>> {
    parent.children().filter(|child| child.is_element() && !matches!(child.tag_name().name(), "editorinfo" | "layout"))
}

/// The name of an element of SCXML's own; empty for any other.
pub fn name<'x>(element: Element<'x>) -> &'x str {
    let own = element.document().root_element().tag_name().namespace();
    if element.tag_name().namespace() == own { element.tag_name().name() } else { "" }
}
