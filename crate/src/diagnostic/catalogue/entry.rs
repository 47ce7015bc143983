//! What an entry's function does.
//!
//! It passes its entry as one text with a NUL between the parts. A struct for each entry would make the wasm several
//! kilobytes bigger, since pointers do not compress.

use std::str::Split;

use crate::diagnostic::message::ToArgument;
use crate::diagnostic::{Diagnostic, Message, Severity};

/// The parts are the name of each argument, the id and the English.
pub(super) fn phrase(entry: &'static str, arguments: &[&dyn ToArgument]) -> Message {
    message(&mut entry.split('\0'), arguments)
}

/// The parts are the code, those of a phrase, and perhaps the id and English of a help, which takes the same arguments.
pub(super) fn problem(severity: Severity, entry: &'static str, arguments: &[&dyn ToArgument]) -> Diagnostic {
    let mut parts = entry.split('\0');
    let code = parts.next().unwrap_or_default();
    let message = message(&mut parts, arguments);
    let help = parts.next().zip(parts.next()).map(|(id, english)| Message { id, english, ..message.clone() });
    Diagnostic { severity, code, keys: Vec::new(), line: None, span: None, message, help, fix: None }
}

fn message(parts: &mut Split<'static, char>, arguments: &[&dyn ToArgument]) -> Message {
    let mut next = || parts.next().unwrap_or_default();
    let arguments = arguments.iter().map(|argument| (next(), argument.to_argument())).collect();
    Message { id: next(), english: next(), arguments }
}
