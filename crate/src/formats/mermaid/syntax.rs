//! The text of a state diagram. It takes all that Mermaid's grammar does. Where Mermaid would draw stray boxes, as for
//! a name with spaces or a label with a semicolon, it reads what the author meant.

use super::MARKER;
use super::diagram::{Arrow, Diagram, Kind, ShapeId, TOP};
use crate::definition::limits;
use crate::diagnostic::catalogue::formats as say;
use crate::diagnostic::{Diagnostic, Error};
use crate::formats::draft::{too_deep, too_many_rows};
use crate::formats::findings::{Findings, Line, Lines, fatal};
use crate::text::nfc;

const NEW_LINE: [char; 2] = ['\n', '\r'];
/// Bytes after a semicolon in which another arrow is looked for.
const LOOKAHEAD: usize = 200;

/// Where each state diagram in the text starts.
pub fn headers(text: &str) -> impl Iterator<Item = usize> {
    text.match_indices("stateDiagram").map(|(at, _)| at).filter(|&at| {
        let (before, after) = (text[..at].trim_end_matches([' ', '\t']), &text[at + "stateDiagram".len()..]);
        let after = after.strip_prefix("-v2").unwrap_or(after);
        let starts_line =
            before.is_empty() || before.ends_with(NEW_LINE) || before.ends_with("%%") || before.ends_with("\">");
        starts_line && (after.is_empty() || after.starts_with(char::is_whitespace) || after.starts_with([';', '%']))
    })
}

pub fn parse(text: &str, findings: &mut Findings) -> Result<Diagram, Error> {
    let lines = Lines::new(text);
    let mut starts = headers(text);
    let start = starts.next().ok_or_else(|| fatal(1, say::mermaid_no_diagram()))?;
    if let Some(second) = starts.next() {
        findings.note(lines.at(second), say::mermaid_second_diagram());
    }
    let header = if text[start..].starts_with("stateDiagram-v2") { "stateDiagram-v2" } else { "stateDiagram" };
    let at = start + header.len();
    let mut parser = Parser {
        text,
        at,
        lines,
        line: 1,
        scopes: Vec::new(),
        last_state: None,
        findings,
        diagram: Diagram::default(),
    };
    parser.diagram.add("", Kind::State, TOP, parser.lines.at(start))?;
    parser.diagram.shapes[TOP].title = front_matter_title(&text[..start]);
    while parser.statement()? {}
    match parser.scopes.last() {
        Some(open) => Err(fatal(open.line, say::mermaid_open_brace())),
        None => Ok(parser.diagram),
    }
}

fn front_matter_title(before: &str) -> Option<String> {
    let mut above = before.lines().rev().filter(|line| !line.trim().is_empty() && !line.trim().starts_with("%%"));
    above.next().filter(|line| line.trim() == "---")?;
    let title = above.take_while(|line| line.trim() != "---").find_map(|line| line.trim().strip_prefix("title:"))?;
    Some(title.trim().trim_matches(['"', '\'']).to_owned())
}

/// An open composite state.
struct Scope {
    composite: ShapeId,
    /// The part of it being read. One that turns out to be its only part is dissolved later.
    region: ShapeId,
    line: Line,
}

struct Parser<'t> {
    text: &'t str,
    at: usize,
    lines: Lines,
    /// Of the statement being read.
    line: Line,
    scopes: Vec<Scope>,
    /// What a `{` would open.
    last_state: Option<ShapeId>,
    findings: &'t mut Findings,
    diagram: Diagram,
}

fn after_keyword<'t>(text: &'t str, keyword: &str) -> Option<&'t str> {
    text.get(..keyword.len()).filter(|word| word.eq_ignore_ascii_case(keyword)).map(|_| &text[keyword.len()..])
}

