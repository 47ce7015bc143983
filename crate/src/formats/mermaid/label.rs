//! An arrow's label: `event [guard] / action`.
//!
//! An export also writes `always`, `after(…)` and `every(…)` for the event, puts an event in quotes if it would be
//! misread, and ends with `(stay)`, `(continue)` or `(reenter)`.

use rustc_hash::FxHashMap;

use crate::compile::{Form, Program, RowSyntax};
use crate::definition::{Definition, Duration, Reader, Row, Scalar, Trigger};
use crate::diagnostic::Path;
use crate::expr::{Expr, ExprKind, TokenKind, parse_expression, tokenize};
use crate::formats::code::senses::Senses;
use crate::formats::code::{Dialect, Stateyard, is_action};
use crate::formats::draft::Draft;
use crate::formats::naming::literal;
use crate::text::parse_number;

const STAY: &str = "(stay)";
const CONTINUE: &str = "(continue)";
const REENTER: &str = "(reenter)";

/// The row that a label describes, without its states.
#[derive(Debug, Default, PartialEq)]
pub struct Label {
    pub row: Row,
    /// The row has no `to`, though its arrow needs a tip.
    pub stays: bool,
}

pub fn write(row: &Row, syntax: &RowSyntax, event: Option<&String>) -> String {
    let printed = |expr: &Option<Expr>| expr.as_ref().map(|expr| Stateyard.print(expr).text);
    let duration = printed(&syntax.duration).unwrap_or_default();
    let trigger = match (&row.trigger, event) {
        (Trigger::Always, _) => "always".to_owned(),
        (Trigger::After(_), _) => format!("after({duration})"),
        (Trigger::Every(_), _) => format!("every({duration})"),
        (_, Some(event)) if is_bare(event) => event.clone(),
        (_, Some(event)) => literal(event),
        (_, None) => String::new(),
    };
    let flag = match row.to.is_empty() {
        true if row.continues => CONTINUE,
        true => STAY,
        false if row.reenter => REENTER,
        false => "",
    };
    let guard = printed(&syntax.guard).map(|guard| format!("[{guard}]"));
    let action = Some(Stateyard::block(&syntax.action)).filter(|it| !it.is_empty()).map(|it| format!("/ {it}"));
    let parts = [trigger, guard.unwrap_or_default(), action.unwrap_or_default(), flag.to_owned()];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

fn is_bare(event: &str) -> bool {
    event != "always" && event.trim() == event && !event.contains(['[', '/', '(', '\'', '"'])
}

/// Reads a label of an export. What is wrong with its code is found when it is compiled.
pub fn exact(label: &str) -> Label {
    let flag = [STAY, CONTINUE, REENTER]
        .into_iter()
        .find(|flag| label.strip_suffix(flag).is_some_and(|rest| rest.is_empty() || rest.ends_with(' ')));
    let label = label[..label.len() - flag.map_or(0, str::len)].trim();
    let is_code = label.starts_with(['\'', '"']) || label.starts_with("after(") || label.starts_with("every(");
    let end = if is_code { end_of_term(label) } else { label.find(['[', '/']).unwrap_or(label.len()) };
    let (head, parts) = tail(&label[end..]).map_or((label, Row::default()), |parts| (label[..end].trim(), parts));
    let trigger = match parse_expression(head).map(|expr| expr.kind) {
        _ if head.is_empty() => Trigger::Polled,
        _ if head == "always" => Trigger::Always,
        Ok(ExprKind::Text(event)) => Trigger::On(vec![event]),
        Ok(ExprKind::Call(name, arguments)) if is_code && arguments.len() == 1 => {
            let text = &head[arguments[0].value.span.clone()];
            let is_number = matches!(arguments[0].value.kind, ExprKind::Number(_)) && !text.starts_with('(');
            let time =
                if is_number { Duration::Seconds(parse_number(text)) } else { Duration::Expression(text.into()) };
            if name.text == "after" { Trigger::After(time) } else { Trigger::Every(time) }
        }
        _ => Trigger::On(vec![head.to_owned()]),
    };
    let row = Row { trigger, continues: flag == Some(CONTINUE), reenter: flag == Some(REENTER), ..parts };
    Label { row, stays: matches!(flag, Some(STAY | CONTINUE)) }
}

/// Where the string or call that starts the text ends.
fn end_of_term(text: &str) -> usize {
    let mut depth = 0;
    let last = tokenize(text).into_iter().find(|token| {
        depth += i32::from(token.kind == TokenKind::Mark(b'(')) - i32::from(token.kind == TokenKind::Mark(b')'));
        depth == 0 && token.kind != TokenKind::Identifier
    });
    last.map_or(text.len(), |token| token.span.end)
}

/// `[guard] / action`, either of which may be missing.
fn tail(text: &str) -> Option<Row> {
    let mut rest = text.trim();
    let mut row = Row::default();
    if let Some(inside) = rest.strip_prefix('[') {
        let close = tokenize(inside).into_iter().find(|token| &inside[token.span.clone()] == "]")?.span;
        row.when = Some(inside[..close.start].trim().to_owned());
        rest = inside[close.end..].trim();
    }
    if !rest.is_empty() {
        row.action = Some(rest.strip_prefix('/')?.trim().to_owned());
    }
    Some(row)
}

/// Tells code from prose. Code is valid if it compiles, with its variables used as in the code accepted before it.
#[derive(Default)]
pub struct CodeDetector {
    /// Each variable of the code accepted so far, with a value of its type.
    types: FxHashMap<String, Scalar>,
    /// The scene's senses and actions in the code accepted so far. No variable may take their names.
    pub from_scene: Vec<String>,
}

impl CodeDetector {
    /// The parts of a label that someone wrote by hand, if they are all valid. `[else]` is no guard.
    pub fn prose(&mut self, label: &str) -> Option<Row> {
        let end = label.find(['[', '/'])?;
        let mut row = tail(&label[end..])?;
        row.when.take_if(|when| when == "else");
        let event = label[..end].trim();
        row.trigger = if event.is_empty() { Trigger::Polled } else { Trigger::On(vec![event.to_owned()]) };
        self.accepts(&row).then_some(row)
    }

    pub fn accepts(&mut self, row: &Row) -> bool {
        if !row.action.as_deref().is_none_or(is_action)
            || row.when.as_deref().is_some_and(|when| parse_expression(when).is_err())
        {
            return false;
        }
        self.compiles(row, false) || self.compiles(row, true)
    }

    fn compiles(&mut self, row: &Row, in_scene: bool) -> bool {
        let mut trial = Draft::default();
        for source in row.when.iter().chain(&row.action) {
            for token in tokenize(source) {
                let word = &source[token.span];
                if let Some(&value) = self.types.get(word).filter(|_| !trial.is_declared(word)) {
                    trial.add_variable(word, value, 1);
                }
            }
        }
        trial.rows.push((Row { from: vec!["trial".into()], ..row.clone() }, 1));
        trial.declare_unknown(false);
        let definition = Definition { rows: trial.rows.drain(..).map(|row| row.0).collect(), ..trial.machine };
        let mut reader = Reader::default();
        let mut senses = Senses::new(in_scene);
        let program = Program::build(&mut reader, definition, &Path::ROOT, &mut senses);
        let vars = program.filter(|_| reader.diagnostics().is_empty()).map(|program| program.definition.vars);
        let Some(vars) = vars else { return false };
        // With no arguments, `stop()` is more likely someone's own.
        if senses.used.iter().any(|it| it.form == Form::Call && it.arguments.is_empty())
            || vars.iter().any(|var| self.from_scene.contains(&var.name))
        {
            return false;
        }
        self.types.extend(vars.into_iter().map(|var| (var.name, var.value)));
        for used in senses.used.into_iter().filter(|it| it.form != Form::Member) {
            if !self.from_scene.contains(&used.name) {
                self.from_scene.push(used.name);
            }
        }
        true
    }
}
