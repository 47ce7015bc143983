//! What SCXML and XState share, and a table does not: the innermost state's transitions go first, and there is no tick.
//!
//! `lower` turns a table into such a chart, and `raise` holds what both importers need to go the other way. A tick
//! crosses as events that the host sends on each frame.

mod lower;
mod priority;
pub mod raise;

pub use lower::Statechart;

use std::rc::Rc;

use crate::compile::StateId;
use crate::definition::Duration;
use crate::expr::{Expr, Statement};
use crate::formats::code::build;

/// Starts the name of each event and state that an export makes up.
pub const OWN: &str = "stateyard.";
/// Runs the tick actions, in `act-first` order.
pub const BEFORE_TICK: &str = "stateyard.before_tick";
/// Sets off the polled rows.
pub const TICK: &str = "stateyard.tick";
/// Runs the tick actions, in `decide-first` order.
pub const AFTER_TICK: &str = "stateyard.after_tick";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavour {
    Scxml,
    Xstate,
}

impl Flavour {
    fn name(self) -> &'static str {
        ["SCXML", "XState"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Signal {
    Always,
    /// A name or a pattern.
    Event(String),
    After(Rc<Delay>),
}

#[derive(Debug)]
pub struct Delay {
    pub written: Duration,
    pub seconds: Expr,
}

/// Timers are taken to fall due together if they are written alike.
impl PartialEq for Delay {
    fn eq(&self, other: &Self) -> bool {
        self.written == other.written
    }
}

#[derive(Clone, Debug)]
pub struct Transition {
    pub signal: Signal,
    /// All must hold. A row's own guard and action are shared by its transitions.
    pub conditions: Vec<Rc<Expr>>,
    pub targets: Vec<StateId>,
    /// Leaves all that is below its state, but not that state.
    pub is_internal: bool,
    pub action: Rc<[Statement]>,
    pub note: Option<String>,
}

impl Transition {
    pub fn guard(&self) -> Option<Expr> {
        build::all(self.conditions.iter().map(Rc::as_ref))
    }
}

/// What one state does.
#[derive(Clone, Debug, Default)]
pub struct Reactions {
    pub enter: Vec<Statement>,
    pub exit: Vec<Statement>,
    pub transitions: Vec<Transition>,
}
