//! XState's named guards, actions and delays as variables, emits and params.

use rustc_hash::FxHashMap;

use super::SECONDS;
use super::json::{Places, items, type_of};
use crate::analysis::lenient::{entries, text};
use crate::definition::{Duration, Param, Scalar, Value};
use crate::diagnostic::catalogue::formats as say;
use crate::expr::{ExprKind, TokenKind, is_identifier, parse_expression, tokenize};
use crate::formats::code::built_ins;
use crate::formats::code::{Stateyard, is_action};
use crate::formats::draft::Draft;
use crate::formats::findings::Line;
use crate::formats::naming::{Unique, is_variable_name, literal, variable_name};
use crate::text::nfc;

pub struct Named {
    pub draft: Draft,
    pub places: Places,
    /// By name in the context: whether it is a boolean.
    context: FxHashMap<String, bool>,
    /// What each guard and delay has become, by its kind and name.
    made: FxHashMap<String, String>,
    variables: Unique,
}

impl Named {
    pub fn new(places: Places, context: Option<&Value>) -> Self {
        let (known, made, variables) = Default::default();
        let mut named = Self { draft: Draft::default(), places, context: known, made, variables };
        named.draft.in_scene = true;
        for (key, value) in entries(context) {
            let line = named.places.line(value);
            let Some(start) = scalar(value) else {
                named.draft.findings.note(line, say::xstate_context_value(key));
                continue;
            };
            let name = named.variables.claim(&variable_name(key), "_");
            if name != nfc(key) {
                named.draft.findings.note(line, say::xstate_context_renamed(key, &name));
            }
            named.draft.add_variable(&name, start, line);
            named.context.insert(name, start.is_boolean());
        }
        named
    }

    /// Whether each name in the code is in the context, or built in.
    fn knows_all(&self, code: &str) -> bool {
        let tokens = tokenize(code);
        let word = |index: usize| tokens.get(index).map_or("", |token| &code[token.span.clone()]);
        (0..tokens.len()).filter(|&index| tokens[index].kind == TokenKind::Identifier).all(|index| {
            let (before, name, after) = (word(index.wrapping_sub(1)), word(index), word(index + 1));
            let is_label = after == ":" && matches!(before, "," | "(");
            match after {
                "(" => built_ins::is_function(name, word(index + 2) != ")"),
                _ => {
                    before == "."
                        || is_label
                        || self.context.contains_key(name)
                        || !is_variable_name(name)
                        || built_ins::is_name(name)
                }
            }
        })
    }

    /// The condition that a guard's name stands for.
    pub fn guard(&mut self, guard: &Value, line: Line) -> String {
        let Some(name) = type_of(guard).filter(|name| !name.is_empty()).map(nfc) else {
            self.draft.findings.error(line, say::xstate_unnamed_guard());
            return "false".into();
        };
        let is_code = match parse_expression(&name).map(|expr| expr.kind) {
            Ok(ExprKind::Name(name)) => self.context.get(&name) == Some(&true),
            Ok(ExprKind::Number(_) | ExprKind::Text(_)) | Err(_) => false,
            Ok(_) => self.knows_all(&name),
        };
        if is_code && guard.get("params").is_none() {
            return name;
        }
        // The same guard with other params gets a variable of its own.
        let name = guard.get("params").map_or(name.clone(), |params| format!("{name} {}", params.to_json()));
        let variable = self.made.entry(format!("guard {name}")).or_insert_with(|| {
            let variable = self.variables.claim(&variable_name(&name), "_");
            self.draft.findings.note(line, say::xstate_guard_is_variable(&name, &variable));
            self.draft.add_variable(&variable, Scalar::Boolean(false), line);
            variable
        });
        variable.clone()
    }

    /// XState counts in milliseconds.
    pub fn delay(&mut self, key: &str, line: Line) -> Duration {
        if let Ok(ExprKind::Number(milliseconds)) = parse_expression(key).map(|expr| expr.kind) {
            return Duration::Seconds(milliseconds / 1000.0);
        }
        let code = key.strip_prefix(SECONDS[0]).and_then(|rest| rest.strip_suffix(SECONDS[1]));
        if let Some(code) = code.filter(|code| parse_expression(code).is_ok() && self.knows_all(code)) {
            return Duration::Expression(code.to_owned());
        }
        let param = self.made.entry(format!("delay {key}")).or_insert_with(|| {
            let name = self.variables.claim(&variable_name(key), "_");
            self.draft.findings.note(line, say::xstate_delay_is_param(key, &name));
            self.draft.mark_declared(&name, line);
            self.draft.machine.params.push(Param {
                name: name.clone(),
                value: Scalar::Number(1.0),
                min: None,
                max: None,
                step: None,
                note: None,
            });
            name
        });
        Duration::Expression(param.clone())
    }

