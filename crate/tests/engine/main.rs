//! The engine through its public API: messages, expressions, handles and limits.

mod diagnostics;
mod explain;
mod expressions;
mod functions;
mod game;
mod handles;
mod limits;
