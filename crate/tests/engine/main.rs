//! The engine through its public API: properties over random machines, then messages and limits.

mod diagnostics;
mod expressions;
mod generate;
mod limits;
mod properties;
mod robustness;
