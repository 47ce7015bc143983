//! The formats, and what an import or an export gives.

use super::findings::Note;
use crate::definition::{Reader, Value};
use crate::diagnostic::Error;
use crate::diagnostic::catalogue::formats as say;

/// A way to write a machine in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Stateyard's own: a machine or a scene.
    Json,
    /// A spreadsheet with commas. An import also takes semicolons, tabs and Markdown's bars.
    Csv,
    /// A spreadsheet with tabs.
    Tsv,
    /// A Mermaid state diagram.
    Mermaid,
    /// W3C SCXML.
    Scxml,
    /// An XState configuration as JSON.
    Xstate,
    /// A C# class. It can only be exported.
    Csharp,
}

impl Format {
    const ALL: [Format; 7] =
        [Format::Json, Format::Csv, Format::Tsv, Format::Mermaid, Format::Scxml, Format::Xstate, Format::Csharp];

    /// As the JavaScript API and the command line write it, such as `csv`.
    pub fn name(self) -> &'static str {
        match self {
            Format::Json => "json",
            Format::Csv => "csv",
            Format::Tsv => "tsv",
            Format::Mermaid => "mermaid",
            Format::Scxml => "scxml",
            Format::Xstate => "xstate",
            Format::Csharp => "csharp",
        }
    }

    /// The format of this [`name`](Self::name), in any case.
    pub fn named(name: &str) -> Result<Format, Error> {
        let found = Self::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| Reader::default().suggest(say::no_format(name), name, &Self::ALL.map(Format::name)).into())
    }
}

/// What was read.
#[derive(Debug)]
pub struct Imported {
    /// A machine; from our own JSON, the machine or scene as it was written.
    pub definition: Value,
    /// What was left out or made up.
    pub notes: Vec<Note>,
    /// The format that was asked for or recognised.
    pub format: Format,
}

/// What was written.
#[derive(Debug)]
pub struct Exported {
    /// The file's contents.
    pub text: String,
    /// What the format could not hold.
    pub notes: Vec<Note>,
}