impl<'t> Parser<'t> {
    fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    /// Takes the text up to the first place where `ends` holds, or else to the end of the line.
    fn take_until(&mut self, ends: impl Fn(&str) -> bool) -> &'t str {
        let rest = self.rest();
        let stop = rest.char_indices().find(|&(at, letter)| NEW_LINE.contains(&letter) || ends(&rest[at..]));
        let taken = &rest[..stop.map_or(rest.len(), |stop| stop.0)];
        self.at += taken.len();
        taken.trim()
    }

    fn take_line(&mut self) -> &'t str {
        self.take_until(|_| false)
    }

    /// Takes the text before `end`, over any number of lines, and `end` too.
    fn take_through(&mut self, end: &str) -> Result<&'t str, Error> {
        let rest = self.rest();
        let found = rest.find(end);
        let length = found.ok_or_else(|| self.broken(say::mermaid_lacks_end(end)))?;
        self.at += length + end.len();
        Ok(&rest[..length])
    }

    fn skip_space(&mut self) {
        self.at = self.text.len() - self.rest().trim_start().len();
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = after_keyword(self.rest(), text).is_some();
        self.at += if found { text.len() } else { 0 };
        found
    }

    /// A word that starts a statement, unless it is a state with an arrow or a description after it.
    fn keyword(&mut self, word: &str) -> bool {
        let follows = |rest: &str| rest.starts_with([' ', '\t']) && !rest.trim_start().starts_with(['-', ':']);
        after_keyword(self.rest(), word).is_some_and(follows) && self.eat(word)
    }

    fn broken(&self, diagnostic: Diagnostic) -> Error {
        fatal(self.line, diagnostic)
    }

    fn scope(&self) -> ShapeId {
        self.scopes.last().map_or(TOP, |scope| scope.region)
    }

    fn mention(&mut self, id: &str) -> Result<ShapeId, Error> {
        if id.is_empty() {
            return Err(self.broken(say::mermaid_lacks_name()));
        }
        self.diagram.mention(&nfc(id), self.scope(), self.line)
    }

    /// Reads one statement. False at the end of the diagram.
    fn statement(&mut self) -> Result<bool, Error> {
        self.skip_space();
        self.line = self.lines.at(self.at);
        let rest = self.rest();
        if rest.is_empty()
            || ["```", "~~~", ":::", "</", "{{<", "{%", "stateDiagram"].iter().any(|end| rest.starts_with(end))
        {
            return Ok(false);
        }
        let is_accessible = |word| after_keyword(rest, word).and_then(|rest: &str| rest.trim_start().chars().next());
        if self.eat("%%{") {
            self.take_through("}%%")?;
        } else if self.eat(MARKER) {
            let comment = self.take_line().to_owned();
            self.diagram.comments.push((comment, self.line));
        } else if rest.starts_with("%%") || rest.starts_with('#') || self.is_styling() {
            self.take_until(|rest| rest.starts_with(" }") && rest[2..].starts_with(NEW_LINE));
        } else if is_accessible("accDescr") == Some('{') {
            self.take_through("}")?;
        } else if is_accessible("accDescr") == Some(':') || is_accessible("accTitle") == Some(':') {
            self.take_line();
        } else if self.eat(";") || self.eat("hide empty description") {
        } else if self.eat("{") {
            self.open()?;
        } else if self.eat("}") {
            self.scopes.pop().ok_or_else(|| self.broken(say::mermaid_stray_closing_brace()))?;
        } else if rest.starts_with("--") && !rest.starts_with("-->") && !self.scopes.is_empty() {
            self.take_until(|rest| !rest.starts_with('-'));
            self.divide()?;
        } else if self.keyword("state") {
            self.state()?;
        } else if self.keyword("note") {
            self.note()?;
        } else if rest.starts_with("mermaid ") && rest.lines().next().is_some_and(|line| line.trim_end().ends_with('{'))
        {
            self.embedded()?;
        } else if !rest.lines().next().is_some_and(|line| line.contains("-->")) && self.keyword("title") {
            self.diagram.shapes[TOP].title = Some(self.take_line().to_owned());
        } else {
            self.arrows()?;
        }
        Ok(true)
    }

    fn is_styling(&mut self) -> bool {
        ["classDef", "class", "style", "click", "scale", "direction"].iter().any(|word| self.keyword(word))
    }

    fn open(&mut self) -> Result<(), Error> {
        let found = self.last_state.take();
        let composite = found.ok_or_else(|| self.broken(say::mermaid_stray_opening_brace()))?;
        if self.scopes.len() == limits::STATE_DEPTH {
            return Err(too_deep(self.line));
        }
        let region = self.diagram.add("", Kind::Region, composite, self.line)?;
        self.scopes.push(Scope { composite, region, line: self.line });
        Ok(())
    }

    fn divide(&mut self) -> Result<(), Error> {
        if let Some(scope) = self.scopes.last_mut() {
            self.diagram.shapes[scope.composite].is_parallel = true;
            scope.region = self.diagram.add("", Kind::Region, scope.composite, self.line)?;
        }
        Ok(())
    }

    /// After `state`: a name or `"title" as name`, then a marker like `<<choice>>` or a description.
    fn state(&mut self) -> Result<(), Error> {
        self.skip_space();
        let mut title = None;
        if self.eat("\"") {
            title = Some(self.take_through("\"")?);
            self.take_until(|rest| !rest.starts_with([' ', '\t']));
            self.eat("as");
        }
        let head = self.take_until(|rest| rest.starts_with(['{', '}']) || rest.starts_with("%%"));
        let (head, remark) = split_label(head);
        let (mut id, marker) = head.split_at(head.find("<<").or(head.find("[[")).unwrap_or(head.len()));
        if let Some((name, text)) = id.split_once(" as \"") {
            (id, title) = (name, Some(text.trim().trim_end_matches('"')));
        }
        let shape = self.mention(Some(without_class(id)).filter(|id| !id.is_empty()).or(title).unwrap_or_default())?;
        let shape = {
            self.last_state = Some(shape);
            &mut self.diagram.shapes[shape]
        };
        match marker.trim_matches(['<', '>', '[', ']', ';']).to_ascii_lowercase().as_str() {
            "choice" => shape.kind = Kind::Choice,
            "fork" => shape.kind = Kind::Fork,
            "join" => shape.kind = Kind::Join,
            "" => {}
            _ => self.findings.note(self.line, say::mermaid_unknown_marker(marker)),
        }
        match title {
            Some(title) if shape.title.is_none() => shape.title = Some(title.to_owned()),
            _ => shape.remarks.extend(title.map(str::to_owned)),
        }
        shape.remarks.extend(remark.map(str::to_owned));
        Ok(())
    }

    fn note(&mut self) -> Result<(), Error> {
        self.skip_space();
        if self.eat("\"") {
            let text = self.take_through("\"")?;
            self.take_line();
            self.diagram.shapes[TOP].remarks.push(text.to_owned());
            return Ok(());
        }
        if !(self.eat("left of") || self.eat("right of")) {
            return Err(self.broken(say::mermaid_stray_note()));
        }
        let id = self.take_until(|rest| rest.starts_with(':') || rest.starts_with("%%"));
        let mut lines = Vec::new();
        if self.eat(":") {
            lines.push(self.take_line().to_owned());
        } else {
            self.take_line();
            while {
                self.skip_space();
                !self.eat("end note")
            } {
                if self.rest().is_empty() {
                    return Err(self.broken(say::mermaid_open_note()));
                }
                lines.push(self.take_line().to_owned());
            }
        }
        let shape = if id == "[*]" { TOP } else { self.mention(id)? };
        self.diagram.shapes[shape].remarks.extend(lines);
        Ok(())
    }

    /// `mermaid id["Title"] {` holds another diagram, and is one state of this one.
    fn embedded(&mut self) -> Result<(), Error> {
        let head = self.take_line()["mermaid".len()..].trim_start();
        self.mention(head.split(['[', ' ', '{']).next().unwrap_or_default())?;
        self.findings.note(self.line, say::mermaid_inner_diagram());
        let mut depth = 1;
        while depth > 0 && !self.rest().is_empty() {
            self.skip_space();
            let line = self.take_line();
            depth += i32::from(line.ends_with('{')) - i32::from(line.starts_with('}'));
        }
        Ok(())
    }

    /// A state, or states with arrows between them, and then perhaps a label.
    fn arrows(&mut self) -> Result<(), Error> {
        let mut from = None;
        loop {
            let is_nested = !self.scopes.is_empty();
            let text = self.take_until(|rest| {
                rest.starts_with([':', '{', ';'])
                    || ["-->", "%%", "@{", " #"].iter().any(|end| rest.starts_with(end))
                    || (is_nested && rest.starts_with('}'))
            });
            let has_class = self.eat(":::");
            if has_class {
                self.skip_space();
                self.take_until(|rest| rest.starts_with([' ', '\t', ':', ';']) || rest.starts_with("-->"));
                self.take_until(|rest| !rest.starts_with([' ', '\t']));
            }
            if self.eat("@{") {
                self.take_through("}")?;
            }
            let goes_on = self.eat("-->");
            // Several statements may share a line: in `A --> B C --> D`, B ends one and C starts the next.
            let shares_line = (from.is_some() && goes_on) || text.contains("[*]");
            let (mut ending, mut starting) = (text, text);
            if shares_line && let Some((first, last)) = text.split_once(char::is_whitespace) {
                (ending, starting) = (first, last.rsplit(char::is_whitespace).next().unwrap_or(last));
            }
            let has_words = !shares_line && text.contains(char::is_whitespace) && !text.starts_with('"');
            if has_words && self.diagram.find(&nfc(text)).is_none() && !text.contains("->") {
                self.findings.note(self.line, say::mermaid_name_with_spaces(text));
            }
            if text.contains("->") {
                return Err(self.broken(say::mermaid_not_an_arrow()));
            }
            let label = if !goes_on && self.eat(":") { self.label() } else { "" };
            if let Some(from) = from {
                let to = self.endpoint(ending, Kind::End)?;
                if self.diagram.arrows.len() > 3 * limits::ROWS {
                    return Err(too_many_rows(self.line));
                }
                self.diagram.arrows.push(Arrow { from, to, label: label.to_owned(), line: self.line });
            } else if !goes_on && text != "[*]" {
                let shape = self.endpoint(text, Kind::Start)?;
                self.last_state = Some(shape);
                self.diagram.shapes[shape].remarks.extend((!label.is_empty()).then(|| label.to_owned()));
            }
            if !goes_on {
                return Ok(());
            }
            from = Some(self.endpoint(starting, Kind::Start)?);
            self.skip_space();
        }
    }

    fn endpoint(&mut self, text: &str, terminal: Kind) -> Result<ShapeId, Error> {
        if text == "[*]" {
            self.diagram.terminal(self.scope(), terminal, self.line)
        } else {
            self.mention(text.trim_matches('"'))
        }
    }

    /// To the end of the line or a comment; or to a semicolon, if another arrow follows it.
    fn label(&mut self) -> &'t str {
        let is_arrow_next = |rest: &str| {
            let mut words = rest.split(NEW_LINE).next().unwrap_or_default().split_whitespace();
            words.next().is_some_and(|word| word.contains("-->"))
                || words.next().is_some_and(|word| word.starts_with("-->"))
        };
        let label = self.take_until(|rest| {
            rest.starts_with("%%")
                || (rest.starts_with(';') && is_arrow_next(&rest[1..rest.floor_char_boundary(LOOKAHEAD)]))
        });
        let ends_entity = |label: &str| {
            label
                .rsplit(|letter: char| !letter.is_ascii_alphanumeric())
                .next()
                .is_some_and(|name| label[..label.len() - name.len()].ends_with(['#', '&']))
        };
        label.strip_suffix(';').filter(|label| !ends_entity(label)).map_or(label, str::trim_end)
    }
}

/// `name : text` in its two parts. A `:::class` stays with the name.
fn split_label(text: &str) -> (&str, Option<&str>) {
    let from = text.find(":::").map_or(0, |at| at + 3);
    text[from..].find(':').map_or((text, None), |at| (text[..from + at].trim(), Some(text[from + at + 1..].trim())))
}

fn without_class(id: &str) -> &str {
    id.split(":::").next().unwrap_or(id).trim().trim_end_matches(';')
}
