//! One compiled machine, with what every check asks about it.

use rustc_hash::FxHashSet;

use super::formula::{Formula, Terms, Translator, Versions};
use super::tree::Tree;
use crate::analysis::words::{Part, words};
use crate::compile::{Chart, Program, Rule, RuleId, RuleKind, StateId};
use crate::definition::text::quoted;
use crate::definition::{Diagnostic, Path, Row};
use crate::expr::{Expr, parse_expression};

/// The most rows that one row is compared with, which keeps the whole check linear.
pub const RIVALS: usize = 24;

pub type Written = FxHashSet<String>;

pub struct Table<'a> {
    pub program: &'a Program,
    pub tree: Tree<'a>,
    pub path: &'a Path<'a>,
    /// By row.
    guards: Vec<Option<Expr>>,
    /// By row: the names that its `do` assigns.
    pub written_by_row: Vec<Written>,
    /// By state: the names that its `enter` and `exit` assign.
    pub written_by_state: Vec<Written>,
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
        let rows = &program.definition.rows;
        let mut written_by_state = Vec::new();
        Chart::walk(&program.definition.root, path, &mut |_, state, _| {
            written_by_state.push(written(&[&state.enter, &state.exit]));
        });
        written_by_state.resize(program.chart.states.len(), Written::default());
        Self {
            program,
            tree: Tree::new(&program.chart),
            path,
            guards: rows.iter().map(|row| parse_expression(row.when.as_ref()?).ok()).collect(),
            written_by_row: rows.iter().map(|row| written(&[&row.action])).collect(),
            written_by_state,
        }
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

    /// Whether the search goes on below this row once it has fired.
    pub fn goes_on(&self, rule: &Rule) -> bool {
        rule.to.is_empty() && (rule.continues || !matches!(rule.kind, RuleKind::On | RuleKind::Always))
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
            if self.goes_on(rule) && self.row(rule).action.is_some() {
                versions.actions += 1;
                let written = self.written_by_row[rule.row as usize].iter();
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
        let guard = self.guards[rule.row as usize].as_ref();
        guards.formulas.push(guard.map_or(Formula::Constant(true), |guard| translator.formula(guard)));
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
            .map(|state| &self.written_by_state[state as usize])
            .chain([&self.written_by_row[rule.row as usize]]);
        all.any(|written| !written.is_empty() && names.iter().any(|name| written.contains(name)))
    }

    pub fn name(&self, state: StateId) -> String {
        quoted(self.tree.chart.name(state))
    }

    /// A warning about a row, or with `key` about one of its cells.
    pub fn warning(&self, code: &'static str, rule: &Rule, key: Option<&str>, message: String) -> Diagnostic {
        let table = self.path.key("transitions");
        let row = table.index(rule.row as usize);
        Diagnostic::warning(code, &key.map_or(row, |key| row.key(key)), message)
    }

    /// "row 3" or "rows 1, 2 and 5", counted from 1 as the page shows them.
    pub fn rows_text(&self, rules: &[RuleId]) -> String {
        let mut rows: Vec<u64> = rules.iter().map(|&rule| u64::from(self.rule(rule).row) + 1).collect();
        rows.sort_unstable();
        rows.dedup();
        let mut words: Vec<String> = rows.iter().take(8).map(u64::to_string).collect();
        words.extend((rows.len() > 8).then(|| format!("{} more", rows.len() - 8)));
        let last = words.pop().unwrap_or_default();
        if words.is_empty() { format!("row {last}") } else { format!("rows {} and {last}", words.join(", ")) }
    }
}

fn written(actions: &[&Option<String>]) -> Written {
    let words = actions.iter().copied().flatten().flat_map(|action| words(action));
    words.filter(|word| word.part == Part::Assigned).map(|word| word.name()).collect()
}
