//! XState's transitions as rows that leave and enter the same states.

use super::json::{items, type_of};
use super::regions::Regions;
use super::traversal::{Traversal, Written};
use super::tree::Tree;
use crate::analysis::lenient::{entries, text};
use crate::definition::{Duration, Row, Trigger, Value};
use crate::diagnostic::catalogue::formats as say;
use crate::diagnostic::{Error, Message};
use crate::formats::code::Stateyard;
use crate::formats::draft::{NodeId, ROOT, append};
use crate::formats::findings::Line;
use crate::formats::naming::literal;
use crate::text::nfc;

/// Patterns of one state that are compared at a time, so that ordering them stays linear.
const MOST_SORTED: usize = 64;

pub struct Transitions<'t, 'v> {
    tree: &'t mut Tree<'v>,
    regions: Regions,
}

impl<'t, 'v> Transitions<'t, 'v> {
    pub fn read(tree: &'t mut Tree<'v>) -> Result<(), Error> {
        let mut this = Self { regions: Regions::new(tree.is_version_4), tree };
        for node in this.tree.inner_first.clone() {
            this.events(node)?;
        }
        // Of timers that are due together, the outer state's was started first.
        (this.tree.top..this.tree.configs.len()).try_for_each(|node| this.timers(node))?;
        this.regions.finish(&mut this.tree.named.draft);
        Ok(())
    }

    fn note(&mut self, line: Line, message: Message) {
        self.tree.named.draft.findings.note(line, message);
    }

    fn events(&mut self, node: NodeId) -> Result<(), Error> {
        let config = self.tree.configs[node];
        // Version 4 also takes a list of transitions that each name their event.
        let listed = items(config.get("on")).iter().filter_map(|item| Some((text(item.get("event"))?, item)));
        let handlers: Vec<(&str, &Value)> =
            entries(config.get("on")).iter().map(|(key, value)| (key.as_str(), value)).collect();
        let is_list = matches!(config.get("on"), Some(Value::List(_)));
        let mut handlers = if is_list { listed.collect() } else { handlers };
        // Exact names go first, then patterns from the narrowest.
        let mut patterns: Vec<_> = handlers.extract_if(.., |(key, _)| !is_list && key.ends_with('*')).collect();
        self.list(node, Trigger::Always, config.get("always"))?;
        let finished = format!("done.state.{}", self.tree.named.draft.name(node));
        if node != ROOT {
            self.list(node, Trigger::On(vec![finished]), config.get("onDone"))?;
        }
        items(config.get("invoke")).iter().try_for_each(|invoke| self.invoke(node, invoke))?;
        while let Some(longest) =
            (0..patterns.len().min(MOST_SORTED)).rev().max_by_key(|&index| patterns[index].0.len())
        {
            handlers.push(patterns.remove(longest));
        }
        for (key, value) in handlers {
            let trigger = if key.is_empty() { Trigger::Always } else { Trigger::On(vec![self.event(key)]) };
            self.list(node, trigger, Some(value))?;
        }
        Ok(())
    }

    fn event(&self, key: &str) -> String {
        let key = nfc(key);
        let name = key
            .strip_prefix("xstate.")
            .filter(|rest| rest.starts_with("done.state.") || *rest == "done.*")
            .unwrap_or(&key);
        let finished = name.strip_prefix("done.state.").and_then(|id| self.tree.by_id(id));
        finished.map_or_else(|| name.to_owned(), |node| format!("done.state.{}", self.tree.named.draft.name(node)))
    }

