//! SCXML's data and executable content as variables and statements.

use rustc_hash::FxHashMap;

use super::xml::{Element, elements, name};
use super::{HOST, ids};
use crate::definition::{Scalar, limits};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::catalogue::formats as say;
use crate::expr::{ExprKind, is_identifier, parse_expression};
use crate::formats::code::javascript::Scope;
use crate::formats::draft::{Draft, ROOT, append};
use crate::formats::findings::{Line, Lines};
use crate::formats::naming::{Unique, literal, variable_name};
use crate::text::{nfc, number_text, parse_number};

pub struct Content<'x> {
    pub draft: Draft,
    pub scope: Scope,
    lines: &'x Lines,
    /// Bytes of the text before the document.
    offset: usize,
    /// By send id: the statements that cancel what it sends.
    cancelled: FxHashMap<String, String>,
    /// By delayed event: its send id, or `*` if it has several.
    senders: FxHashMap<String, String>,
    has_logged: bool,
}

impl<'x> Content<'x> {
    pub fn new(lines: &'x Lines, offset: usize, is_export: bool) -> Self {
        let (scope, (cancelled, senders)) = (Scope { is_export, ..Scope::default() }, Default::default());
        Self { draft: Draft::default(), scope, lines, offset, cancelled, senders, has_logged: false }
    }

    pub fn line(&self, element: Element) -> Line {
        self.lines.at(self.offset + element.range().start)
    }

    pub fn refuse(&mut self, element: Element, diagnostic: Diagnostic) {
        self.draft.findings.error(self.line(element), diagnostic);
    }

    pub fn refuse_element(&mut self, element: Element) {
        let refusal = match name(element) {
            "script" => say::scxml_script,
            "invoke" => say::scxml_invoke,
            "foreach" | "donedata" | "content" => say::scxml_structured_data,
            _ => say::scxml_misplaced,
        };
        self.refuse(element, refusal(element.tag_name().name()));
    }

    /// The expression in our language, as the type wanted if one is.
    pub fn expression(&mut self, element: Element, source: &str, wanted: Option<bool>) -> (String, bool) {
        self.scope.read(source, wanted).unwrap_or_else(|refusal| {
            self.refuse(element, refusal.help(say::script_help()));
            ("0".into(), wanted.unwrap_or(false))
        })
    }

    /// Declares all data, and learns which sends each `<cancel>` means.
    pub fn declare_data(&mut self, root: Element) {
        let is_own = |element: &Element| {
            element.is_element()
                && !element.ancestors().take(2 * limits::STATE_DEPTH).any(|outer| name(outer) == "invoke")
        };
        let all =
            |wanted: &'static str| root.descendants().filter(move |element| name(*element) == wanted).filter(is_own);
        let mut names = Unique::default();
        for data in all("data") {
            let id = nfc(data.attribute("id").unwrap_or_default());
            let ours = self
                .scope
                .variables
                .entry(id)
                .or_insert_with_key(|id| names.claim(&variable_name(&ids::decode(id)), "_"));
            if data.attribute("expr").or(data.text()).is_some_and(|value| matches!(value.trim(), "true" | "false")) {
                self.scope.booleans.intern(ours);
            }
        }
        let mut first_values = FxHashMap::<String, String>::default();
        for assign in all("assign") {
            let [location, value] = ["location", "expr"].map(|key| nfc(assign.attribute(key).unwrap_or_default()));
            first_values.entry(location).or_insert(value);
        }
        all("data").for_each(|data| self.data(data, root.attribute("binding") == Some("late"), &first_values));
        for send in all("send").filter(|send| send.has_attribute("delay") || send.has_attribute("delayexpr")) {
            let id = send.attribute("id").unwrap_or_default();
            let sender = self.senders.entry(event_of(send).unwrap_or_default()).or_insert_with(|| id.to_owned());
            if sender != id {
                *sender = "*".into();
            }
        }
        for send in all("send").filter(|send| send.has_attribute("delay") || send.has_attribute("delayexpr")) {
            let cancel = format!("cancel({})", literal(&self.delayed_name(send)));
            let all = self.cancelled.entry(send.attribute("id").unwrap_or_default().to_owned()).or_default();
            if !all.contains(&cancel) && send.has_attribute("id") {
                all.extend([if all.is_empty() { "" } else { "; " }, &cancel]);
            }
        }
    }

