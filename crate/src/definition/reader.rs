//! Typed access to a [`Value`] that reports each mistake and carries on.

use super::{Value, limits};
use crate::diagnostic::catalogue::definition as say;
use crate::diagnostic::{Diagnostic, Error, Message, Path, Severity};
use crate::text::nfc;

/// What other libraries call our keys.
const OTHER_NAMES: [(&str, &str); 15] = [
    ("source", "from"),
    ("event", "on"),
    ("trigger", "on"),
    ("guard", "when"),
    ("cond", "when"),
    ("condition", "when"),
    ("target", "to"),
    ("action", "do"),
    ("actions", "do"),
    ("entry", "enter"),
    ("update", "tick"),
    ("context", "vars"),
    ("variables", "vars"),
    ("children", "states"),
    ("id", "name"),
];

/// Names compared for "did you mean" in one document, so that many mistakes among many names stay quick.
const COMPARISONS: usize = 300_000;

/// Letters of a name that are compared, and the most that may differ in a slip.
const LETTERS_COMPARED: usize = 40;
const MOST_SLIPS: usize = 3;

/// Names that a help lists before it says "and more".
const MOST_LISTED: usize = 12;

/// Collects the diagnostics of one document.
#[derive(Debug, Default)]
pub struct Reader {
    diagnostics: Vec<Diagnostic>,
    comparisons: usize,
}

impl Reader {
    /// Adds a diagnostic, unless there are too many already.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        if self.diagnostics.len() < limits::DIAGNOSTICS {
            self.diagnostics.push(diagnostic);
        } else if !self.is_full() {
            self.diagnostics.push(say::too_many_problems());
        }
    }

    /// Whether further diagnostics would be dropped, so that it is no use looking for them.
    pub fn is_full(&self) -> bool {
        self.diagnostics.len() > limits::DIAGNOSTICS
    }

    /// All that have been reported, in order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Whether any of the diagnostics is more than a warning.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    /// `value`, unless an error was reported.
    pub fn finish<T>(self, value: T) -> Result<T, Error> {
        if self.has_errors() { Err(Error { diagnostics: self.diagnostics }) } else { Ok(value) }
    }

    /// The candidate that `name` is most likely a slip for.
    pub fn nearest<'c>(&mut self, name: &str, candidates: &mut dyn Iterator<Item = &'c str>) -> Option<&'c str> {
        let letters = |text: &str| {
            text.chars().take(LETTERS_COMPARED).map(|letter| letter.to_ascii_lowercase()).collect::<Vec<_>>()
        };
        let wanted = letters(name);
        // One letter in three may differ, but never all of them.
        let allowed = wanted.len().div_ceil(3).min(MOST_SLIPS).min(wanted.len().saturating_sub(1));
        let mut best = (allowed + 1, None);
        for candidate in candidates.take(COMPARISONS.saturating_sub(self.comparisons)) {
            self.comparisons += 1;
            let other = letters(candidate);
            let swapped = wanted.len() == 2 && wanted.iter().rev().eq(&other);
            let distance = if swapped { 1 } else { strsim::generic_levenshtein(&wanted, &other) };
            if distance < best.0 {
                best = (distance, Some(candidate));
            }
        }
        best.1
    }

    /// Helps with a `name` that is unknown: offers the nearest candidate as the fix, or else lists the first few.
    pub fn suggest(&mut self, unknown: Diagnostic, name: &str, candidates: &[&str]) -> Diagnostic {
        match self.nearest(name, &mut candidates.iter().copied()) {
            Some(nearest) => unknown.help(say::did_you_mean(nearest)).fix(nearest),
            None if candidates.is_empty() => unknown.help(say::none_yet()),
            None if candidates.len() <= MOST_LISTED => unknown.help(say::choose_from(candidates)),
            None => unknown.help(say::choose_from_and_more(&candidates[..MOST_LISTED])),
        }
    }

    /// Reports that `value` is not `wanted`, and gives `None`.
    pub fn mismatch<T>(&mut self, value: &Value, path: &Path, wanted: Message) -> Option<T> {
        self.report(wrong_type(value, wanted).at(path));
        None
    }

    /// An object whose keys must be among `keys`, or be `note`.
    pub fn object<'v>(&mut self, value: &'v Value, path: &'v Path<'v>, keys: &[&str]) -> Option<Fields<'v>> {
        let mut misspelt = false;
        // A bit for each of `keys`.
        let mut seen = 0u64;
        for (key, member) in self.entries(value, path)? {
            match keys.iter().position(|known| known == key) {
                Some(index) if seen & (1 << index) != 0 => {
                    self.report(say::key_twice(key).at(&path.key(key)));
                }
                Some(index) => seen |= 1 << index,
                None if key == "note" && matches!(member, Value::Null) => {}
                None if key == "note" => _ = self.text(member, &path.key(key)),
                None => {
                    let ours = OTHER_NAMES.iter().find(|(theirs, ours)| theirs == key && keys.contains(ours));
                    let nearest = ours.map(|pair| pair.1).or_else(|| self.nearest(key, &mut keys.iter().copied()));
                    let help = match nearest {
                        Some(nearest) => say::did_you_mean(nearest),
                        None if keys.len() <= MOST_LISTED => say::keys_here(keys),
                        None => say::keys_here_and_more(&keys[..MOST_LISTED]),
                    };
                    misspelt |= nearest.is_some();
                    self.report(say::unknown_key(key).at(&path.key(key)).help(help));
                }
            }
        }
        Some(Fields { value, path, misspelt })
    }

    /// An object whose keys the user chooses.
    pub fn entries<'v>(&mut self, value: &'v Value, path: &Path) -> Option<&'v [(String, Value)]> {
        if let Value::Object(entries) = value { Some(entries) } else { self.mismatch(value, path, say::an_object()) }
    }

    /// The items of a list.
    pub fn list<'v>(&mut self, value: &'v Value, path: &Path) -> Option<&'v [Value]> {
        if let Value::List(items) = value { Some(items) } else { self.mismatch(value, path, say::a_list()) }
    }

    /// Any text, as it was written.
    pub fn text<'v>(&mut self, value: &'v Value, path: &Path) -> Option<&'v str> {
        if let Value::Text(text) = value { Some(text) } else { self.mismatch(value, path, say::quoted_text()) }
    }

    /// True or false.
    pub fn boolean(&mut self, value: &Value, path: &Path) -> Option<bool> {
        if let Value::Boolean(boolean) = value { Some(*boolean) } else { self.mismatch(value, path, say::a_boolean()) }
    }

    /// Any number but NaN.
    pub fn number(&mut self, value: &Value, path: &Path) -> Option<f64> {
        match value {
            Value::Number(number) if !number.is_nan() => Some(*number),
            _ => self.mismatch(value, path, say::a_number()),
        }
    }

    /// Text that is not empty, in NFC.
    pub fn name(&mut self, value: &Value, path: &Path) -> Option<String> {
        match value {
            Value::Text(name) if !name.is_empty() => Some(nfc(name)),
            _ => self.mismatch(value, path, say::a_name()),
        }
    }

    /// A name, or a list of one or more.
    pub fn names(&mut self, value: &Value, path: &Path) -> Option<Vec<String>> {
        let Value::List(items) = value else { return self.name(value, path).map(|name| vec![name]) };
        if items.is_empty() {
            self.report(say::no_names().at(path));
        }
        let mut names = Vec::with_capacity(items.len());
        for (index, item) in items.iter().enumerate() {
            names.extend(self.name(item, &path.index(index)));
        }
        (names.len() == items.len()).then_some(names)
    }

    /// The index of the word that was chosen. Any other word is reported as `unknown`.
    pub fn one_of(
        &mut self,
        value: &Value,
        path: &Path,
        words: &[&str],
        unknown: fn(&str) -> Diagnostic,
    ) -> Option<usize> {
        let word = self.text(value, path)?;
        let index = words.iter().position(|known| *known == word);
        if index.is_none() {
            let diagnostic = self.suggest(unknown(word).at(path), word, words);
            self.report(diagnostic);
        }
        index
    }
}