    fn invoke(&mut self, node: NodeId, invoke: &Value) -> Result<(), Error> {
        let named = invoke.get("id").or(invoke.get("src")).and_then(type_of).or(text(Some(invoke)));
        let name = named.map_or_else(|| self.tree.named.draft.name(node).to_owned(), nfc);
        let [done, error, snapshot] = ["done", "error", "snapshot"].map(|outcome| format!("{outcome}.invoke.{name}"));
        self.note(self.tree.named.places.line(invoke), say::xstate_invoke(&name, &done, &error));
        let outcomes = [("onDone", done), ("onError", error), ("onSnapshot", snapshot)];
        outcomes.into_iter().try_for_each(|(key, event)| self.list(node, Trigger::On(vec![event]), invoke.get(key)))
    }

    fn list(&mut self, node: NodeId, trigger: Trigger, transitions: Option<&Value>) -> Result<(), Error> {
        for transition in items(transitions) {
            let mut written = self.written(node, transition);
            written.row.trigger = trigger.clone();
            self.add(written)?;
        }
        Ok(())
    }

    fn timers(&mut self, node: NodeId) -> Result<(), Error> {
        let after = self.tree.configs[node].get("after");
        let listed = items(after).iter().filter(|_| matches!(after, Some(Value::List(_))));
        let listed = listed.filter_map(|item| {
            item.get("delay").map(|delay| (text(Some(delay)).map_or_else(|| delay.to_json(), str::to_owned), item))
        });
        for (key, transitions) in entries(after).iter().map(|(key, value)| (key.clone(), value)).chain(listed) {
            let line = self.tree.named.places.line(transitions);
            let delay = self.tree.named.delay(&key, line);
            let all: Vec<Written> = items(Some(transitions)).iter().map(|it| self.written(node, it)).collect();
            let trigger = if self.is_plain_timer(&all) {
                Trigger::After(delay)
            } else {
                self.sent_timer(node, &key, &delay, line)
            };
            all.into_iter()
                .try_for_each(|it| self.add(Written { row: Row { trigger: trigger.clone(), ..it.row }, ..it }))?;
        }
        Ok(())
    }

    /// An `after` row whose guard is false goes on waiting, and one that stays lets the next fire too. So only these
    /// behave as in XState: one with no guard, or several that all leave and end with one that has none.
    fn is_plain_timer(&self, all: &[Written]) -> bool {
        let draft = &self.tree.named.draft;
        let leaves = |it: &Written| {
            it.source != self.tree.top
                && (it.targets.iter().any(|&to| !draft.contains(it.source, to))
                    || it.reenters && !it.targets.is_empty())
        };
        let keeps_source = |it: &Written| {
            Traversal::new(self.tree, it)
                .rows()
                .iter()
                .all(|row| row.from == draft.names(&[it.source]) && row.when == it.row.when)
        };
        all.last().is_some_and(|last| last.row.when.is_none())
            && (all.len() == 1 || all.iter().all(leaves))
            && all.iter().all(keeps_source)
    }

    fn sent_timer(&mut self, node: NodeId, key: &str, delay: &Duration, line: Line) -> Trigger {
        let draft = &mut self.tree.named.draft;
        let event = format!("after {key} in {}", draft.name(node)).replace('*', "×");
        append(&mut draft.state(node).enter, &format!("send({}, {})", literal(&event), delay.source()));
        if node != ROOT {
            append(&mut draft.state(node).exit, &format!("cancel({})", literal(&event)));
        }
        self.note(line, say::xstate_delay_is_event(&event));
        Trigger::On(vec![event])
    }

