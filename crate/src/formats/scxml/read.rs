//! SCXML's states and transitions as a machine.

use rustc_hash::FxHashMap;

use super::actions::{Content, unquoted};
use super::xml::{self, Element, elements, name};
use super::{HOSTED, WRAPPER, ids};
use crate::definition::{Row, StateType, Trigger};
use crate::diagnostic::Error;
use crate::diagnostic::catalogue::formats as say;
use crate::formats::draft::{Draft, NodeId, ROOT, append};
use crate::formats::findings::{Lines, fatal};
use crate::formats::naming::Unique;
use crate::formats::statechart::{OWN, raise};
use crate::text::nfc;

pub fn read(text: &str) -> Result<Draft, Error> {
    let lines = Lines::new(text);
    let document = xml::parse(text, &lines)?;
    let root = document.root_element();
    let content =
        Content::new(&lines, text.len() - text.trim_start().len(), text.contains(OWN) || text.contains(HOSTED));
    if name(root) != "scxml" {
        return Err(fatal(content.line(root), say::scxml_other_root(root.tag_name().name())));
    }
    let names = Unique::reserving(root.descendants().filter_map(|element| element.attribute("id")));
    let mut chart =
        Chart { content, names, nodes: FxHashMap::default(), elements: Vec::new(), rows: raise::Rows::default() };
    chart.content.draft.state(ROOT).name = nfc(root.attribute("name").unwrap_or_default());
    chart.content.draft.nodes[ROOT].line = chart.content.line(root);
    chart.states(root, ROOT)?;
    chart.content.declare_data(root);
    for (element, node) in std::mem::take(&mut chart.elements) {
        chart.behaviour(element, node)?;
    }
    chart.rows.finish(&mut chart.content.draft)?;
    Ok(chart.content.draft)
}

struct Chart<'x> {
    content: Content<'x>,
    names: Unique,
    /// By id.
    nodes: FxHashMap<String, NodeId>,
    /// Each state after those inside it, which is the order in which their transitions are tried.
    elements: Vec<(Element<'x>, NodeId)>,
    rows: raise::Rows,
}

impl<'x> Chart<'x> {
    fn states(&mut self, element: Element<'x>, node: NodeId) -> Result<(), Error> {
        for child in elements(element) {
            let kind = match name(child) {
                "state" => StateType::Plain,
                "parallel" => StateType::Parallel,
                "final" => StateType::Final,
                "history" if child.attribute("type") == Some("deep") => StateType::DeepHistory,
                "history" => StateType::History,
                _ => continue,
            };
            let id =
                child.attribute("id").map(|id| nfc(id.trim())).unwrap_or_else(|| self.names.claim(name(child), " "));
            if id == WRAPPER && name(element) == "scxml" {
                self.states(child, ROOT)?;
                continue;
            }
            let line = self.content.line(child);
            let added = self.content.draft.add_state(node, ids::decode(&id), kind, line)?;
            self.content.scope.states.insert(id.clone(), ids::decode(&id));
            self.nodes.insert(id, added);
            self.states(child, added)?;
        }
        self.elements.push((element, node));
        Ok(())
    }

    fn behaviour(&mut self, element: Element<'x>, node: NodeId) -> Result<(), Error> {
        let is_history = self.content.draft.kind(node).is_history();
        if element.has_attribute("initial") {
            self.initial(element, "initial", node);
        }
        for child in elements(element) {
            match name(child) {
                "state" | "parallel" | "final" | "history" | "datamodel" | "initial" => {}
                "onentry" | "onexit" => {
                    let action = self.content.block(child);
                    let state = self.content.draft.state(node);
                    append(if name(child) == "onentry" { &mut state.enter } else { &mut state.exit }, &action);
                }
                "transition" if is_history => {
                    self.initial(child, "target", node);
                    if !self.content.block(child).is_empty() {
                        self.content.refuse(child, say::scxml_history_action());
                    }
                }
                "transition" => self.transition(child, node)?,
                "" => {
                    self.content
                        .draft
                        .findings
                        .note(self.content.line(child), say::scxml_foreign_element(child.tag_name().name()));
                }
                _ => self.content.refuse_element(child),
            }
        }
        // Its action runs after every <onentry>, wherever it is written.
        for transition in elements(element).filter(|child| name(*child) == "initial").flat_map(elements) {
            self.initial(transition, "target", node);
            let (action, line) = (self.content.block(transition), self.content.line(transition));
            self.rows.add_initial_action(&mut self.content.draft, node, &action, line);
        }
        Ok(())
    }

