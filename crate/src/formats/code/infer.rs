//! Tables and diagrams use variables without declaring them. This finds them, and their types.

use rustc_hash::FxHashMap;

use crate::compile::{Chart, Names};
use crate::definition::{Definition, Duration, Row, Scalar, State, Trigger};
use crate::diagnostic::Path;

use crate::expr::{Expr, ExprKind, Operator, Statement, parse_expression};

use super::built_ins;
use crate::formats::findings::Line;
use crate::formats::naming::is_variable_name;

/// What the machine reads from other agents as true or false, as in `not target.asleep`.
pub fn boolean_members(machine: &Definition) -> Vec<String> {
    let mut uses = Uses::knowing(machine);
    fn with_member(source: &Option<String>) -> Option<&str> {
        source.as_deref().filter(|source| source.contains('.'))
    }
    Chart::walk(&machine.root, &Path::ROOT, &mut |_, state, _| {
        [&state.enter, &state.tick, &state.exit]
            .into_iter()
            .for_each(|action| uses.block(&super::statements(with_member(action))));
    });
    for row in &machine.rows {
        uses.source(with_member(&row.when), Some(true));
        uses.block(&super::statements(with_member(&row.action)));
    }
    uses.members.iter().map(str::to_owned).collect()
}

struct Unknown {
    name: String,
    line: Line,
    starts_true: bool,
}

/// The names in a machine's code, and the types that their uses imply.
#[derive(Default)]
pub struct Uses {
    /// Whether each is a boolean, where that is known.
    types: FxHashMap<String, bool>,
    /// The names in `unknown`.
    seen: Names,
    unknown: Vec<Unknown>,
    /// The names after a dot that are used as booleans.
    members: Names,
    line: Line,
    starts_true: bool,
}

impl Uses {
    pub fn knowing(machine: &Definition) -> Self {
        let vars = machine.vars.iter().map(|var| (&var.name, var.value));
        let declared = vars.chain(machine.params.iter().map(|param| (&param.name, param.value)));
        let types = declared.map(|(name, value)| (name.clone(), value.is_boolean())).collect();
        Uses { types, ..Uses::default() }
    }

    pub fn state(&mut self, state: &State, line: Line) {
        self.line = line;
        for action in [&state.enter, &state.tick, &state.exit] {
            self.block(&super::statements(action.as_deref()));
        }
    }

    /// With `opens_events`, a boolean that first appears in the guard of an event starts true, so that the event can fire.
    pub fn row(&mut self, row: &Row, line: Line, opens_events: bool) {
        self.line = line;
        self.starts_true = opens_events && matches!(row.trigger, Trigger::On(_));
        self.source(row.when.as_deref(), Some(true));
        self.starts_true = false;
        if let Trigger::After(Duration::Expression(text)) | Trigger::Every(Duration::Expression(text)) = &row.trigger {
            self.source(Some(text), Some(false));
        }
        self.block(&super::statements(row.action.as_deref()));
    }

    /// Each name that is used and not declared, with the value that it starts at and the line of its first use.
    pub fn undeclared(self) -> impl Iterator<Item = (String, Scalar, Line)> {
        self.unknown.into_iter().filter_map(move |Unknown { name, line, starts_true }| {
            let value = match self.types.get(&name) {
                // `target` and the like are the scene's, unless they are used as a number or a boolean.
                None if built_ins::is_name(&name) => return None,
                Some(true) => Scalar::Boolean(starts_true),
                _ => Scalar::Number(0.0),
            };
            Some((name, value, line))
        })
    }

    fn source(&mut self, source: Option<&str>, is_boolean: Option<bool>) {
        if let Some(Ok(expr)) = source.map(parse_expression) {
            self.expression(&expr, is_boolean);
        }
    }

    fn block(&mut self, statements: &[Statement]) {
        for statement in statements {
            match statement {
                Statement::Assign(name, operator, value) => {
                    let wanted = operator.map(|_| false).or(self.name(&name.text, None));
                    let found = self.expression(value, wanted);
                    self.name(&name.text, wanted.or(found));
                }
                Statement::If(branches, otherwise) => {
                    for (test, body) in branches {
                        self.expression(test, Some(true));
                        self.block(body);
                    }
                    self.block(otherwise);
                }
                Statement::Do(call) => drop(self.expression(call, None)),
            }
        }
    }

    fn name(&mut self, name: &str, wanted: Option<bool>) -> Option<bool> {
        if let Some(&known) = self.types.get(name) {
            return Some(known);
        }
        if !is_variable_name(name) {
            return Some(false);
        }
        if self.seen.intern(name) as usize == self.unknown.len() {
            self.unknown.push(Unknown { name: name.to_owned(), line: self.line, starts_true: self.starts_true });
        }
        self.types.extend(wanted.map(|is_boolean| (name.to_owned(), is_boolean)));
        wanted
    }

    /// Whether it is a boolean, where that can be told.
    fn expression(&mut self, expr: &Expr, wanted: Option<bool>) -> Option<bool> {
        match &expr.kind {
            ExprKind::Number(_) => Some(false),
            ExprKind::Boolean(_) => Some(true),
            ExprKind::Member(_, member) if wanted == Some(true) => {
                self.members.intern(&member.text);
                wanted
            }
            ExprKind::Text(_) | ExprKind::Member(..) => None,
            ExprKind::Name(name) => self.name(name, wanted),
            ExprKind::Negate(inner) => self.expression(inner, Some(false)).and(Some(false)),
            ExprKind::Not(inner) => {
                self.starts_true = false;
                self.expression(inner, Some(true));
                Some(true)
            }
            ExprKind::Call(name, arguments) => {
                for (index, argument) in arguments.iter().enumerate() {
                    let is_condition = built_ins::takes_condition(&name.text, index);
                    self.expression(&argument.value, is_condition.then_some(true));
                }
                built_ins::gives_boolean(&name.text)
            }
            ExprKind::Chain(first, rest) => {
                let (operator, second) = &rest[0];
                let is_logic = operator.is_logical();
                let is_equality = matches!(operator, Operator::Equal | Operator::NotEqual);
                let left = self.expression(first, (!is_equality).then_some(is_logic));
                if is_equality {
                    let right = self.expression(second, left);
                    if let ExprKind::Name(name) = &first.kind {
                        self.name(name, right);
                    }
                } else {
                    rest.iter().for_each(|(_, operand)| _ = self.expression(operand, Some(is_logic)));
                }
                Some(is_logic || operator.is_comparison())
            }
            ExprKind::Choice(parts) => {
                self.expression(&parts[0], Some(true));
                let yes = self.expression(&parts[1], wanted);
                self.expression(&parts[2], wanted.or(yes)).or(yes)
            }
        }
    }
}
