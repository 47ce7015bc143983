//! Where a document names its states, events and variables. All of it reads tokens and plain values, and not the
//! compiled program, so that it works on a document with mistakes.

pub(super) mod mentions;
pub(super) mod vocabulary;
pub(super) mod words;
