//! Booleans compile to branches, so that `and` and `or` short-circuit, and a crowd narrows its selection.

use super::assembler::Jumps;
use super::lower::{Lowered, Lowering};
use super::{
    Code, Comparison, Function, HeldTimes, LocalKind, Op, Operand, Part, Sides, Type, UNITS_PER_SECOND, scalar,
};
use crate::definition::{Path, Value};
use crate::expr::{Argument, Expr, ExprKind, Operator, Problem};

impl Lowering<'_, '_> {
    /// Jumps if `expr` comes out as `when`, and falls through if not. With `explain`, its tests are recorded as parts.
    pub(super) fn condition(&mut self, expr: &Expr, when: bool, jumps: &mut Jumps, explain: bool) {
        let (floor, start) = (self.out().live, self.out().here());
        let (mut comparison, mut held) = (None, None);
        match &expr.kind {
            ExprKind::Not(inner) => return self.condition(inner, !when, jumps, explain),
            ExprKind::Chain(first, rest) if matches!(rest[0].0, Operator::And | Operator::Or) => {
                let decisive = rest[0].0 == Operator::Or;
                let mut past = Jumps::new();
                let mut operand = &**first;
                for (_, next) in rest {
                    self.condition(operand, decisive, if decisive == when { jumps } else { &mut past }, explain);
                    operand = next;
                }
                self.condition(operand, when, jumps, explain);
                return self.out().land(past);
            }
            ExprKind::Chain(left, rest) if rest[0].0.is_comparison() => {
                let (operator, right) = &rest[0];
                let (kind, a, b) = self.compare(left, *operator, right, when, jumps);
                let (spans, are_booleans) = ([left.span.clone(), right.span.clone()], kind == Type::Boolean);
                comparison = Some(Sides { operator: *operator, spans, values: [a, b], are_booleans });
            }
            ExprKind::Call(name, arguments) if name.text == "in" => self.branch_in(expr, arguments, when, jumps),
            _ => {
                let value = self.typed(expr, Type::Boolean);
                self.out().branch(Comparison::Equal, value, Operand::ZERO, !when, jumps);
                held = self.held_times.filter(|_| matches!(&expr.kind, ExprKind::Call(name, _) if name.text == "held"));
            }
        }
        let out = self.out();
        out.live = floor;
        if explain {
            out.program.parts.push(Part {
                span: expr.span.clone(),
                code: out.since(start),
                jumps_when: when,
                comparison,
                held,
            });
        }
    }

    fn compare(
        &mut self,
        left: &Expr,
        operator: Operator,
        right: &Expr,
        when: bool,
        jumps: &mut Jumps,
    ) -> (Type, Operand, Operand) {
        let first = self.value(left);
        let kind = match first {
            Lowered::Value(kind @ (Type::Boolean | Type::Agent), _)
                if matches!(operator, Operator::Equal | Operator::NotEqual) =>
            {
                kind
            }
            _ => Type::Number,
        };
        let a = self.expect(first, &left.span, kind)[0];
        let second = self.value(right);
        let b = self.expect(if matches!(first, Lowered::Broken) { first } else { second }, &right.span, kind)[0];
        let (test, left, right, when) = match operator {
            Operator::Less => (Comparison::Less, a, b, when),
            Operator::LessOrEqual => (Comparison::LessOrEqual, a, b, when),
            Operator::Greater => (Comparison::Less, b, a, when),
            Operator::GreaterOrEqual => (Comparison::LessOrEqual, b, a, when),
            Operator::Equal => (Comparison::Equal, a, b, when),
            _ => (Comparison::Equal, a, b, !when),
        };
        self.out().branch(test, left, right, when, jumps);
        (kind, a, b)
    }

    fn branch_in(&mut self, call: &Expr, arguments: &[Argument], when: bool, jumps: &mut Jumps) {
        let [Argument { label: None, value: Expr { kind: ExprKind::Text(name), span } }] = arguments else {
            self.misused(call, "in");
            return;
        };
        let compiler = &mut *self.compiler;
        match compiler.out.program.chart.find(name, &Path::ROOT, compiler.reader) {
            Ok(state) => self.out().jump(Op::BranchIn { state, when, target: Code::FAIL }, jumps),
            Err(mut unknown) => {
                unknown.fix = unknown.fix.filter(|fix| !fix.contains(['\'', '"', '\\', '\n']));
                let quotes = self.source[span.clone()].find(['\'', '"']).map_or(0, |at| at + 1);
                self.report(Problem::at(&(span.start + quotes..span.end - 1), *unknown));
            }
        }
    }

    /// A condition as a value: 1 or 0.
    pub(super) fn truth(&mut self, expr: &Expr) -> Lowered {
        self.truth_of(&mut |this, to_false| this.condition(expr, false, to_false, false))
    }

    pub(super) fn truth_of(&mut self, test: &mut dyn FnMut(&mut Self, &mut Jumps)) -> Lowered {
        let result = self.out().temporary();
        let (live, mut to_false) = (self.out().live, Jumps::new());
        self.out().assign(result, Function::Copy, Operand::ZERO);
        test(self, &mut to_false);
        self.out().assign(result, Function::Copy, Operand::ONE);
        self.out().land(to_false);
        self.out().live = live;
        Lowered::of(Type::Boolean, result)
    }

    /// Keeps a column with the time since which the condition has held, or infinity while it does not.
    /// The code that starts and samples it stands here too, and the guard jumps over it.
    pub(super) fn held(&mut self, condition: &Expr, seconds: &Expr) -> Lowered {
        let (state, floor) = (self.scope.state, self.out().live);
        let (mut over, mut to_lapse, mut to_end) = (Jumps::new(), Jumps::new(), Jumps::new());
        self.out().jump(Op::Jump { target: Code::FAIL }, &mut over);
        let sample = self.out().here();
        self.scope.may_hold = false;
        self.condition(condition, false, &mut to_lapse, false);
        self.scope.may_hold = true;

        let entered = self.entered();
        let key = Value::from(&self.source[condition.span.clone()]).fingerprint();
        let out = self.out();
        let (since, never) = (Operand::Column(out.next_local(state)), Operand::Shared(scalar::INFINITY));
        let first = out.compute(floor, entered, Operand::Shared(scalar::TICK_START), Function::Max);
        out.push(Op::Compute(Function::Min, [since, since, first]));
        out.jump(Op::Jump { target: Code::FAIL }, &mut to_end);
        out.land(to_lapse);
        let start = out.here();
        out.assign(since, Function::Copy, never);
        out.land(to_end);
        out.land(over);
        out.add_local(state, LocalKind::Held { sample: out.since(sample) }, key, out.since(start));
        out.live = floor;

        self.truth_of(&mut |this, to_false| {
            let floor = this.out().live;
            let seconds = this.number(seconds);
            let out = this.out();
            let in_units = Function::Apply(|seconds, _| (seconds * UNITS_PER_SECOND).round());
            let wanted = out.compute(floor, seconds, seconds, in_units);
            let elapsed = out.compute(floor + 1, Operand::NOW, since, Function::SUBTRACT);
            out.branch(Comparison::LessOrEqual, wanted, elapsed, false, to_false);
            this.held_times = Some(HeldTimes { elapsed, needed: wanted });
        })
    }
}
