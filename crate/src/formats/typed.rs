//! What only JSON can hold: declared functions and events, and values that are text, agents or places.

use super::findings::Findings;
use super::format::Format;
use super::source::Chosen;
use crate::compile::Chart;
use crate::diagnostic::Path;
use crate::diagnostic::catalogue::formats as say;
use crate::expr::{Expr, ExprKind, Type};

/// Reports each of them, by name.
pub fn refuse(Chosen { program, keys, .. }: &Chosen, format: Format, findings: &mut Findings) {
    let (definition, path, format) = (&program.definition, Path::Keys(keys), format.name());
    for function in &definition.functions {
        findings
            .report(say::function_not_exported(format, &function.name).at(&path.key("functions").key(&function.name)));
    }
    for event in &definition.events {
        findings.report(say::event_not_exported(format, &event.name).at(&path.key("events").key(&event.name)));
    }
    for var in definition.vars.iter().filter(|var| !var.value.kind().is_numeric()) {
        let refusal = say::value_not_exported(format, &var.name, var.value.kind().term());
        findings.report(refusal.at(&path.key("vars").key(&var.name)));
    }
    // Their uses would only say the same again.
    if findings.has_failed() {
        return;
    }
    let mut look = |expr: &Expr, path: &Path| {
        if let Some((name, kind)) = typed_part(expr) {
            findings.report(say::value_not_exported(format, name, kind.term()).at(path));
        }
    };
    Chart::walk(&definition.root, &path, &mut |id, _, path| {
        program.syntax.states[id as usize].walk(&mut |expr| look(expr, path));
    });
    for (index, row) in program.syntax.rows.iter().enumerate() {
        row.walk(&mut |expr| look(expr, &path.key("transitions").index(index)));
    }
}

/// The name and type of a field, or of the expression itself, if it is such a value. An agent or a place that goes
/// straight from one built-in to another is not.
fn typed_part(expr: &Expr) -> Option<(&str, Type)> {
    let kind_of = |expr: &Expr| Some(expr.gives.unwrap_or(Type::Text)).filter(|kind| !kind.is_numeric());
    match &expr.kind {
        ExprKind::Call(_, arguments) => arguments
            .iter()
            .find_map(|argument| Some((argument.label.as_ref()?.text.as_str(), kind_of(&argument.value)?))),
        ExprKind::Member(_, member) => Some((&member.text, kind_of(expr)?)),
        ExprKind::Text(text) => Some((text, expr.gives?)),
        ExprKind::Choice(parts) if parts[1].gives != parts[2].gives => {
            Some((parts[2].name().unwrap_or("?"), Type::Agent))
        }
        _ => None,
    }
}
