//! Notices cross as numbers, which `crate/js/notices.ts` reads in place, and a table of names asked for on first use.

use wasm_bindgen::prelude::*;

use super::values::to_js;
use crate::compile::Program;
use crate::engine::{Notices, emit_notice, transition_notice};

/// Where the records are, how many there are, and where their numbers are.
pub fn location(notices: &Notices, part: u32) -> usize {
    [notices.records.as_ptr() as usize, notices.records.len(), notices.numbers.as_ptr() as usize][part as usize % 3]
}

/// What a record's number stands for: by `table`, a state's name, an event's, or a notice to copy for a rule or an emit.
pub fn look_up(program: &Program, table: u32, index: u32) -> JsValue {
    match table {
        0 => program.chart.name(index).into(),
        1 => program.events.name(index).into(),
        2 => to_js(&transition_notice(program, index, None)),
        _ => to_js(&emit_notice(program, index, &[0.0; 64])),
    }
}
