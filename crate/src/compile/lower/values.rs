//! Statements, and expressions whose value is wanted.

use crate::compile::assembler::{Assembler, Jumps};
use crate::compile::{Code, Extension, Function, HeldTimes, Op, Operand, Probe, StandIn, StateId, VariableId};
use crate::definition::Definition;
use crate::expr::{Binding, Expr, ExprKind, Operator, Statement, Target, Type};

/// Where a value is. Only a place uses the second operand.
pub(super) type Operands = [Operand; 2];

/// Writes the operations of one guard, action or duration.
pub(super) struct Lowering<'a> {
    pub out: &'a mut Assembler,
    pub definition: &'a Definition,
    pub stand_ins: &'a [Option<StandIn>],
    pub extension: &'a mut dyn Extension,
    /// The state whose action it is, or the row's `from`.
    pub state: StateId,
    /// Whether it is in a polled row or a `tick` action.
    pub each_tick: bool,
    /// A guard's text, by which its `held`s are known again after an edit.
    pub source: &'a str,
    /// Of the `held` that was written last.
    pub held_times: Option<HeldTimes>,
    /// While a stand-in is being written: where its arguments are.
    pub arguments: Option<Vec<Operands>>,
    /// The calls of senses that no part of a guard has claimed yet.
    pub probes: Vec<Probe>,
}

