//! A small method for each action and guard.

use super::expressions::Csharp;
use super::names::Identifiers;
use super::text::Text;
use crate::compile::{Program, ROOT, StateId};
use crate::definition::Order;
use crate::expr::Statement;
use crate::formats::code::Dialect;
use crate::formats::source::states_of;

/// What the passes need to know of those methods.
#[derive(Default)]
pub struct Locals {
    /// By rule: its index among the timers, and the statement that arms it.
    pub timers: Vec<Option<(usize, String)>>,
    pub timer_count: usize,
    pub held_count: usize,
    /// By state: the statement that enters it.
    pub enters: Vec<String>,
    /// By state: the statement that exits it.
    pub exits: Vec<String>,
}

pub fn print(program: &Program, names: &Identifiers) -> (Text, Locals) {
    let mut code = Csharp { program, names, state: ROOT, helds: Vec::new() };
    let (mut rows, mut locals) = (Text::default(), Locals::default());
    // By state: what follows its enter action, and what follows its exit action.
    let mut tails: Vec<[Text; 2]> = program.chart.states.iter().map(|_| Default::default()).collect();
    for (rule, [when, action]) in program.rules.iter().zip(&names.rules) {
        let (row, syntax) = (&program.definition.rows[rule.row as usize], &program.syntax.rows[rule.row as usize]);
        let [starts, stops] = &mut tails[rule.from as usize];
        code.state = rule.from;
        let timer = syntax.duration.as_ref().map(|time| {
            let index = locals.timer_count;
            locals.timer_count += 1;
            stops.line(&format!("_timers[{index}] = Never;"));
            (index, format!("_timers[{index}] = Arm({});", code.print(time).text))
        });
        timer.iter().for_each(|(_, arm)| starts.line(arm));
        locals.timers.push(timer);
        if let Some(guard) = &syntax.guard {
            let (known, mut body) = (code.helds.len(), Text::default());
            body.line(&format!("return {};", code.print(guard).text));
            rows.method(&format!("bool {when}()"), &body);
            (known..code.helds.len()).for_each(|held| starts.line(&format!("_heldSince[{held}] = Never;")));
        }
        if row.action.is_some() {
            let mut body = Text::default();
            code.statements(&mut body, &syntax.action);
            rows.method(&format!("void {action}()"), &body);
        }
    }
    let mut out = Text::default();
    let act = states(&mut out, &mut code, &tails, &mut locals);
    out.gap();
    out.include(&rows);
    tick(&mut out, &code, &act);
    locals.held_count = code.helds.len();
    (out, locals)
}

/// Returns the body of `Act`.
fn states(out: &mut Text, code: &mut Csharp, tails: &[[Text; 2]], locals: &mut Locals) -> Text {
    let (names, mut act) = (code.names, Text::default());
    let program = code.program;
    for (id, (state, syntax)) in states_of(program).iter().zip(&program.syntax.states).enumerate() {
        let ([enter, tick, exit, _], [starts, stops]) = (&names.actions[id], &tails[id]);
        code.state = id as StateId;
        let is_root = code.state == ROOT;
        let call =
            |method: &str| if is_root { String::new() } else { format!("{method}({});", names.state(id as StateId)) };
        let mut method = |name: &str, before: String, action: Option<&Vec<Statement>>, tail: &Text, after: String| {
            if action.is_none() && tail.as_str().is_empty() {
                return None;
            }
            let mut body = Text::default();
            body.line(&before);
            code.statements(&mut body, action.map_or(&[], Vec::as_slice));
            body.include(tail);
            body.line(&after);
            out.method(&format!("void {name}()"), &body);
            Some(format!("{name}();"))
        };
        let entering =
            method(enter, call("Enter"), state.enter.as_ref().and(Some(&syntax.enter)), starts, String::new());
        if let Some(ticking) =
            method(tick, String::new(), state.tick.as_ref().and(Some(&syntax.tick)), &Text::default(), String::new())
        {
            act.line(&if is_root { ticking } else { format!("if (Is({})) {ticking}", names.state(id as StateId)) });
        }
        let leaving = if is_root {
            None
        } else {
            method(exit, call("BeginExit"), state.exit.as_ref().and(Some(&syntax.exit)), stops, call("EndExit"))
        };
        locals.enters.push(entering.unwrap_or_else(|| call("Enter")));
        locals.exits.push(leaving.unwrap_or_else(|| call("Exit")));
    }
    act
}

/// The steps of a tick after time has moved on.
fn tick(out: &mut Text, code: &Csharp, act: &Text) {
    out.gap();
    out.block("void TickInOrder()", |out| {
        let mut steps = ["Act();", "FireTimers();", "Poll();"];
        steps.rotate_left(usize::from(code.program.definition.order == Order::DecideFirst));
        steps.iter().for_each(|step| out.line(step));
    });
    out.gap();
    out.block("void Act()", |out| {
        out.line("if (Done) return;");
        out.include(act);
        out.line("Settle(0);");
    });
    out.gap();
    out.block("void Poll()", |out| {
        out.line("if (Done) return;");
        // Outer states first, as the engine draws their random numbers.
        let mut order: Vec<usize> = (0..code.helds.len()).collect();
        order.sort_by_key(|&held| code.helds[held].0);
        for held in order {
            let (state, condition) = (code.names.state(code.helds[held].0), &code.helds[held].1);
            let is_root = code.helds[held].0 == ROOT;
            let (test, entered) = if is_root {
                (String::new(), "0".into())
            } else {
                (format!("if (Is({state})) "), format!("_enteredAt[(int){state}]"))
            };
            out.line(&format!(
                "{test}_heldSince[{held}] = {condition} ? HeldSince(_heldSince[{held}], {entered}) : Never;"
            ));
        }
        out.line("if (TakePolled()) Settle(1);");
    });
}
