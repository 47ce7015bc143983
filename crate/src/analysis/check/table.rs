//! One compiled machine, with what every check asks about it.

use super::assignments::{Assignments, assigns_any};
use super::logic::{Formula, Terms, Translator, Versions};
use super::tree::Tree;
use crate::compile::{Program, Rule, RuleId, RuleKind, StateId};
use crate::definition::Row;
use crate::diagnostic::catalogue::analysis as say;
use crate::diagnostic::{Diagnostic, Message, Path};
use crate::expr::Expr;
use crate::rules::goes_on;

/// The most rows that one row is compared with, which keeps the whole check linear.
pub const RIVALS: usize = 24;

/// The most rows or states that one message names.
pub const MOST_LISTED: usize = 8;

pub struct Table<'a> {
    pub program: &'a Program,
    pub tree: Tree<'a>,
    pub path: &'a Path<'a>,
    pub assignments: Assignments,
}

/// Each rule's guard as a formula.
pub struct Guards {
    pub terms: Terms,
    formulas: Vec<Formula>,
}

impl Guards {
    fn new(program: &Program) -> Self {
        Self { terms: Terms::for_rules(program.rules.len()), formulas: Vec::new() }
    }

    pub fn of(&self, rule: RuleId) -> &Formula {
        &self.formulas[rule as usize]
    }
}

impl<'a> Table<'a> {
    pub fn new(program: &'a Program, path: &'a Path<'a>) -> Self {
        Self { program, tree: Tree::new(&program.chart), path, assignments: Assignments::new(program) }
    }

    pub fn rules(&self) -> impl Iterator<Item = (RuleId, &'a Rule)> + use<'a> {
        (0..).zip(&self.program.rules)
    }

    pub fn rule(&self, rule: RuleId) -> &'a Rule {
        self.program.rule(rule)
    }

    pub fn row(&self, rule: &Rule) -> &'a Row {
        &self.program.definition.rows[rule.row as usize]
    }

    pub fn guard(&self, rule: &Rule) -> Option<&'a Expr> {
        self.program.syntax.rows[rule.row as usize].guard.as_ref()
    }

    /// The guards as one pass down the table meets them, whatever the host has set.
    pub fn guards_in_a_pass(&self) -> Guards {
        let [mut on, mut always, mut polled]: [Versions; 3] = Default::default();
        let mut guards = Guards::new(self.program);
        for (_, rule) in self.rules() {
            let versions = match rule.kind {
                RuleKind::On => &mut on,
                RuleKind::Always => &mut always,
                _ => &mut polled,
            };
            self.translate(rule, versions, None, &mut guards);
            if goes_on(rule) && self.row(rule).action.is_some() {
                versions.actions += 1;
                let written = self.assignments.by_row[rule.row as usize].iter();
                versions.variables.extend(written.map(|name| (name.clone(), versions.actions)));
            }
        }
        guards
    }

    /// The guards at one moment, with these values of the params.
    pub fn guards_with(&self, params: &[f64]) -> Guards {
        let mut guards = Guards::new(self.program);
        self.rules().for_each(|(_, rule)| self.translate(rule, &Versions::default(), Some(params), &mut guards));
        guards
    }

    fn translate(&self, rule: &Rule, versions: &Versions, params: Option<&[f64]>, guards: &mut Guards) {
        let (program, tree, terms, from) = (self.program, &self.tree, &mut guards.terms, rule.from);
        let has_event = matches!(rule.kind, RuleKind::On | RuleKind::Always);
        let mut translator = Translator { program, tree, terms, versions, params, from, has_event };
        guards.formulas.push(self.guard(rule).map_or(Formula::Constant(true), |guard| translator.formula(guard)));
    }

    /// By state: the rules from it that `keep` takes, in table order.
    pub fn by_state(&self, keep: &dyn Fn(RuleId, &Rule) -> bool) -> Vec<Vec<RuleId>> {
        let mut lists = vec![Vec::new(); self.program.chart.states.len()];
        self.rules().filter(|&(id, rule)| keep(id, rule)).for_each(|(id, rule)| lists[rule.from as usize].push(id));
        lists
    }

    /// Of those lists, the rules above `rule` that apply in `leaf`. `None` if they are too many.
    pub fn above(&self, lists: &[Vec<RuleId>], leaf: StateId, rule: RuleId) -> Option<Vec<RuleId>> {
        let applying =
            self.tree.ancestry(leaf).flat_map(|state| lists[state as usize].iter().take_while(|&&other| other < rule));
        let found: Vec<RuleId> = applying.copied().take(RIVALS + 1).collect();
        (found.len() <= RIVALS).then_some(found)
    }

    /// Whether firing the rule in `leaf` may assign any of the names.
    pub fn may_assign(&self, rule: &Rule, leaf: StateId, names: &[String]) -> bool {
        let (scope, chart) = (self.tree.scope(rule), self.tree.chart);
        let ends = self.tree.landing(rule).into_iter().flat_map(|landing| [leaf, landing]);
        let crossed = ends.flat_map(|end| chart.lineage(end).take_while(|&state| state != scope));
        let mut all = crossed
            .map(|state| &self.assignments.by_state[state as usize])
            .chain([&self.assignments.by_row[rule.row as usize]]);
        all.any(|written| assigns_any(written, names))
    }

    pub fn name(&self, state: StateId) -> &'a str {
        self.tree.chart.name(state)
    }

    /// Places a warning at a row, or with `key` at one of its cells.
    pub fn at_row(&self, warning: Diagnostic, rule: &Rule, key: Option<&str>) -> Diagnostic {
        let table = self.path.key("transitions");
        let row = table.index(rule.row as usize);
        warning.at(&key.map_or(row, |key| row.key(key)))
    }

    /// The rules' rows in order, counted from 1 as the page shows them.
    pub fn row_numbers(&self, rules: &[RuleId]) -> Vec<u32> {
        let mut numbers: Vec<u32> = rules.iter().map(|&rule| self.rule(rule).row + 1).collect();
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }

    /// "row 3" or "rows 1, 2 and 5".
    pub fn rows_term(&self, rules: &[RuleId]) -> Message {
        match self.row_numbers(rules)[..] {
            [only] => say::the_row(only),
            ref few if few.len() <= MOST_LISTED => say::the_rows(few),
            ref many => say::the_rows_and_more(&many[..MOST_LISTED], many.len() - MOST_LISTED),
        }
    }
}
