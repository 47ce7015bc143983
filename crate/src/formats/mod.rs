//! Machines from and to other formats.
//!
//! Each reader fills a [`draft::Draft`], which is checked as a machine before it is handed back. Each writer starts from
//! a compiled [`Program`](crate::compile::Program). Both keep [`findings::Findings`]: a note for what is left behind, a
//! refusal for what would behave differently.

mod code;
mod csharp;
mod detect;
mod draft;
mod findings;
mod mermaid;
mod naming;
mod scxml;
mod senses;
mod sheet;
mod source;
mod statechart;
mod xstate;

use crate::definition::{Error, Reader, Value, limits};
use crate::diagnostic::catalogue::formats as say;
pub use detect::detect;
use findings::Findings;
pub use findings::Note;
pub use sheet::{export_rows, import_rows};
use source::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Csv,
    Tsv,
    Mermaid,
    Scxml,
    Xstate,
    Csharp,
}

impl Format {
    const NAMES: [&str; 7] = ["json", "csv", "tsv", "mermaid", "scxml", "xstate", "csharp"];
    const ALL: [Format; 7] =
        [Format::Json, Format::Csv, Format::Tsv, Format::Mermaid, Format::Scxml, Format::Xstate, Format::Csharp];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn named(name: &str) -> Result<Format, Error> {
        let found = Self::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| Reader::default().suggest(say::no_format(name), name, &Self::NAMES).into())
    }
}

#[derive(Debug)]
pub struct Imported {
    /// A machine; from our own JSON, the machine or scene as it was written.
    pub definition: Value,
    pub notes: Vec<Note>,
    pub format: Format,
}

#[derive(Debug)]
pub struct Exported {
    pub text: String,
    /// What the format could not hold.
    pub notes: Vec<Note>,
}

/// Reads a machine. With no `format`, the text is recognised.
pub fn import(text: &str, format: Option<Format>) -> Result<Imported, Error> {
    let text = detect::plain(text)?;
    let format = format.map_or_else(|| detect(text), Ok)?;
    let mut draft = match format {
        Format::Json => {
            let definition = Value::from_json(text)?;
            source::check(&definition)?;
            return Ok(Imported { definition, notes: Vec::new(), format });
        }
        Format::Csv | Format::Tsv => sheet::read(text)?,
        Format::Mermaid => mermaid::read(text)?,
        Format::Scxml => scxml::read(text)?,
        Format::Xstate => xstate::read(text)?,
        Format::Csharp => {
            return Err(say::csharp_not_imported().into());
        }
    };
    if let Some(at) = text.find(detect::REPLACEMENT) {
        draft.findings.note(findings::Lines::new(text).at(at), say::character_lost());
    }
    let (definition, notes) = draft.finish()?;
    Ok(Imported { definition: definition.to_value(), notes, format })
}

/// Writes a machine, or the one named `machine` in a scene: by default its first.
pub fn export(document: &Value, format: Format, machine: Option<&str>) -> Result<Exported, Error> {
    let mut findings = Findings::default();
    let text = if format == Format::Json && machine.is_none() {
        source::check(document)?;
        document.to_json() + "\n"
    } else {
        let source = Source::choose(document, machine, &mut findings)?;
        let program = &source.program;
        match format {
            Format::Json => program.definition.to_value().to_json() + "\n",
            Format::Csv => sheet::write(&program.definition, b',', &mut findings),
            Format::Tsv => sheet::write(&program.definition, b'\t', &mut findings),
            Format::Mermaid => mermaid::write(program),
            Format::Scxml => scxml::write(program, &mut findings),
            Format::Xstate => xstate::write(program, &mut findings),
            Format::Csharp => csharp::write(&source, &mut findings),
        }
    };
    if text.len() > limits::TEXT_BYTES {
        findings.note(None, say::export_too_long());
    }
    Ok(Exported { text, notes: findings.finish()? })
}
