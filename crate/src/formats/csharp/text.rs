//! Indented C# source.

use std::fmt::Write;

#[derive(Default)]
pub struct Text {
    text: String,
    depth: usize,
}

impl Text {
    /// An empty one is left out.
    pub fn line(&mut self, line: &str) {
        if !line.is_empty() {
            self.text.extend(std::iter::repeat_n("    ", self.depth).chain([line, "\n"]));
        }
    }

    /// One empty line, unless a block has just opened.
    pub fn gap(&mut self) {
        if !(self.text.is_empty() || self.text.ends_with("{\n") || self.text.ends_with("\n\n")) {
            self.text.push('\n');
        }
    }

    pub fn comment(&mut self, comment: &str) {
        let harmless: String = comment.chars().map(|letter| if is_visible(letter) { letter } else { ' ' }).collect();
        self.line(format!("// {harmless}").trim_end());
    }

    pub fn block<T>(&mut self, head: &str, fill: impl FnOnce(&mut Self) -> T) -> T {
        self.open(head);
        let result = fill(self);
        self.close("}");
        result
    }

    pub fn open(&mut self, head: &str) {
        self.line(head);
        self.line("{");
        self.depth += 1;
    }

    pub fn close(&mut self, end: &str) {
        self.depth -= 1;
        self.text.truncate(self.text.trim_end().len() + 1);
        self.line(end);
    }

    /// A method, on one line if its body is one short statement.
    pub fn method(&mut self, head: &str, body: &Text) {
        self.gap();
        match body.text.trim_end() {
            "" => self.line(&format!("{head} {{ }}")),
            only if only.len() < 90 && !only.contains('\n') && !only.starts_with("if ") => {
                self.line(&format!("{head} => {}", only.trim_start_matches("return ")));
            }
            _ => self.block(head, |out| out.include(body)),
        }
    }

    /// `{ a, b }` after the head, on one line if it is short.
    pub fn list(&mut self, head: &str, items: &[String], end: &str) {
        if items.iter().map(|item| item.len() + 2).sum::<usize>() + head.len() < 100 {
            return self.line(&format!("{head} {{ {} }}{end}", items.join(", ")).replace("{  }", "{ }"));
        }
        self.open(head);
        items.iter().for_each(|item| self.line(&format!("{item},")));
        self.close(&format!("}}{end}"));
    }

    pub fn include(&mut self, other: &Text) {
        other.text.lines().for_each(|line| if line.is_empty() { self.gap() } else { self.line(line) });
    }

    pub fn include_deeper(&mut self, other: &Text) {
        self.depth += 1;
        self.include(other);
        self.depth -= 1;
    }

    pub fn section(&mut self, title: &str, contents: &Text) {
        self.gap();
        self.comment(&format!("---- {title} ----"));
        self.gap();
        self.include(contents);
    }

    pub fn verbatim(&mut self, text: &str) {
        self.gap();
        self.text.push_str(text);
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn finish(self) -> String {
        self.text
    }
}

/// False for what ends a line in C#, and for what reorders or hides text in an editor.
fn is_visible(letter: char) -> bool {
    !letter.is_control()
        && !matches!(letter, '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}' | '\u{fffd}'..='\u{ffff}')
}

pub fn string(text: &str) -> String {
    let mut literal = String::from('"');
    for letter in text.chars() {
        let _ = match letter {
            '"' | '\\' => write!(literal, "\\{letter}"),
            _ if is_visible(letter) => literal.write_char(letter),
            _ => write!(literal, "\\u{:04x}", letter as u32),
        };
    }
    literal + "\""
}
