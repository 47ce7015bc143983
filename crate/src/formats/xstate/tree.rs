//! XState's state nodes as states.

use rustc_hash::FxHashMap;

use super::json::{Places, has_key, items};
use super::names::Named;

use crate::analysis::lenient::{entries, text};
use crate::definition::{StateType, Value};
use crate::diagnostic::Error;
use crate::diagnostic::catalogue::formats as say;
use crate::formats::draft::{NodeId, ROOT, append};
use crate::formats::findings::Line;
use crate::formats::naming::Unique;
use crate::formats::statechart::raise;
use crate::text::nfc;

/// Keys that only version 4 has.
const VERSION_4: [&str; 10] = [
    "cond",
    "internal",
    "in",
    "onEntry",
    "onExit",
    "activities",
    "predictableActionArguments",
    "preserveActionOrder",
    "schema",
    "tsTypes",
];

/// Keys of a state node that are read, or that change nothing.
const KNOWN: &str = "id key type initial states on always after onDone invoke entry exit onEntry onExit history target \
    parallel description context version order transitions predictableActionArguments preserveActionOrder schema \
    schemas tsTypes types strict $schema";

pub struct Tree<'v> {
    pub named: Named,
    pub is_version_4: bool,
    /// By node.
    pub configs: Vec<&'v Value>,
    /// The machine's own node: the root, or for a parallel machine the one state in it.
    pub top: NodeId,
    /// Each node after those inside it.
    pub inner_first: Vec<NodeId>,
    pub rows: raise::Rows,
    ids: FxHashMap<String, NodeId>,
    /// By the parent's node and the key.
    keys: FxHashMap<(NodeId, String), NodeId>,
}

fn kind_of(config: &Value) -> Option<StateType> {
    let history = config.get("history").filter(|history| **history != Value::Boolean(false));
    let history =
        history.map(|_| if text(history) == Some("deep") { StateType::DeepHistory } else { StateType::History });
    match text(config.get("type")) {
        None if config.get("parallel") == Some(&Value::Boolean(true)) => Some(StateType::Parallel),
        None => history.or(Some(StateType::Plain)),
        Some("atomic" | "compound") => Some(StateType::Plain),
        Some("parallel") => Some(StateType::Parallel),
        Some("final") => Some(StateType::Final),
        Some("history") => history.or(Some(StateType::History)),
        Some(_) => None,
    }
}

fn count_keys(config: &Value, counts: &mut FxHashMap<String, u32>) {
    for (key, child) in entries(config.get("states")) {
        *counts.entry(nfc(key)).or_default() += 1;
        count_keys(child, counts);
    }
}

/// `a.b` is b inside a, and a backslash keeps a dot in a key.
fn steps(path: &str) -> Vec<String> {
    let (mut steps, mut letters) = (vec![String::new()], path.chars());
    while let Some(letter) = letters.next() {
        match (letter, steps.last_mut()) {
            ('.', _) | (_, None) => steps.push(String::new()),
            ('\\', Some(step)) => step.extend(letters.next()),
            (_, Some(step)) => step.push(letter),
        }
    }
    steps
}

impl<'v> Tree<'v> {
    /// The states with their actions and first states, and no rows yet.
    pub fn read(text: &str, config: &'v Value) -> Result<Self, Error> {
        let mut tree = Tree {
            named: Named::new(Places::new(text, config), config.get("context")),
            is_version_4: has_key(config, &VERSION_4),
            configs: vec![config],
            top: ROOT,
            ids: FxHashMap::default(),
            keys: FxHashMap::default(),
            inner_first: Vec::new(),
            rows: raise::Rows::default(),
        };
        tree.states(config)?;
        tree.inner_first.clone().into_iter().for_each(|node| tree.behaviour(node));
        Ok(tree)
    }

    fn states(&mut self, config: &'v Value) -> Result<(), Error> {
        let id = text(config.get("id")).or(text(config.get("key"))).map(nfc);
        let mut counts = FxHashMap::default();
        count_keys(config, &mut counts);
        let unrepeated = counts.iter().filter(|(_, count)| **count == 1).map(|(key, _)| key.as_str());
        let mut names = Unique::reserving(unrepeated.chain(["*"]));
        let draft = &mut self.named.draft;
        draft.state(ROOT).name = id.clone().unwrap_or_default();
        if kind_of(config) == Some(StateType::Parallel) {
            self.top =
                draft.add_state(ROOT, names.claim(id.as_deref().unwrap_or("machine"), " "), StateType::Parallel, 1)?;
            self.configs.push(config);
        }
        let id = id.unwrap_or_else(|| "(machine)".into());
        self.ids.insert(id.clone(), self.top);
        self.descend(self.top, &id, "", &mut |key, path| match counts[key] {
            1 if !key.is_empty() && key != "*" => key.to_owned(),
            _ => names.claim(if path.is_empty() { "state" } else { path }, " "),
        })
    }