    fn written(&mut self, source: NodeId, transition: &Value) -> Written {
        let tree = &mut *self.tree;
        let line = tree.named.places.line(transition);
        let target = transition.get("target").or(Some(transition).filter(|it| matches!(it, Value::Text(_))));
        let targets = tree.targets(source, target, line);
        let is_relative = items(target).iter().any(|target| text(Some(target)).is_some_and(|it| it.starts_with('.')));
        let reenters = match (transition.get("reenter"), transition.get("internal")) {
            (Some(reenter), _) => *reenter == Value::Boolean(true),
            (_, Some(internal)) => *internal == Value::Boolean(false),
            _ => tree.is_version_4 && !is_relative,
        };
        let guard = transition.get("guard").or(transition.get("cond"));
        let state = guard
            .filter(|guard| type_of(guard).is_some_and(|name| name.ends_with("stateIn")))
            .and_then(|guard| guard.get("params")?.get("stateValue"));
        let mut tests = transition.get("in").or(state).map_or_else(Vec::new, |state| self.within(source, state, line));
        let named = &mut self.tree.named;
        tests.extend(guard.filter(|_| state.is_none()).map(|guard| named.guard(guard, line)));
        let action = Some(named.actions(transition.get("actions"))).filter(|action| !action.is_empty());
        let note = text(transition.get("description")).filter(|note| !note.is_empty()).map(str::to_owned);
        if !matches!(transition, Value::Text(_) | Value::Object(_) | Value::Null) {
            named.draft.findings.error(line, say::xstate_not_a_transition(transition.term()));
        }
        let known = "target actions guard cond in reenter internal description event eventType source delay";
        for (key, _) in entries(Some(transition)).iter().filter(|(key, _)| !known.split(' ').any(|it| it == key)) {
            named.draft.findings.note(line, say::xstate_transition_key(key));
        }
        Written {
            source,
            targets,
            reenters,
            row: Row { when: Stateyard::all(tests), action, note, ..Row::default() },
            line,
        }
    }

    /// Version 4's `in` is an id, or a path from the source's grandparent.
    fn within(&mut self, source: NodeId, state: &Value, line: Line) -> Vec<String> {
        let Value::Text(path) = state else {
            let paths = entries(Some(state)).iter().flat_map(|(key, inner)| leaf_paths(key, inner));
            return paths.flat_map(|path| self.within(source, &Value::Text(path), line)).collect();
        };
        let start = if self.tree.is_version_4 { self.tree.named.draft.nodes[source].parent } else { ROOT };
        let found = self.tree.target(start.max(self.tree.top), path, line);
        found
            .filter(|&node| node != ROOT)
            .map(|node| Stateyard::within(self.tree.named.draft.name(node)))
            .into_iter()
            .collect()
    }

    fn add(&mut self, written: Written) -> Result<(), Error> {
        let (source, line) = (written.source, written.line);
        if self.tree.named.draft.is_end(source) {
            self.note(line, say::xstate_from_final());
            return Ok(());
        }
        let traversal = Traversal::new(self.tree, &written);
        let blocking_rows =
            self.regions.blocking_rows(&self.tree.named.draft, &written, traversal.stays(), traversal.lifted_to());
        let (rows, is_exact) = (traversal.rows(), traversal.is_exact());
        let (may_differ_in_version_4, history_note) = (traversal.may_differ_in_version_4(), traversal.history_note());
        if let Some(message) = history_note {
            self.note(line, message);
        }
        if may_differ_in_version_4 {
            self.note(line, say::xstate_version_4_differs());
        }
        let draft = &mut self.tree.named.draft;
        let changes_data = written.row.action.as_deref().is_some_and(|action| action.contains('='));
        if written.row.trigger == Trigger::Always && rows[0].to.is_empty() && !changes_data {
            draft.findings.error(line, say::xstate_endless_always());
        }
        if !is_exact {
            draft.findings.error(line, say::xstate_restarts_regions());
        }
        self.tree.rows.enter_by_transition(draft, source, &written.targets, written.reenters, line);
        blocking_rows.into_iter().chain(rows).try_for_each(|row| self.tree.rows.add(draft, row, line))
    }
}

/// The dotted paths of a state value like `{ light: { red: "walk" } }`.
fn leaf_paths(above: &str, value: &Value) -> Vec<String> {
    match text(Some(value)) {
        Some(key) => vec![format!("{above}.{key}")],
        None => {
            entries(Some(value)).iter().flat_map(|(key, inner)| leaf_paths(&format!("{above}.{key}"), inner)).collect()
        }
    }
}
