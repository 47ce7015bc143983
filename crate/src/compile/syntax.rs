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
    /// By declared function. In a game there are none.
    pub stand_ins: Vec<Option<StandIn>>,
}

/// What runs in a scene in place of a declared function.
#[derive(Clone, Debug)]
pub enum StandIn {
    Sense(Expr),
    Action(Vec<Statement>),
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

impl StateSyntax {
    /// Calls `visit` for every expression in its actions, and for every part of each.
    pub fn walk<'s>(&'s self, visit: &mut dyn FnMut(&'s Expr)) {
        self.enter.iter().chain(&self.tick).chain(&self.exit).for_each(|statement| statement.walk_expressions(visit));
    }
}

impl RowSyntax {
    /// Calls `visit` for every expression in its cells, and for every part of each.
    pub fn walk<'s>(&'s self, visit: &mut dyn FnMut(&'s Expr)) {
        self.duration.iter().chain(&self.guard).for_each(|expr| expr.walk(visit));
        self.action.iter().for_each(|statement| statement.walk_expressions(visit));
    }
}
