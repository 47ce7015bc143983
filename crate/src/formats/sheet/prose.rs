//! In a sheet that was written for people, a condition is often words and an action a name.

use rustc_hash::FxHashMap;

use crate::definition::text::quoted;
use crate::expr::{ExprKind, Statement, TokenKind, parse_expression, parse_statements, tokenize};
use crate::formats::draft::Draft;
use crate::formats::naming::{literal, variable_name};
use crate::formats::senses;

/// Turns such a condition into a boolean variable and such an action into an `emit`. Anything with an operator in
/// it is left for the compiler, since a slip there must not pass for prose.
pub fn translate(draft: &mut Draft) {
    for (row, line) in &mut draft.rows {
        if let Some(when) = &mut row.when {
            if when.eq_ignore_ascii_case("else") || when.eq_ignore_ascii_case("otherwise") {
                row.when = None;
            } else if let Some(words) = words(when).filter(|_| !is_condition(when)) {
                let name = variable_name(words);
                draft
                    .findings
                    .note(*line, format!("The condition {} is the variable {}.", quoted(when), quoted(&name)));
                *when = name;
            }
        }
        if let Some(action) = &mut row.action
            && !is_action(action)
            && let Some(names) =
                action.split([';', '\n']).filter(|it| !it.trim().is_empty()).map(words).collect::<Option<Vec<_>>>()
        {
            let emits = names.iter().map(|name| format!("emit({})", literal(name))).collect::<Vec<_>>().join("; ");
            draft
                .findings
                .note(*line, format!("The action {} is now `{emits}`, which tells your game.", quoted(action)));
            *action = emits;
        }
    }
}

/// The text without a final `()`, if it holds nothing but words.
fn words(text: &str) -> Option<&str> {
    let text = text.trim();
    let text = text.strip_suffix("()").unwrap_or(text);
    let is_code = |letter| "<>=!()+*&|{}≤≥≠＜＞＝（）".contains(letter);
    (!text.contains(is_code) && text.contains(char::is_alphabetic)).then_some(text)
}

fn is_condition(text: &str) -> bool {
    let calls_unknown = |kind: &ExprKind| matches!(kind, ExprKind::Call(name, given) if !senses::is_function(&name.text, !given.is_empty()));
    let has_arithmetic =
        || tokenize(text).iter().any(|token| matches!(token.kind, TokenKind::Operator(it) if it.precedence() > 4));
    parse_expression(text).is_ok_and(|expr| !calls_unknown(&expr.kind) && !has_arithmetic())
}

fn is_action(text: &str) -> bool {
    parse_statements(text).is_ok_and(|statements| {
        statements.iter().all(|statement| match statement {
            Statement::Do(call) => {
                matches!(&call.kind, ExprKind::Call(name, given) if senses::is_function(&name.text, !given.is_empty()))
            }
            _ => true,
        })
    })
}

/// With no list of states to check against, `idle` beside `Idle` would quietly be another state.
pub fn note_near_twins(draft: &mut Draft) {
    let mut spellings = FxHashMap::<String, String>::default();
    for (row, line) in &draft.rows {
        for name in row.from.iter().chain(&row.to) {
            let first = spellings.entry(name.to_lowercase()).or_insert_with(|| name.clone());
            if first != name {
                let message = format!("{} and {} differ in case, so they are two states.", quoted(first), quoted(name));
                draft.findings.note(*line, message);
                first.clone_from(name);
            }
        }
    }
}
