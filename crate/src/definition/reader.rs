//! Typed access to a [`Value`] that reports each mistake and carries on.

use super::text::{nfc, quoted};
use super::{Diagnostic, Error, Path, Severity, Value, limits};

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

/// Collects the diagnostics of one document.
#[derive(Debug, Default)]
pub struct Reader {
    diagnostics: Vec<Diagnostic>,
    comparisons: usize,
}

impl Reader {
    #[inline(never)]
    pub fn report(&mut self, diagnostic: Diagnostic) {
        if self.diagnostics.len() < limits::DIAGNOSTICS {
            self.diagnostics.push(diagnostic);
        } else if !self.is_full() {
            let more = Diagnostic::error("limit", &Path::ROOT, "there are more problems than the limit of 1,000");
            self.diagnostics.push(more.help("Fix those listed first."));
        }
    }

    #[inline(never)]
    pub fn error(&mut self, code: &'static str, path: &Path, message: &str, help: &str) {
        self.report(Diagnostic::error(code, path, message).help(help));
    }

    pub fn is_full(&self) -> bool {
        self.diagnostics.len() > limits::DIAGNOSTICS
    }

    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// `value`, unless an error was reported.
    pub fn finish<T>(self, value: T) -> Result<T, Error> {
        let failed = self.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);
        if failed { Err(Error { diagnostics: self.diagnostics }) } else { Ok(value) }
    }

    /// The candidate that `name` is most likely a slip for.
    pub fn nearest<'c>(&mut self, name: &str, candidates: &mut dyn Iterator<Item = &'c str>) -> Option<&'c str> {
        let letters = |text: &str| text.chars().take(40).map(|letter| letter.to_ascii_lowercase()).collect::<Vec<_>>();
        let wanted = letters(name);
        let mut best = (wanted.len().div_ceil(3).min(3).min(wanted.len().saturating_sub(1)) + 1, None);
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

    /// A diagnostic that there is no such `thing`, with the nearest candidate or else the first few.
    pub fn unknown(
        &mut self,
        code: &'static str,
        path: &Path,
        thing: &str,
        name: &str,
        candidates: &[&str],
    ) -> Diagnostic {
        let diagnostic = Diagnostic::error(code, path, format!("no {thing} named {}", quoted(name)));
        match self.nearest(name, &mut candidates.iter().copied()) {
            Some(nearest) => diagnostic.help(format!("Did you mean {}?", quoted(nearest))).fix(nearest),
            None if candidates.is_empty() => diagnostic.help("There are none yet: add it first."),
            None => diagnostic.help(format!("Choose from {}.", listed(candidates))),
        }
    }

    /// Reports that `value` is not `wanted`, and gives `None`.
    pub fn mismatch<T>(&mut self, value: &Value, path: &Path, wanted: &str) -> Option<T> {
        self.report_mismatch(value, path, wanted);
        None
    }

    fn report_mismatch(&mut self, value: &Value, path: &Path, wanted: &str) {
        let (found, more) = match value {
            Value::Number(number) if number.is_nan() => {
                ("NaN, a function or the like".into(), " Guards and actions are text; for code, see `bind`.")
            }
            _ => (value.describe(), ""),
        };
        let help = format!("Write {wanted} here.{more}");
        self.error("wrong-type", path, &format!("expected {wanted}, but found {found}"), &help);
    }

    /// An object whose keys must be among `keys`, or be `note`.
    pub fn object<'v>(&mut self, value: &'v Value, path: &'v Path<'v>, keys: &[&str]) -> Option<Fields<'v>> {
        let mut misspelt = false;
        let mut seen = 0u64;
        for (key, member) in self.entries(value, path)? {
            match keys.iter().position(|known| known == key) {
                Some(index) if seen & (1 << index) != 0 => {
                    let message = format!("the key {} is written twice", quoted(key));
                    self.error("duplicate", &path.key(key), &message, "Keep one of them.");
                }
                Some(index) => seen |= 1 << index,
                None if key == "note" && matches!(member, Value::Null) => {}
                None if key == "note" => _ = self.text(member, &path.key(key)),
                None => {
                    let ours = OTHER_NAMES.iter().find(|(theirs, ours)| theirs == key && keys.contains(ours));
                    let nearest = ours.map(|pair| pair.1).or_else(|| self.nearest(key, &mut keys.iter().copied()));
                    let help = match nearest {
                        Some(nearest) => format!("Did you mean {}?", quoted(nearest)),
                        None => format!("The keys here are {}.", listed(keys)),
                    };
                    misspelt |= nearest.is_some();
                    self.error("unknown-key", &path.key(key), &format!("unknown key {}", quoted(key)), &help);
                }
            }
        }
        Some(Fields { value, path, misspelt })
    }

    /// An object whose keys the user chooses.
    pub fn entries<'v>(&mut self, value: &'v Value, path: &Path) -> Option<&'v [(String, Value)]> {
        if let Value::Object(entries) = value { Some(entries) } else { self.mismatch(value, path, "an object") }
    }

    pub fn list<'v>(&mut self, value: &'v Value, path: &Path) -> Option<&'v [Value]> {
        if let Value::List(items) = value { Some(items) } else { self.mismatch(value, path, "a list") }
    }

    pub fn text<'v>(&mut self, value: &'v Value, path: &Path) -> Option<&'v str> {
        if let Value::Text(text) = value { Some(text) } else { self.mismatch(value, path, "text in quotes") }
    }

    pub fn boolean(&mut self, value: &Value, path: &Path) -> Option<bool> {
        if let Value::Boolean(boolean) = value { Some(*boolean) } else { self.mismatch(value, path, "true or false") }
    }

    /// Any number but NaN.
    pub fn number(&mut self, value: &Value, path: &Path) -> Option<f64> {
        match value {
            Value::Number(number) if !number.is_nan() => Some(*number),
            _ => self.mismatch(value, path, "a number"),
        }
    }

    /// Text that is not empty, in NFC.
    pub fn name(&mut self, value: &Value, path: &Path) -> Option<String> {
        match value {
            Value::Text(name) if !name.is_empty() => Some(nfc(name)),
            _ => self.mismatch(value, path, "a name"),
        }
    }

    /// A name, or a list of one or more.
    pub fn names(&mut self, value: &Value, path: &Path) -> Option<Vec<String>> {
        let Value::List(items) = value else { return self.name(value, path).map(|name| vec![name]) };
        if items.is_empty() {
            self.error("missing", path, "this list is empty", "Write at least one name.");
        }
        let mut names = Vec::with_capacity(items.len());
        for (index, item) in items.iter().enumerate() {
            names.extend(self.name(item, &path.index(index)));
        }
        (names.len() == items.len()).then_some(names)
    }

    /// The index of the word that was chosen.
    pub fn choice(&mut self, value: &Value, path: &Path, thing: &str, words: &[&str]) -> Option<usize> {
        let word = self.text(value, path)?;
        let index = words.iter().position(|known| *known == word);
        if index.is_none() {
            let unknown = self.unknown("unknown-choice", path, thing, word, words);
            self.report(unknown);
        }
        index
    }
}

fn listed(names: &[&str]) -> String {
    let shown: Vec<String> = names.iter().take(12).map(|name| quoted(name)).collect();
    shown.join(", ") + if names.len() > shown.len() { " and more" } else { "" }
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

    pub fn required<T>(
        &self,
        key: &str,
        reader: &mut Reader,
        read: impl FnOnce(&mut Reader, &'v Value, &Path) -> Option<T>,
    ) -> Option<T> {
        // A misspelt key has been reported already, and is most likely this one.
        if !self.has(key) && !self.misspelt {
            reader.error("missing", &self.path.key(key), &format!("\"{key}\" is missing"), "Add it.");
        }
        self.optional(key, reader, read)
    }

    pub fn has(&self, key: &str) -> bool {
        self.value.get(key).is_some()
    }

    pub fn note(&self) -> Option<String> {
        if let Some(Value::Text(note)) = self.value.get("note") { Some(note.clone()) } else { None }
    }
}