fn wrong_type(value: &Value, wanted: Message) -> Diagnostic {
    match value {
        // JavaScript hands over whatever JSON can't hold as NaN.
        Value::Number(number) if number.is_nan() => say::not_data(wanted),
        _ => say::wrong_type(wanted, value.term()),
    }
}

/// An object whose keys have been checked.
pub struct Fields<'v> {
    value: &'v Value,
    path: &'v Path<'v>,
    misspelt: bool,
}

impl<'v> Fields<'v> {
    /// Reads a member that may be left out, as in `fields.optional("speed", reader, Reader::number)`.
    pub fn optional<T>(
        &self,
        key: &str,
        reader: &mut Reader,
        read: impl FnOnce(&mut Reader, &'v Value, &Path) -> Option<T>,
    ) -> Option<T> {
        read(reader, self.value.get(key)?, &self.path.key(key))
    }

    /// Reads a member, and reports it if it is left out.
    pub fn required<T>(
        &self,
        key: &str,
        reader: &mut Reader,
        read: impl FnOnce(&mut Reader, &'v Value, &Path) -> Option<T>,
    ) -> Option<T> {
        // A misspelt key has been reported already, and is most likely this one.
        if !self.has(key) && !self.misspelt {
            reader.report(say::missing_key(key).at(&self.path.key(key)));
        }
        self.optional(key, reader, read)
    }

    /// Whether the member is there, and not null.
    pub fn has(&self, key: &str) -> bool {
        self.value.get(key).is_some()
    }

    /// The author's `note`.
    pub fn note(&self) -> Option<String> {
        if let Some(Value::Text(note)) = self.value.get("note") { Some(note.clone()) } else { None }
    }
}
