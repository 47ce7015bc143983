//! Which names each action assigns.

use rustc_hash::FxHashSet;

use crate::compile::{Builtin, Meaning, Program, RuleKind, StateId};
use crate::expr::{Binding, Expr, Statement, Target};

pub type Written = FxHashSet<String>;

/// Stands for every variable: a declared function, or its stand-in, may set any.
pub const ANY: &str = "*";

pub struct Assignments {
    /// By row: what its `do` assigns.
    pub by_row: Vec<Written>,
    /// By state: what its `enter` and `exit` assign.
    pub by_state: Vec<Written>,
    /// The variables that any action assigns. A scene's `target` is not one: the distance to it varies regardless.
    anywhere: Written,
    /// By state: the variables that may change by a large step on each tick while it is active.
    jumping: Vec<Written>,
}

impl Assignments {
    pub fn new(program: &Program) -> Self {
        let (states, rows) = (&program.syntax.states, &program.syntax.rows);
        let is_variable = |target: &Target| matches!(target.binding, Binding::Variable(_));
        let state_actions = states.iter().flat_map(|state| [&state.enter, &state.tick, &state.exit]);
        let all_actions = state_actions.chain(rows.iter().map(|row| &row.action));
        let mut each_tick: Vec<Vec<_>> = states.iter().map(|state| vec![&state.tick]).collect();
        for rule in &program.rules {
            if rule.to.is_empty() && matches!(rule.kind, RuleKind::Polled | RuleKind::Always) {
                each_tick[rule.from as usize].push(&rows[rule.row as usize].action);
            }
        }
        let jumps = |target: &Target, is_gradual: bool| is_variable(target) && !is_gradual;
        Self {
            by_row: rows.iter().map(|row| written([&row.action], &|_, _| true)).collect(),
            by_state: states.iter().map(|state| written([&state.enter, &state.exit], &|_, _| true)).collect(),
            anywhere: written(all_actions, &|target, _| is_variable(target)),
            jumping: each_tick.into_iter().map(|actions| written(actions, &jumps)).collect(),
        }
    }

    /// Whether the machine itself sets any of these.
    pub fn sets_any(&self, names: &[String]) -> bool {
        assigns_any(&self.anywhere, names)
    }

    pub fn jumps_in(&self, state: StateId, names: &[String]) -> bool {
        assigns_any(&self.jumping[state as usize], names)
    }
}

pub fn assigns_any(written: &Written, names: &[String]) -> bool {
    !written.is_empty() && names.iter().any(|name| written.contains(name) || written.contains(ANY))
}

/// The assigned names that `keep` takes. It is told whether the change is gradual, as in `heat += 2 * dt`.
fn written<'a>(actions: impl IntoIterator<Item = &'a Vec<Statement>>, keep: &dyn Fn(&Target, bool) -> bool) -> Written {
    let is_dt = |expr: &Expr| matches!(Builtin::of(expr), Some(Builtin { meaning: Meaning::Dt, .. }));
    let mut names = Written::default();
    for statement in actions.into_iter().flatten() {
        statement.walk(&mut |statement| {
            if let Statement::Assign(target, operator, value) = statement
                && keep(target, operator.is_some() && value.any(&is_dt))
            {
                names.insert(target.text.clone());
            }
            if let Statement::Do(Expr { binding: Binding::Function(_), .. }) = statement {
                names.insert(ANY.to_owned());
            }
        });
    }
    names
}
