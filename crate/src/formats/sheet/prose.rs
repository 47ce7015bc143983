//! In a sheet that was written for people, a condition is often words and an action a name.

use rustc_hash::FxHashMap;

use crate::cell_text::is_among;
use crate::diagnostic::catalogue::formats as say;
use crate::expr::{ExprKind, Operator, Statement, TokenKind, parse_expression, parse_statements, tokenize};
use crate::formats::code::built_ins;
use crate::formats::draft::Draft;
use crate::formats::naming::{literal, variable_name};

const NO_GUARD: [&str; 7] = ["else", "otherwise", "none", "(none)", "always", "no guard", "no condition"];
const NO_ACTION: [&str; 4] = ["none", "(none)", "nothing", "no action"];

/// Turns such a condition into a boolean variable and such an action into an `emit`. Anything with an operator in
/// it is left for the compiler, since a slip there must not pass for prose.
pub fn translate(draft: &mut Draft) {
    let mut rows = std::mem::take(&mut draft.rows);
    for (row, line) in &mut rows {
        row.when.take_if(|when| is_among(when, &NO_GUARD) && !draft.is_declared(when));
        row.action.take_if(|action| is_among(action, &NO_ACTION));
        if let Some(when) = &mut row.when
            && let Some(words) = words(when).filter(|it| it.contains(char::is_alphabetic) && !is_condition(when))
        {
            let code = condition(words);
            let changed =
                if code.contains(' ') { say::sheet_condition_is_code } else { say::sheet_condition_is_variable };
            draft.findings.note(*line, changed(when, &code));
            *when = code;
        }
        if let Some(action) = &mut row.action
            && !is_action(action)
            && let Some(names) =
                action.split([';', '\n']).filter(|it| !it.trim().is_empty()).map(words).collect::<Option<Vec<_>>>()
        {
            let emits = names.iter().map(|name| format!("emit({})", literal(name))).collect::<Vec<_>>().join("; ");
            draft.findings.note(*line, say::sheet_action_is_emit(action, &emits));
            *action = emits;
        }
    }
    draft.rows = rows;
}

/// A variable for each phrase, with the `and`, `or` and `not` around them kept.
fn condition(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    let is_joint = |word: &&str| is_among(word, &["and", "or"]);
    let mut joints = words.iter().copied().filter(is_joint);
    let mut code = Vec::new();
    for phrase in words.split(is_joint) {
        let (nots, rest): (Vec<&str>, Vec<&str>) = phrase.iter().partition(|word| is_among(word, &["not"]));
        if rest.is_empty() {
            return variable_name(text);
        }
        code.extend((nots.len() % 2 == 1).then(|| "not".to_owned()));
        code.push(variable_name(&rest.join(" ")));
        code.extend(joints.next().map(str::to_ascii_lowercase));
    }
    code.join(" ")
}

/// The text without a final `()`, if it holds nothing but words and numbers.
fn words(text: &str) -> Option<&str> {
    let text = text.trim();
    let text = text.strip_suffix("()").unwrap_or(text);
    let is_code = |letter| "<>=!()+*&|{}≤≥≠＜＞＝（）".contains(letter);
    (!text.contains(is_code) && text.contains(char::is_alphanumeric)).then_some(text)
}

fn is_condition(text: &str) -> bool {
    let calls_unknown = |kind: &ExprKind| matches!(kind, ExprKind::Call(name, given) if !built_ins::is_function(&name.text, !given.is_empty()));
    let has_arithmetic = || {
        tokenize(text)
            .iter()
            .any(|token| matches!(token.kind, TokenKind::Operator(it) if it.precedence() >= Operator::Add.precedence()))
    };
    parse_expression(text).is_ok_and(|expr| !calls_unknown(&expr.kind) && !has_arithmetic())
}

fn is_action(text: &str) -> bool {
    parse_statements(text).is_ok_and(|statements| {
        statements.iter().all(|statement| match statement {
            Statement::Do(call) => {
                matches!(&call.kind, ExprKind::Call(name, given) if built_ins::is_function(&name.text, !given.is_empty()))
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
                draft.findings.note(*line, say::sheet_states_differ_in_case(first, name));
                first.clone_from(name);
            }
        }
    }
}