    /// We cancel by event, so an event sent under several ids takes each id as a suffix, which its rows still match.
    fn delayed_name(&self, send: Element) -> String {
        let event = event_of(send).unwrap_or_default();
        match send.attribute("id") {
            Some(id) if self.senders.get(&event).is_some_and(|sender| sender == "*") => format!("{event}.{id}"),
            _ => event,
        }
    }

    fn data(&mut self, data: Element, is_late: bool, first_values: &FxHashMap<String, String>) {
        let (id, line) = (nfc(data.attribute("id").unwrap_or_default()), self.line(data));
        let name = self.scope.variables.get(&id).cloned().unwrap_or_default();
        if name != ids::decode(&id) {
            self.draft.findings.note(line, say::scxml_data_renamed(&id, &name));
        }
        if data.has_attribute("src") || elements(data).next().is_some() {
            self.refuse(data, say::scxml_data_source());
        } else if is_late && data.ancestors().nth(2) != Some(data.document().root_element()) {
            self.refuse(data, say::scxml_late_binding());
        }
        let source = data.attribute("expr").or(data.text()).filter(|source| !source.trim().is_empty());
        let (value, is_boolean) = match source {
            Some(source) => self.expression(data, source, None),
            None => {
                let is_boolean =
                    first_values.get(&id).is_some_and(|value| self.scope.read(value, None).is_ok_and(|read| read.1));
                let start = if is_boolean { "false" } else { "0" };
                self.draft.findings.note(line, say::scxml_data_lacks_value(&id, start));
                (start.into(), is_boolean)
            }
        };
        let (digits, sign) = value.strip_prefix('-').map_or((&*value, 1.0), |digits| (digits, -1.0));
        let start = match parse_expression(digits).map(|expr| expr.kind) {
            Ok(ExprKind::Number(number)) => Scalar::Number(sign * number),
            Ok(ExprKind::Boolean(boolean)) => Scalar::Boolean(boolean),
            _ => {
                append(&mut self.draft.state(ROOT).enter, &format!("{name} = {value}"));
                if is_boolean { Scalar::Boolean(false) } else { Scalar::Number(0.0) }
            }
        };
        if is_boolean {
            self.scope.booleans.intern(&name);
        }
        self.draft.add_variable(&name, start, line);
    }

    /// The statements of an element's executable content.
    pub fn block(&mut self, parent: Element) -> String {
        self.nested(parent, 0)
    }

    fn nested(&mut self, parent: Element, depth: usize) -> String {
        let mut text = String::new();
        for element in elements(parent) {
            let (statement, opens) = match name(element) {
                "elseif" if name(parent) == "if" => (format!(" }} else if {} {{ ", self.condition(element)), true),
                "else" if name(parent) == "if" => (" } else { ".into(), true),
                _ => (self.statement(element, depth), false),
            };
            let is_first = opens || statement.is_empty() || text.is_empty() || text.ends_with("{ ");
            text.extend([if is_first { "" } else { "; " }, &statement]);
        }
        text
    }

    fn condition(&mut self, element: Element) -> String {
        self.expression(element, element.attribute("cond").unwrap_or_default(), Some(true)).0
    }

    fn statement(&mut self, element: Element, depth: usize) -> String {
        match name(element) {
            "if" if depth == limits::EXPRESSION_DEPTH => {
                self.refuse(element, say::scxml_if_too_deep());
            }
            "if" => return format!("if {} {{ {} }}", self.condition(element), self.nested(element, depth + 1)),
            "raise" => return format!("raise({})", literal(&event_of(element).unwrap_or_default())),
            "assign" => return self.assign(element),
            "send" => return self.send(element),
            "cancel" => match text_attribute(element, "sendid") {
                Some(id) => return self.cancelled.get(id).cloned().unwrap_or_default(),
                None => self.refuse(element, say::scxml_computed_cancel()),
            },
            "log" if std::mem::replace(&mut self.has_logged, true) => {}
            "log" => self.draft.findings.note(self.line(element), say::scxml_log()),
            _ => self.refuse_element(element),
        }
        String::new()
    }

