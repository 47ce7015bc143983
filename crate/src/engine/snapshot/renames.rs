use super::saved::{Entry, Saved};
use crate::definition::{Reader, Value};
use crate::diagnostic::Path;
use crate::text::nfc;

/// Pairs of an old name and a new one, for an update in which agents keep what was renamed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Renames {
    /// States, whose agents stay in them.
    pub states: Vec<(String, String)>,
    /// Events, whose delayed sends still arrive.
    pub events: Vec<(String, String)>,
    /// Variables, which keep their values.
    pub vars: Vec<(String, String)>,
}

impl Renames {
    /// Reads `{states, events, vars}`, each `{old: new}`.
    #[doc(hidden)]
    pub fn read(reader: &mut Reader, value: &Value, path: &Path) -> Option<Renames> {
        let fields = reader.object(value, path, &["states", "events", "vars"])?;
        let [states, events, vars] = ["states", "events", "vars"].map(|key| {
            let pairs = fields.optional(key, reader, |reader, value, path| {
                let entries = reader.entries(value, path)?.iter();
                Some(entries.filter_map(|(old, new)| Some((nfc(old), reader.name(new, &path.key(old))?))).collect())
            });
            pairs.unwrap_or_default()
        });
        Some(Renames { states, events, vars })
    }

    pub(crate) fn apply(&self, saved: &mut Saved) {
        fn rename(pairs: &[(String, String)], name: &mut String) {
            if let Some((_, new)) = pairs.iter().find(|(old, _)| old == name) {
                name.clone_from(new);
            }
        }
        saved.states.iter_mut().skip(1).for_each(|state| rename(&self.states, &mut state.name));
        for (name, _) in saved.vars.iter_mut().filter(|entry| entry.1 != Entry::Letters) {
            // The second column of the place `home` is `home.y`.
            let is_second = name.ends_with(".y");
            if is_second {
                name.pop();
                name.pop();
            }
            rename(&self.vars, name);
            name.push_str(if is_second { ".y" } else { "" });
        }
        saved.delayed.iter_mut().for_each(|send| rename(&self.events, &mut send.event));
    }
}
