//! Machines from and to other formats.
//!
//! ```
//! use stateyard::formats::{Format, export, import};
//!
//! let door = import("from,on,to\nShut,open,Open\nOpen,close,Shut", None)?;
//! let diagram = export(&door.definition, Format::Mermaid, None)?;
//! assert!(diagram.text.contains("Shut --> Open : open"));
//! # Ok::<(), stateyard::Error>(())
//! ```
//!
//! What a conversion leaves behind is in its notes. What would behave differently is refused.

// Each format's reader fills a `Draft`, which is compiled before it is handed back. Each writer starts from a `Source`,
// which holds a compiled program. The formats share `statechart` (SCXML and XState) and `code` (guards and actions).

mod code;
mod csharp;
mod detect;
mod draft;
mod findings;
mod format;
mod mermaid;
mod naming;
mod needs;
mod scxml;
mod sheet;
mod source;
mod statechart;
mod text;
mod typed;
mod xstate;

use crate::definition::{Value, limits};
use crate::diagnostic::Error;
use crate::diagnostic::catalogue::formats as say;
pub use detect::detect;
use findings::Findings;
pub use findings::Note;
pub use format::{Exported, Format, Imported};
pub use needs::{NeededArgument, NeededFunction, NeededVariable, Needs, Signal, TypedName, needs};
pub use sheet::{export_rows, import_rows};
use source::{Chosen, Source};

/// Reads a machine. With no `format`, the text is recognised.
pub fn import(text: &str, format: Option<Format>) -> Result<Imported, Error> {
    let text = text::plain(text)?;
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
    if let Some(at) = text.find(text::REPLACEMENT) {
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
        write(Chosen::from(document, machine, &mut findings)?, format, &mut findings)?
    };
    if text.len() > limits::TEXT_BYTES {
        findings.note(None, say::export_too_long());
    }
    Ok(Exported { text, notes: findings.finish()? })
}

fn write(chosen: Chosen, format: Format, findings: &mut Findings) -> Result<String, Error> {
    let writer: fn(&Source, &mut Findings) -> String = match format {
        Format::Json => return Ok(chosen.program.definition.to_value().to_json() + "\n"),
        Format::Csv => |source, findings| sheet::write(&source.program.definition, b',', findings),
        Format::Tsv => |source, findings| sheet::write(&source.program.definition, b'\t', findings),
        Format::Mermaid => |source, _| mermaid::write(&source.program),
        Format::Scxml => |source, findings| scxml::write(&source.program, findings),
        Format::Xstate => |source, findings| xstate::write(&source.program, findings),
        Format::Csharp => csharp::write,
    };
    typed::refuse(&chosen, format, findings);
    Ok(if findings.has_failed() { String::new() } else { writer(&chosen.into_source()?, findings) })
}