    fn targets(&mut self, element: Element, key: &str) -> Vec<NodeId> {
        let ids = element.attribute(key).unwrap_or_default().split_whitespace();
        let find = |id: &str| {
            let node = self.nodes.get(&nfc(id)).copied();
            if node.is_none() {
                self.content.refuse(element, say::scxml_no_id(id));
            }
            node
        };
        ids.filter_map(find).collect()
    }

    fn initial(&mut self, element: Element, key: &str, node: NodeId) {
        let targets = self.targets(element, key);
        let draft = &mut self.content.draft;
        self.rows.enter(draft, node, &targets, false);
        if draft.kind(node).is_history() || draft.children(node).next().as_slice() != targets {
            draft.state(node).initial = draft.names(&targets);
        }
    }

    fn transition(&mut self, element: Element<'x>, from: NodeId) -> Result<(), Error> {
        let mut events: Vec<String> =
            element.attribute("event").unwrap_or_default().split_whitespace().map(pattern).collect();
        let mut condition = element.attribute("cond").map(str::trim).unwrap_or_default();
        if let Some((event, rest)) = exact_event(condition).filter(|(event, _)| events == [pattern(event)]) {
            (events, condition) = (vec![ids::decode(event)], rest);
        }
        let targets = self.targets(element, "target");
        let mut row = Row {
            from: self.content.draft.names(&[from]),
            trigger: if events.is_empty() { Trigger::Always } else { Trigger::On(events) },
            when: (!condition.is_empty()).then(|| self.content.expression(element, condition, Some(true)).0),
            to: self.content.draft.names(&targets),
            action: Some(self.content.block(element)).filter(|action| !action.is_empty()),
            ..Row::default()
        };
        let line = self.content.line(element);
        let draft = &mut self.content.draft;
        let is_inward = raise::is_inward(draft, from, &targets);
        let asks_internal = element.attribute("type") == Some("internal") && draft.kind(from) != StateType::Parallel;
        let is_internal = is_inward && (asks_internal || from == ROOT);
        self.rows.enter_by_transition(draft, from, &targets, !is_internal, line);
        row.reenter =
            is_inward && (!is_internal || from == ROOT) && !targets.iter().all(|&target| draft.is_end(target));
        // A table would pass over an eventless row whose target is active.
        if is_internal
            && (raise::spares_states(draft, from, &targets) || (from != ROOT && row.trigger == Trigger::Always))
        {
            row = raise::from_children(draft, from, row);
        }
        self.rows.add(draft, row, line)
    }
}

/// In SCXML `a` also matches `a.b`.
fn pattern(descriptor: &str) -> String {
    match descriptor.trim_end_matches('*').trim_end_matches('.') {
        "" => "*".into(),
        stem => format!("{}.*", ids::decode(stem)),
    }
}

/// The name and the rest of `_event.name === 'a' && rest`.
fn exact_event(condition: &str) -> Option<(&str, &str)> {
    let test = condition.strip_prefix("_event.name")?.trim_start().strip_prefix("==")?.trim_start_matches('=');
    let (name, rest) = test.split_once("&&").unwrap_or((test, ""));
    // A looser operator outside brackets would make the name only one way to pass.
    let mut depth = 0;
    let is_looser = |letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth == 0 && matches!(letter, '|' | '?')
    };
    (!rest.chars().any(is_looser)).then_some((unquoted(name)?, rest.trim()))
}
