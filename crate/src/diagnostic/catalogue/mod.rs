//! Every sentence that the library says, in one file for each area. An entry becomes a function of the same name:
//!
//! ```text
//! min_above_max(min: f64, max: f64) = error("range", "min ({min}) is above max ({max})", "Swap them.");
//! did_you_mean(name: &str) = phrase("Did you mean {name:quoted}?");
//! ```
//!
//! `error` and `warning` take a code, a message and perhaps a help, and give a [`Diagnostic`](super::Diagnostic).
//! `phrase` gives a [`Message`](super::Message): a help that several problems share, a note, or a term like "a list".
//!
//! | In a template | Gives |
//! | --- | --- |
//! | `{name}` | The argument as it is. A list has commas between its items. |
//! | `{name:quoted}` | `"Idle"`, cut short if it is long |
//! | `{name:code}` | `` `hp > 0` `` |
//! | `{rows:and}`, `{names:quoted:or}` | `1, 2 and 5`; `"a" or "b"` |
//! | `{states:arrows}` | `A → B → A` |
//!
//! A translator sees one entry at a time, so each is a whole sentence, and one and many are two entries. Text that is
//! passed in is a name or code, never English. Where a noun varies, write an entry for each noun, or pass a term.

macro_rules! catalogue {
    ($($(#[$doc:meta])* $id:ident($($name:ident: $type:ty),* $(,)?) = $kind:ident($($text:literal),+ $(,)?);)*) => {
        $(constructor!($(#[$doc])* $kind $id($($name: $type),*) $($text),+);)*

        #[cfg(test)]
        pub(super) const LISTINGS: &[super::tests::Listing] = &[$(super::tests::Listing {
            id: stringify!($id),
            kind: stringify!($kind),
            parameters: &[$(stringify!($name)),*],
            texts: &[$($text),+],
        }),*];
    };
}

/// Writes one entry's function. A build holds only the entries that it calls.
macro_rules! constructor {
    ($(#[$doc:meta])* phrase $id:ident($($name:ident: $type:ty),*) $english:literal) => {
        $(#[$doc])*
        #[doc = concat!("`` ", $english, " ``")]
        pub fn $id($($name: $type),*) -> crate::diagnostic::Message {
            let entry = concat!($(stringify!($name), "\0",)* stringify!($id), "\0", $english);
            super::entry::phrase(entry, &[$(&$name),*])
        }
    };
    ($(#[$doc:meta])* $kind:ident $id:ident($($name:ident: $type:ty),*) $code:literal, $english:literal $(, $help:literal)?) => {
        $(#[$doc])*
        #[doc = concat!("`` ", $english, " ``")]
        pub fn $id($($name: $type),*) -> crate::diagnostic::Diagnostic {
            let entry = concat!(
                $code, "\0", $(stringify!($name), "\0",)* stringify!($id), "\0", $english
                $(, "\0", stringify!($id), ".help\0", $help)?
            );
            super::entry::problem(severity!($kind), entry, &[$(&$name),*])
        }
    };
}

macro_rules! severity {
    (error) => {
        crate::diagnostic::Severity::Error
    };
    (warning) => {
        crate::diagnostic::Severity::Warning
    };
}

pub mod analysis;
pub mod bindings;
pub mod compile;
pub mod definition;
pub mod engine;
mod entry;
pub mod expr;
pub mod formats;
#[cfg(test)]
mod tests;
pub mod world;
