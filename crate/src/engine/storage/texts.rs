//! What the texts from outside the table say. A cell holds only a text's number, so they are kept while any cell does.

use super::Storage;
use crate::compile::{Program, column};
use crate::definition::{Scalar, Text, Texts, Type, Value};

/// A sweep waits for at least this many texts, so that all the fields of one event outlast it.
const FEWEST: usize = 64;
/// And for about this many bytes of them, or more where a sweep has more to go through.
const FEWEST_BYTES: usize = 64 * 1024;
/// About what a text takes beside its letters.
const OVERHEAD: usize = 64;

#[derive(Clone, Debug, Default)]
pub struct Dictionary {
    pub known: Texts,
    /// Added since the last sweep. They outlast the next, since they may be on their way to a cell.
    recent: Vec<Text>,
    added_bytes: usize,
    kept_bytes: usize,
    pub sweeps: u32,
}

impl Dictionary {
    /// The value as data.
    pub fn show(&self, program: &Program, value: Scalar) -> Value {
        let is_own = matches!(value, Scalar::Text(text) if self.known.get(text).is_some());
        if is_own { &self.known } else { &program.texts }.value(value)
    }
}

impl Storage {
    pub fn text<'a>(&'a self, program: &'a Program, text: Text) -> Option<&'a str> {
        program.texts.get(text).or_else(|| self.texts.known.get(text))
    }

    /// `emitted` are the fields of the notices that have yet to be read.
    pub fn add_text(&mut self, letters: &str, emitted: &[f64]) -> Text {
        let Dictionary { recent, added_bytes, kept_bytes, .. } = &self.texts;
        if recent.len() >= FEWEST && *added_bytes > FEWEST_BYTES + kept_bytes + self.cells.values.len() {
            self.sweep_texts(emitted);
        }
        let text = self.texts.known.add(letters);
        self.texts.recent.push(text);
        self.texts.added_bytes += letters.len() + OVERHEAD;
        text
    }

    /// It may come in the middle of a step, so it takes any number anywhere for a text.
    fn sweep_texts(&mut self, emitted: &[f64]) {
        let old = std::mem::take(&mut self.texts);
        let Dictionary { known, kept_bytes, sweeps, .. } = &mut self.texts;
        *sweeps = old.sweeps.wrapping_add(1);
        let keep: &mut dyn FnMut(f64) = &mut |cell| {
            let text = Text::from_f64(cell);
            if let Some(letters) = old.known.get(text).filter(|_| known.get(text).is_none()) {
                known.add(letters);
                *kept_bytes += letters.len() + OVERHEAD;
            }
        };
        self.cells.values.iter().for_each(|&cell| keep(cell));
        emitted.iter().for_each(|&cell| keep(cell));
        self.delayed.iter().for_each(|(_, send)| send.message.payload.iter().for_each(|field| keep(field.1)));
        self.mailboxes.each_field(keep);
        self.event.from_caller.iter().for_each(|field| keep(field.1));
        // Those that nothing holds must not count as kept, or the sweeps would come ever further apart.
        for letters in old.recent.iter().filter_map(|&text| old.known.get(text)) {
            self.texts.known.add(letters);
        }
    }

    /// Visits each value of this type that lasts from call to call: in variables by id, then in delayed sends.
    pub fn each_kept(&self, program: &Program, kind: Type, visit: &mut dyn FnMut(f64)) {
        for (column, var) in (column::FIRST_VARIABLE..).zip(&program.vars) {
            if var.value.kind() == kind {
                self.slots.by_id.iter().for_each(|&slot| visit(self.cells.get(column, slot as usize)));
            }
        }
        for (_, send) in self.delayed.iter() {
            let fields = send.message.payload.iter().filter(|field| program.field_kinds[field.0 as usize] == kind);
            fields.for_each(|field| visit(field.1));
        }
    }

    /// [`each_kept`](Self::each_kept), to change them.
    pub fn each_kept_mut(&mut self, program: &Program, kind: Type, visit: &mut dyn FnMut(&mut f64)) {
        for (column, var) in (column::FIRST_VARIABLE..).zip(&program.vars) {
            if var.value.kind() == kind {
                self.cells.column_mut(column)[..self.slots.len()].iter_mut().for_each(&mut *visit);
            }
        }
        let fields = self.delayed.by_id.iter_mut().flatten().flat_map(|send| &mut send.message.payload);
        fields.filter(|field| program.field_kinds[field.0 as usize] == kind).for_each(|field| visit(&mut field.1));
    }
}