    fn assign(&mut self, element: Element) -> String {
        let location = nfc(element.attribute("location").unwrap_or_default().trim());
        let Some(name) = self.scope.variables.get(&location).cloned() else {
            self.refuse(element, say::scxml_assign_undeclared(&location));
            return String::new();
        };
        let (value, is_boolean) =
            self.expression(element, element.attribute("expr").or(element.text()).unwrap_or_default(), None);
        if is_boolean != self.scope.booleans.id(&name).is_some() && !self.draft.findings.has_failed() {
            self.refuse(element, say::scxml_two_types(&location));
        }
        format!("{name} = {value}")
    }

    fn send(&mut self, send: Element) -> String {
        let computed = ["event", "target", "type", "delay"]
            .into_iter()
            .find(|key| send.has_attribute(&*format!("{key}expr")) && text_attribute(send, key).is_none());
        let delay = self.delay(send);
        if let Some(key) = computed.filter(|&key| key != "delay" || delay.is_none()) {
            self.refuse(send, say::scxml_computed_send(key));
        } else if send.has_attribute("idlocation") {
            self.refuse(send, say::scxml_send_idlocation());
        } else if text_attribute(send, "type")
            .is_some_and(|kind| kind != "scxml" && !kind.ends_with("#SCXMLEventProcessor"))
        {
            self.refuse(send, say::scxml_send_type());
        }
        let function = match text_attribute(send, "target") {
            None => "send",
            Some("#_internal") if delay.is_none() => "raise",
            Some(HOST) if delay.is_none() => "emit",
            Some(target) => {
                let refusal = if delay.is_some() { say::scxml_delayed_send_target } else { say::scxml_send_target };
                self.refuse(send, refusal(target).help(say::scxml_send_targets()));
                ""
            }
        };
        let event = if delay.is_some() { self.delayed_name(send) } else { event_of(send).unwrap_or_default() };
        let mut arguments: Vec<String> = [literal(&event)].into_iter().chain(delay).collect();
        let listed = send.attribute("namelist").unwrap_or_default().split_whitespace().map(|name| (send, name, name));
        let params = elements(send).map(|param| {
            (
                param,
                param.attribute("name").unwrap_or_default(),
                param.attribute("expr").or(param.attribute("location")).unwrap_or_default(),
            )
        });
        for (element, field, value) in listed.chain(params) {
            if is_identifier(field) {
                arguments.push(format!("{field}: {}", self.expression(element, value, None).0));
            } else {
                self.refuse_element(element);
            }
        }
        format!("{function}({})", arguments.join(", "))
    }

    /// In seconds: `2s`, `500ms`, or an expression with `+ 's'` after it.
    fn delay(&mut self, send: Element) -> Option<String> {
        let Some(time) = text_attribute(send, "delay").map(str::trim) else {
            let (value, unit) = send.attribute("delayexpr")?.rsplit_once('+')?;
            let is_short = ["s", "ms"].iter().position(|it| unquoted(unit) == Some(it))? == 1;
            let seconds = self.expression(send, value, Some(false)).0;
            return Some(if is_short { format!("({seconds}) / 1000") } else { seconds });
        };
        let (number, scale) =
            time.strip_suffix("ms").map_or((time.strip_suffix('s').unwrap_or("?"), 1.0), |it| (it, 1000.0));
        if !matches!(parse_expression(number).map(|expr| expr.kind), Ok(ExprKind::Number(_))) {
            self.draft.findings.error(self.line(send), say::scxml_not_a_delay(time));
        }
        Some(number_text(parse_number(number) / scale).replace("Infinity", "1e999"))
    }
}

pub fn unquoted(source: &str) -> Option<&str> {
    let inside =
        |quote| source.trim().strip_prefix(quote)?.strip_suffix(quote).filter(|text| !text.contains([quote, '\\']));
    inside('\'').or_else(|| inside('"'))
}

/// An attribute, or its `…expr` twin if that is only a string.
fn text_attribute<'x>(element: Element<'x>, key: &str) -> Option<&'x str> {
    element.attribute(key).or_else(|| unquoted(element.attribute(&*format!("{key}expr"))?))
}

fn event_of(element: Element) -> Option<String> {
    text_attribute(element, "event").map(|event| ids::decode(event.trim()))
}
