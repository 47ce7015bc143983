//! A machine's guards and actions as trees, with every name bound and every type known.

use super::StateId;
use crate::expr::{Expr, Statement};

/// What the checks and exports read in place of the text.
#[derive(Clone, Debug, Default)]
pub struct Syntax {
    /// By state id.
    pub states: Vec<StateSyntax>,
    /// By row of the definition.
    pub rows: Vec<RowSyntax>,
}

/// A state's actions. One that is left out has no statements.
#[derive(Clone, Debug, Default)]
pub struct StateSyntax {
    /// `enter`
    pub enter: Vec<Statement>,
    /// `tick`
    pub tick: Vec<Statement>,
    /// `exit`
    pub exit: Vec<Statement>,
}

/// A row's cells. The spans in each tree are bytes of that cell's text.
#[derive(Clone, Debug, Default)]
pub struct RowSyntax {
    /// `from`
    pub from: Vec<StateId>,
    /// `to`
    pub to: Vec<StateId>,
    /// `after` or `every`. A plain number of seconds is a literal with an empty span.
    pub duration: Option<Expr>,
    /// `when`
    pub guard: Option<Expr>,
    /// `do`
    pub action: Vec<Statement>,
}