    pub fn actions(&mut self, actions: Option<&Value>) -> String {
        let statements = items(actions).iter().filter_map(|action| self.action(action, self.places.line(action)));
        statements.collect::<Vec<_>>().join("; ")
    }

    fn action(&mut self, action: &Value, line: Line) -> Option<String> {
        let Some(name) = type_of(action).filter(|name| !name.is_empty()).map(nfc) else {
            self.draft.findings.note(line, say::xstate_unnamed_action());
            return None;
        };
        if let Some(built_in) = name.strip_prefix("xstate.") {
            return self.built_in(built_in, action.get("params").unwrap_or(action), line);
        }
        if is_action(&name) && self.knows_all(&name) {
            return Some(Stateyard::action(Some(&name)));
        }
        if self.made.insert(format!("action {name}"), String::new()).is_none() {
            self.draft.findings.note(line, say::xstate_action_is_emit(&name));
        }
        Some(format!("emit({}{})", literal(&name), self.fields(action.get("params"), line)))
    }

    /// `, name: value` for each number and boolean.
    fn fields(&mut self, object: Option<&Value>, line: Line) -> String {
        let mut fields = String::new();
        for (key, value) in entries(object).iter().filter(|(key, value)| key != "type" || scalar(value).is_some()) {
            if scalar(value).is_some() && is_identifier(key) {
                fields += &format!(", {key}: {}", value.to_json());
            } else {
                self.draft.findings.note(line, say::xstate_field_value(key));
            }
        }
        fields
    }

    /// Version 4 writes its own actions out in full. Version 5 writes at most their type.
    fn built_in(&mut self, kind: &str, action: &Value, line: Line) -> Option<String> {
        let event = action.get("event").and_then(type_of).map(|event| literal(&nfc(event)));
        let has_own_id = action.get("id").is_some_and(|id| text(Some(id)) != action.get("event").and_then(type_of));
        let delay = action
            .get("delay")
            .map(|delay| self.delay(&type_of(delay).map_or_else(|| delay.to_json(), str::to_owned), line));
        match (kind, event, text(action.get("sendId"))) {
            ("raise" | "send" | "emit", Some(event), _)
                if action.get("to").is_none() && !(has_own_id && delay.is_some()) =>
            {
                let (function, delay) =
                    delay.map_or((kind, String::new()), |delay| ("send", format!(", {}", delay.source())));
                return Some(format!("{function}({event}{delay}{})", self.fields(action.get("event"), line)));
            }
            ("cancel", _, Some(id)) => return Some(format!("cancel({})", literal(id))),
            ("assign", ..) => return self.assign(entries(action.get("assignment")), line),
            ("log", ..) => self.draft.findings.note(line, say::xstate_log()),
            _ => {
                self.draft.findings.error(line, say::xstate_own_action(kind));
            }
        }
        None
    }

    fn assign(&mut self, assignment: &[(String, Value)], line: Line) -> Option<String> {
        let is_plain = |(name, value): &&(String, Value)| {
            scalar(value).is_some_and(|value| self.context.get(name) == Some(&value.is_boolean()))
        };
        let plain: Vec<String> =
            assignment.iter().filter(is_plain).map(|(name, value)| format!("{name} = {}", value.to_json())).collect();
        if plain.len() < assignment.len().max(1) {
            self.draft.findings.note(line, say::xstate_assign());
        }
        Some(plain.join("; ")).filter(|statements| !statements.is_empty())
    }
}

fn scalar(value: &Value) -> Option<Scalar> {
    match value {
        Value::Number(number) if !number.is_nan() => Some(Scalar::Number(*number)),
        Value::Boolean(boolean) => Some(Scalar::Boolean(*boolean)),
        _ => None,
    }
}
