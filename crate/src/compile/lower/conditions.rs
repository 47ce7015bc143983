//! Booleans compile to branches, so that `and` and `or` short-circuit, and a crowd narrows its selection.

use super::values::Lowering;
use crate::compile::assembler::Jumps;
use crate::compile::builtins::{Builtin, Meaning};
use crate::compile::{
    Code, Comparison, Function, HeldTimes, LocalKind, Op, Operand, Part, Sides, UNITS_PER_SECOND, scalar,
};
use crate::definition::Value;
use crate::expr::{Expr, ExprKind, Operator, Type};
use crate::text::slice;

impl Lowering<'_> {
    /// Jumps if `expr` comes out as `when`, and falls through if not. With `explain`, its tests are recorded as parts.
    pub(super) fn condition(&mut self, expr: &Expr, when: bool, jumps: &mut Jumps, explain: bool) {
        let (floor, start) = (self.out.live, self.out.here());
        let (mut comparison, first_probe) = (None, self.probes.len());
        match &expr.kind {
            ExprKind::Not(inner) => return self.condition(inner, !when, jumps, explain),
            ExprKind::Chain(first, rest) if rest[0].0.is_logical() => {
                // The value of an operand that settles the whole chain.
                let decisive = rest[0].0 == Operator::Or;
                let mut past = Jumps::new();
                let mut operand = &**first;
                for (_, next) in rest {
                    self.condition(operand, decisive, if decisive == when { jumps } else { &mut past }, explain);
                    operand = next;
                }
                self.condition(operand, when, jumps, explain);
                return self.out.land(past);
            }
            ExprKind::Chain(left, rest) => comparison = Some(self.compare(left, rest[0].0, &rest[0].1, when, jumps)),
            _ => match expr.tested_state() {
                Some(state) => self.out.jump(Op::BranchIn { state, when, target: Code::FAIL }, jumps),
                None => {
                    let value = self.number(expr);
                    self.out.branch(Comparison::Equal, value, Operand::ZERO, !when, jumps);
                }
            },
        }
        self.out.live = floor;
        if explain {
            let is_held = matches!(Builtin::of(expr), Some(Builtin { meaning: Meaning::Held, .. }));
            let (span, code, held) = (expr.span.clone(), self.out.since(start), self.held_times.filter(|_| is_held));
            let probes = self.probes.split_off(first_probe);
            self.out.program.parts.push(Part { span, code, jumps_when: when, comparison, held, probes });
        }
    }

    fn compare(&mut self, left: &Expr, operator: Operator, right: &Expr, when: bool, jumps: &mut Jumps) -> Sides {
        let (a, b) = (self.number(left), self.number(right));
        let (test, first, second, when) = match operator {
            Operator::Less => (Comparison::Less, a, b, when),
            Operator::LessOrEqual => (Comparison::LessOrEqual, a, b, when),
            Operator::Greater => (Comparison::Less, b, a, when),
            Operator::GreaterOrEqual => (Comparison::LessOrEqual, b, a, when),
            Operator::Equal => (Comparison::Equal, a, b, when),
            _ => (Comparison::Equal, a, b, !when),
        };
        self.out.branch(test, first, second, when, jumps);
        let spans = [left.span.clone(), right.span.clone()];
        Sides { operator, spans, values: [a, b], kind: left.gives.unwrap_or(Type::Number) }
    }

    /// A condition as a value: 1 or 0.
    pub(super) fn truth(&mut self, expr: &Expr) -> Operand {
        self.truth_of(|this, to_false| this.condition(expr, false, to_false, false))
    }

    /// 1, unless `test` takes one of the jumps that it is given.
    pub(super) fn truth_of(&mut self, test: impl FnOnce(&mut Self, &mut Jumps)) -> Operand {
        let result = self.out.temporary();
        let (live, mut to_false) = (self.out.live, Jumps::new());
        self.out.assign(result, Function::Copy, Operand::ZERO);
        test(self, &mut to_false);
        self.out.assign(result, Function::Copy, Operand::ONE);
        self.out.land(to_false);
        self.out.live = live;
        result
    }

    pub(super) fn held(&mut self, condition: &Expr, seconds: &Expr) -> Operand {
        let since = self.watch(condition);
        self.truth_of(|this, to_false| {
            let floor = this.out.live;
            let seconds = this.number(seconds);
            let in_units = Function::Apply(|seconds, _| (seconds * UNITS_PER_SECOND).round());
            let needed = this.out.compute(floor, seconds, seconds, in_units);
            let elapsed = this.out.compute(floor + 1, Operand::NOW, since, Function::SUBTRACT);
            this.out.branch(Comparison::LessOrEqual, needed, elapsed, false, to_false);
            this.held_times = Some(HeldTimes { elapsed, needed });
        })
    }

    /// A column with the time since which the condition has held, or infinity while it does not.
    /// The engine runs the code that starts and samples it at other times, so the guard jumps over that code.
    fn watch(&mut self, condition: &Expr) -> Operand {
        let floor = self.out.live;
        let (mut over, mut to_lapse, mut to_end) = (Jumps::new(), Jumps::new(), Jumps::new());
        self.out.jump(Op::Jump { target: Code::FAIL }, &mut over);
        let sample = self.out.here();
        self.condition(condition, false, &mut to_lapse, false);

        let entered = self.entered();
        let key = Value::from(slice(self.source, &condition.span)).fingerprint();
        let out = &mut *self.out;
        let (since, never) = (Operand::Column(out.next_local(self.state)), Operand::Shared(scalar::INFINITY));
        let first = out.compute(floor, entered, Operand::Shared(scalar::TICK_START), Function::Max);
        out.push(Op::Compute(Function::Min, [since, since, first]));
        out.jump(Op::Jump { target: Code::FAIL }, &mut to_end);
        out.land(to_lapse);
        let start = out.here();
        out.assign(since, Function::Copy, never);
        out.land(to_end);
        out.land(over);
        out.add_local(self.state, LocalKind::Held { sample: out.since(sample) }, key, out.since(start));
        out.live = floor;
        since
    }
}