impl Lowering<'_> {
    pub fn statements(&mut self, statements: &[Statement]) {
        let floor = self.out.live;
        for statement in statements {
            match statement {
                Statement::Assign(target, operator, value) => self.assign(target, *operator, value),
                Statement::If(branches, otherwise) => self.conditional(branches, otherwise),
                Statement::Do(action) => _ = self.value(action),
            }
            self.out.live = floor;
        }
    }

    fn conditional(&mut self, branches: &[(Expr, Vec<Statement>)], otherwise: &[Statement]) {
        let mut to_end = Jumps::new();
        for (index, (test, body)) in branches.iter().enumerate() {
            let mut to_next = Jumps::new();
            self.condition(test, false, &mut to_next, false);
            self.statements(body);
            if index + 1 < branches.len() || !otherwise.is_empty() {
                self.out.jump(Op::Jump { target: Code::FAIL }, &mut to_end);
            }
            self.out.land(to_next);
        }
        self.statements(otherwise);
        self.out.land(to_end);
    }

    fn assign(&mut self, target: &Target, operator: Option<Operator>, value: &Expr) {
        match target.binding {
            Binding::Variable(id) if self.variable(id)[0] != self.variable(id)[1] => self.assign_place(id, value),
            Binding::Variable(id) => {
                let (floor, column, mut result) = (self.out.live, self.variable(id)[0], self.number(value));
                if let Some(operator) = operator {
                    result = self.arithmetic(floor, operator, column, result);
                }
                self.out.store(column, result);
            }
            Binding::Host { site, draws } => _ = self.host_call(site, draws, None, vec![value]),
            _ => unreachable!("only a variable or a scene's name is assigned"),
        }
    }

    /// A missing place leaves the variable as it is.
    fn assign_place(&mut self, id: u32, value: &Expr) {
        self.unless_missing(None, 0.0, &mut |this, missing| {
            let place = this.present(value, Type::Place, missing);
            // It may be made of the variable itself, as in `home = point(home.y, home.x)`.
            let place = this.kept(place, Type::Place);
            this.copy(this.variable(id), place, 2);
            place
        });
    }

    pub fn variable(&self, id: u32) -> Operands {
        match VariableId::numbered(id, self.definition) {
            variable @ VariableId::Var(index) => {
                [variable.operand(), Operand::Column(self.out.program.y_column(index))]
            }
            param => [param.operand(); 2],
        }
    }

    pub fn copy(&mut self, to: Operands, from: Operands, width: usize) {
        (0..width).for_each(|index| self.out.assign(to[index], Function::Copy, from[index]));
    }

    /// Fresh temporaries for a value that wide.
    pub fn temporaries(&mut self, width: usize) -> Operands {
        let mut operands = [Operand::ZERO; 2];
        operands[..width].fill_with(|| self.out.temporary());
        operands
    }

    /// A copy that stays as it is, whatever is assigned next.
    pub fn kept(&mut self, value: Operands, kind: Type) -> Operands {
        let copy = self.temporaries(kind.width());
        self.copy(copy, value, kind.width());
        copy
    }

    /// As [`value`](Self::value), but an agent becomes its place if that is what is wanted.
    pub fn value_as(&mut self, expr: &Expr, kind: Type) -> Operands {
        if kind == Type::Place && expr.gives == Some(Type::Agent) {
            return self.unless_missing(Some(kind), f64::NAN, &mut |this, missing| this.present(expr, kind, missing));
        }
        self.value(expr)
    }

    /// The value of anything but a place: a boolean is 1 or 0.
    pub fn number(&mut self, expr: &Expr) -> Operand {
        self.value(expr)[0]
    }

    /// Leaves the result in the first temporary that was free, if it needs one.
    pub fn value(&mut self, expr: &Expr) -> Operands {
        let floor = self.out.live;
        let number = match (&expr.kind, expr.binding) {
            (_, Binding::Variable(id)) => return self.variable(id),
            (_, Binding::Argument(index)) => return self.arguments.as_deref().unwrap_or_default()[index as usize],
            (_, Binding::Function(index)) => return self.declared_call(index as usize, expr),
            (_, Binding::Host { site, .. }) if self.is_in_game() => return self.standard_call(site as usize, expr),
            (_, Binding::Host { site, draws }) => {
                return self.host_call(site, draws, expr.gives, expr.parts().collect());
            }
            (ExprKind::Number(number), _) => self.out.constant(*number),
            (ExprKind::Text(text), _) => self.out.text(text),
            (ExprKind::Member(_, name), _) => return self.field(&name.text, expr.gives.unwrap_or(Type::Number)),
            (ExprKind::Boolean(true), _) => Operand::ONE,
            (ExprKind::Boolean(false), _) => Operand::ZERO,
            (ExprKind::Negate(operand), _) => match operand.kind {
                ExprKind::Number(number) => self.out.constant(-number),
                _ => {
                    let (operand, minus_one) = (self.number(operand), self.out.constant(-1.0));
                    self.arithmetic(floor, Operator::Multiply, operand, minus_one)
                }
            },
            (ExprKind::Chain(first, rest), _) if expr.gives == Some(Type::Number) => {
                let first = self.number(first);
                rest.iter().fold(first, |left, (operator, right)| {
                    let right = self.number(right);
                    self.arithmetic(floor, *operator, left, right)
                })
            }
            (ExprKind::Chain(..) | ExprKind::Not(_), _) => self.truth(expr),
            (ExprKind::Choice(parts), _) => return self.choice(parts, expr.gives.unwrap_or(Type::Number)),
            _ => self.builtin(expr),
        };
        [number; 2]
    }

    /// `event.name`
    fn field(&mut self, name: &str, kind: Type) -> Operands {
        let first = self.out.field(name, kind) as usize;
        [first, first + kind.width() - 1].map(|field| Operand::Shared(self.out.program.field_scalars[field]))
    }

    fn arithmetic(&mut self, floor: usize, operator: Operator, left: Operand, right: Operand) -> Operand {
        let function = match operator {
            Operator::Add | Operator::Subtract => {
                return self.out.add(floor, left, right, operator == Operator::Subtract);
            }
            Operator::Multiply => Function::Multiply,
            Operator::Divide => Function::Divide,
            _ => Function::Apply(remainder),
        };
        self.out.compute(floor, left, right, function)
    }

    fn choice(&mut self, [test, yes, no]: &[Expr; 3], kind: Type) -> Operands {
        let (floor, width) = (self.out.live, kind.width());
        let results = [self.out.temporary(), self.out.temporary()];
        let work_out = |this: &mut Self, side: &Expr| {
            let operands = this.value_as(side, kind);
            this.copy(results, operands, width);
            this.out.live = floor + results.len();
        };
        let (mut to_no, mut to_end) = (Jumps::new(), Jumps::new());
        self.condition(test, false, &mut to_no, false);
        work_out(self, yes);
        self.out.jump(Op::Jump { target: Code::FAIL }, &mut to_end);
        self.out.land(to_no);
        work_out(self, no);
        self.out.land(to_end);
        self.out.live = floor + width;
        results
    }
}

/// `a % b`, which wasm has only as a slow loop. These short cuts, for wrapping round and for counting, are exact.
fn remainder(a: f64, b: f64) -> f64 {
    let times = (a / b).trunc();
    match a.abs() {
        size if size < b.abs() => a,
        size if times.abs() == 1.0 || size < 1e15 && a == a.trunc() && b == b.trunc() && b != 0.0 => {
            (a - times * b).copysign(a)
        }
        _ => a % b,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    fn number() -> impl Strategy<Value = f64> {
        let odd = prop::sample::select(vec![-0.0, f64::INFINITY, f64::NAN, 2f64.next_down(), 1e15 - 1.0, f64::MAX]);
        prop_oneof![(-9..9).prop_map(f64::from), -3.0..3.0, (-1e15..1e15).prop_map(f64::round), any::<f64>(), odd]
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), cases: 50_000, ..Default::default() })]

        #[test]
        fn the_remainder_is_the_standard_one(a in number(), b in number()) {
            let (ours, standard) = (super::remainder(a, b), a % b);
            prop_assert!(ours.to_bits() == standard.to_bits() || ours.is_nan() && standard.is_nan());
        }
    }
}