    fn descend(
        &mut self,
        parent: NodeId,
        machine: &str,
        above: &str,
        name: &mut dyn FnMut(&str, &str) -> String,
    ) -> Result<(), Error> {
        for (key, config) in entries(self.configs[parent].get("states")) {
            let (key, line, draft) = (nfc(key), self.named.places.line(config), &mut self.named.draft);
            let path = if above.is_empty() { key.clone() } else { format!("{above}.{key}") };
            let kind = kind_of(config).filter(|_| matches!(config, Value::Object(_)));
            if kind.is_none() {
                draft.findings.error(line, say::xstate_not_a_state(&key));
            }
            let node = draft.add_state(parent, name(&key, &path), kind.unwrap_or_default(), line)?;
            self.configs.push(config);
            self.ids.insert(text(config.get("id")).map_or_else(|| format!("{machine}.{path}"), nfc), node);
            self.keys.insert((parent, key), node);
            self.descend(node, machine, &path, name)?;
        }
        self.inner_first.push(parent);
        Ok(())
    }

    fn follow(&self, start: NodeId, steps: &[String]) -> Option<NodeId> {
        steps.iter().try_fold(start, |node, key| self.keys.get(&(node, key.clone())).copied())
    }

    pub fn by_id(&self, id: &str) -> Option<NodeId> {
        let steps = steps(id);
        let by_path = || self.follow(*self.ids.get(&steps[0])?, &steps[1..]);
        self.ids.get(id).copied().or_else(by_path)
    }

    /// `#id`, `.child` of the source, or a sibling of it.
    pub fn target(&mut self, source: NodeId, target: &str, line: Line) -> Option<NodeId> {
        let target = nfc(target);
        let parent = if source == self.top { source } else { self.named.draft.nodes[source].parent };
        let found = match (target.strip_prefix('#'), target.strip_prefix('.')) {
            (Some(id), _) => self.by_id(id),
            (_, Some(path)) => self.follow(source, &steps(path)),
            _ => self.follow(parent, &steps(&target)).or_else(|| self.follow(parent, std::slice::from_ref(&target))),
        };
        if found.is_none() {
            self.named.draft.findings.error(line, say::xstate_no_target(&target));
        }
        found
    }

    pub fn targets(&mut self, source: NodeId, targets: Option<&Value>, line: Line) -> Vec<NodeId> {
        let names = items(targets).iter().filter_map(|target| text(Some(target))).filter(|target| !target.is_empty());
        names.filter_map(|target| self.target(source, target, line)).collect()
    }

    fn behaviour(&mut self, node: NodeId) {
        let config = self.configs[node];
        let [enter, exit] = [["entry", "onEntry"], ["exit", "onExit"]]
            .map(|keys| self.named.actions(config.get(keys[0]).or(config.get(keys[1]))));
        let state = self.named.draft.state(node);
        append(&mut state.enter, &enter);
        append(&mut state.exit, &exit);
        state.note = text(config.get("description")).filter(|note| !note.is_empty()).map(str::to_owned);
        let is_empty = |value: &Value| {
            matches!(value, Value::Null) || *value == Value::List(Vec::new()) || *value == Value::Object(Vec::new())
        };
        for (key, value) in entries(Some(config))
            .iter()
            .filter(|(key, value)| !KNOWN.split(' ').any(|known| known == key) && !is_empty(value))
        {
            self.named.draft.findings.note(self.named.places.line(value), say::xstate_state_key(key));
        }
        self.initial(node, config);
    }

    fn initial(&mut self, node: NodeId, config: &Value) {
        let line = self.named.places.line(config.get("initial").unwrap_or(config));
        let draft = &self.named.draft;
        let first = draft.children(node).next();
        let targets = match (config.get("initial"), first) {
            _ if draft.kind(node).is_history() => self.targets(node, config.get("target"), line),
            (_, None) => return,
            _ if draft.kind(node) == StateType::Parallel => return,
            (Some(initial), Some(first)) => {
                let action = self.named.actions(initial.get("actions"));
                self.rows.add_initial_action(&mut self.named.draft, node, &action, line);
                let key = text(items(initial.get("target").or(Some(initial))).first()).unwrap_or_default();
                let child = self.follow(node, &[nfc(key)]).or_else(|| self.target(first, key, line));
                child.filter(|&child| child != first).into_iter().collect()
            }
            (None, Some(first)) => {
                return self.named.draft.findings.note(line, say::xstate_no_initial(draft.name(first)));
            }
        };
        let draft = &mut self.named.draft;
        self.rows.enter(draft, node, &targets, false);
        draft.state(node).initial = draft.names(&targets);
    }
}
