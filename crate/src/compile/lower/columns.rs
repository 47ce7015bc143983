//! Which column holds what.
//!
//! After the variables come the `y` of each place, the history states, and then a block for each state: its time of entry, and one column for
//! each timer and `held` of its rows. States that are never active together share columns.

use crate::compile::assembler::Assembler;
use crate::compile::{Behaviour, Builtin, Chart, Kind, Meaning, Program, ROOT, StateId, Syntax, column};
use crate::definition::{Scalar, Variable};
use crate::expr::Expr;

pub(super) fn lay_out(out: &mut Assembler, syntax: &Syntax) {
    let Program { chart, behaviours, columns, vars, y_columns, .. } = &mut out.program;
    for index in 0..vars.len() {
        let mut last = index;
        if let Scalar::Place([_, y]) = vars[index].value {
            last = vars.len();
            vars.push(Variable { name: [&vars[index].name, ".y"].concat(), value: Scalar::Number(y) });
        }
        y_columns.push(column::FIRST_VARIABLE + last as u32);
    }
    let mut widths = vec![1; chart.states.len()];
    for row in &syntax.rows {
        let locals = u32::from(row.duration.is_some()) + row.guard.as_ref().map_or(0, count_held);
        row.from.iter().for_each(|&state| widths[state as usize] += locals);
    }
    let mut next = column::FIRST_VARIABLE + vars.len() as u32;
    for history in (ROOT..chart[ROOT].end).filter(|&state| chart.is_history(state)) {
        behaviours[history as usize].column = next;
        next += 1;
    }
    out.first_root_local = next;
    // The root's time of entry has a column of its own, so its block starts one early.
    *columns = place(chart, &widths, behaviours, ROOT, next - 1);
    behaviours[ROOT as usize].column = column::BORN;
}

fn count_held(guard: &Expr) -> u32 {
    let mut count = 0;
    guard.walk(&mut |part| {
        count += u32::from(matches!(Builtin::of(part), Some(Builtin { meaning: Meaning::Held, .. })))
    });
    count
}

/// Gives `state` and its descendants columns from `first` on, and returns the first that none of them uses.
fn place(chart: &Chart, widths: &[u32], behaviours: &mut [Behaviour], state: StateId, first: u32) -> u32 {
    behaviours[state as usize].column = first;
    let own_end = first + widths[state as usize];
    chart.children(state).fold(own_end, |end, child| {
        let start = if chart[state].kind == Kind::Parallel { end } else { own_end };
        end.max(place(chart, widths, behaviours, child, start))
    })
}
