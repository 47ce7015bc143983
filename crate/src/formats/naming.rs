//! Names that another format's names become.

use rustc_hash::FxHashMap;
use unicode_ident::is_xid_continue;

use crate::analysis::escape;
use crate::compile::BUILTINS;
use crate::expr::is_identifier;
use crate::text::nfc;

/// Hands out names, each once.
#[derive(Debug, Default)]
pub struct Unique {
    /// For each name taken, the last number that was tried after it.
    taken: FxHashMap<String, u32>,
}

impl Unique {
    pub fn reserving<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self { taken: names.into_iter().map(|name| (name.to_owned(), 1)).collect() }
    }

    pub fn is_taken(&self, name: &str) -> bool {
        self.taken.contains_key(name)
    }

    /// `wanted` if it is free, or else that with the separator and a number.
    pub fn claim(&mut self, wanted: &str, separator: &str) -> String {
        let mut name = wanted.to_owned();
        while self.is_taken(&name) {
            let number = self.taken.entry(wanted.to_owned()).or_default();
            *number += 1;
            name = format!("{wanted}{separator}{number}");
        }
        self.taken.insert(name.clone(), 1);
        name
    }
}

/// Whether a variable may have this name.
pub fn is_variable_name(name: &str) -> bool {
    is_identifier(name) && !BUILTINS.iter().any(|builtin| !builtin.is_function() && builtin.name() == name)
}

/// A variable's name made of any text: `is it near?` gives `is_it_near`.
pub fn variable_name(text: &str) -> String {
    let text = nfc(text);
    if is_variable_name(&text) {
        return text;
    }
    let words: Vec<&str> = text.split(|letter| !is_xid_continue(letter)).filter(|word| !word.is_empty()).collect();
    let name = words.join("_");
    if is_variable_name(&name) { name } else { format!("_{name}") }
}

/// As a string in an expression.
pub fn literal(text: &str) -> String {
    format!("'{}'", escape(text, '\''))
}

/// Whether an `on` entry takes this event, or all that this other pattern takes.
pub fn covers(pattern: &str, event: &str) -> bool {
    let within = |stem| event.strip_prefix(stem).is_some_and(|rest: &str| rest.is_empty() || rest.starts_with('.'));
    pattern == event || pattern == "*" || pattern.strip_suffix(".*").is_some_and(within)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_numbered_name_skips_those_that_are_taken() {
        let mut names = Unique::reserving(["A", "A 2"]);
        assert_eq!([names.claim("A", " "), names.claim("A", " "), names.claim("B", " ")], ["A 3", "A 4", "B"]);
    }

    #[test]
    fn any_text_gives_a_variable() {
        let names = ["is it near?", "time", "not", "3 lives", "看到 玩家", "?"].map(variable_name);
        assert_eq!(names, ["is_it_near", "_time", "_not", "_3_lives", "看到_玩家", "_"]);
    }
}
