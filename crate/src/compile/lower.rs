//! Checks the names and types in one guard or action, and turns it into operations.

use std::ops::Range;

use super::assembler::{Assembler, Jumps};
use super::table::Compiler;
use super::{Code, Form, Function, HeldTimes, LocalKind, Op, Operand, StateId, Type, VariableId};
use crate::definition::{Diagnostic, Duration, Path, Value};
use crate::diagnostic::catalogue::compile as say;
use crate::expr::{Expr, ExprKind, Name, Operator, Problem, Statement, parse_expression, parse_statements};

/// Where an expression stands.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub state: StateId,
    /// In a polled row or a `tick` action.
    pub each_tick: bool,
    /// In the guard of a polled row.
    pub may_hold: bool,
}

/// What an expression came to.
#[derive(Clone, Copy)]
pub(super) enum Lowered {
    /// Only a place uses the second operand.
    Value(Type, [Operand; 2]),
    /// From an action.
    Nothing,
    /// A mistake that has been reported, and fits anywhere so that it is reported only once.
    Broken,
}

impl Lowered {
    pub fn of(kind: Type, operand: Operand) -> Self {
        Lowered::Value(kind, [operand, operand])
    }
}

pub(super) struct Lowering<'l, 'a> {
    pub compiler: &'l mut Compiler<'a>,
    pub scope: Scope,
    pub source: &'l str,
    path: &'l Path<'l>,
    /// Of the `held` that was compiled last.
    pub held_times: Option<HeldTimes>,
}

impl<'l, 'a> Lowering<'l, 'a> {
    fn run(
        compiler: &'l mut Compiler<'a>,
        scope: Scope,
        source: &'l str,
        path: &'l Path,
        body: &mut dyn FnMut(&mut Self),
    ) -> Code {
        let start = compiler.out.here();
        compiler.out.live = 0;
        let mut lowering = Self { compiler, scope, source, path, held_times: None };
        body(&mut lowering);
        lowering.out().since(start)
    }

    pub fn action(compiler: &'l mut Compiler<'a>, scope: Scope, source: Option<&'l str>, path: &'l Path) -> Code {
        let Some(source) = source else { return Code::default() };
        Self::run(compiler, scope, source, path, &mut |this| match parse_statements(source) {
            Ok(statements) => this.statements(&statements),
            Err(problems) => problems.into_iter().for_each(|problem| this.report(problem)),
        })
    }

    pub fn guard(compiler: &'l mut Compiler<'a>, scope: Scope, source: Option<&'l str>, path: &'l Path) -> Code {
        let Some(source) = source else { return Code::default() };
        Self::run(compiler, scope, source, path, &mut |this| {
            // Jumps that never land make the guard false.
            this.parse().iter().for_each(|expr| this.condition(expr, false, &mut Jumps::new(), true));
        })
    }

    /// Returns the timer's column, and the code that arms it.
    pub fn timer(
        compiler: &'l mut Compiler<'a>,
        scope: Scope,
        key: &str,
        duration: &'l Duration,
        path: &'l Path,
    ) -> (u32, Code) {
        let column = compiler.out.next_local(scope.state);
        let (source, written) = match duration {
            Duration::Seconds(seconds) => ("", Value::Number(*seconds)),
            Duration::Expression(text) => (text.as_str(), text.as_str().into()),
        };
        let key = Value::List(vec![key.into(), written]).fingerprint();
        let mut arm = Code::default();
        Self::run(compiler, scope, source, path, &mut |this| {
            let start = this.out().here();
            let seconds = match duration {
                Duration::Seconds(seconds) => this.out().constant(*seconds),
                Duration::Expression(_) => this.parse().map_or(Operand::ZERO, |expr| this.number(&expr)),
            };
            this.out().assign(Operand::Column(column), Function::Arm, seconds);
            arm = this.out().since(start);
            this.out().add_local(scope.state, LocalKind::Timer, key, arm);
        });
        (column, arm)
    }

    fn parse(&mut self) -> Option<Expr> {
        parse_expression(self.source)
            .map_err(|problems| problems.into_iter().for_each(|problem| self.report(problem)))
            .ok()
    }

    pub fn out(&mut self) -> &mut Assembler {
        &mut self.compiler.out
    }

    pub fn report(&mut self, problem: Problem) {
        if !self.compiler.reader.is_full() {
            self.compiler.reader.report(problem.into_diagnostic(self.path, self.source));
        }
    }

    pub fn fail(&mut self, span: &Range<usize>, diagnostic: Diagnostic) -> Lowered {
        self.report(Problem::at(span, diagnostic));
        Lowered::Broken
    }

    fn statements(&mut self, statements: &[Statement]) {
        for statement in statements {
            self.out().live = 0;
            match statement {
                Statement::Assign(name, operator, value) => self.assign(name, *operator, value),
                Statement::If(branches, otherwise) => self.conditional(branches, otherwise),
                Statement::Do(expr) => self.perform(expr),
            }
        }
    }

    fn conditional(&mut self, branches: &[(Expr, Vec<Statement>)], otherwise: &[Statement]) {
        let mut to_end = Jumps::new();
        for (index, (test, body)) in branches.iter().enumerate() {
            let mut to_next = Jumps::new();
            self.condition(test, false, &mut to_next, false);
            self.statements(body);
            if index + 1 < branches.len() || !otherwise.is_empty() {
                self.out().jump(Op::Jump { target: Code::FAIL }, &mut to_end);
            }
            self.out().land(to_next);
        }
        self.statements(otherwise);
        self.out().land(to_end);
    }

    fn perform(&mut self, expr: &Expr) {
        if let Lowered::Value(..) = self.value(expr) {
            let unused = match &expr.kind {
                ExprKind::Chain(_, rest) if rest[0].0 == Operator::Equal => {
                    say::unused_value().help(say::equals_for_assign())
                }
                _ => say::unused_value(),
            };
            self.fail(&expr.span, unused);
        }
    }

    /// The variable or param of this name.
    pub fn variable(&self, name: &str) -> Option<(VariableId, Type)> {
        let definition = self.compiler.definition;
        let variable = VariableId::numbered(self.compiler.out.program.variables.id(name)?, definition);
        Some((variable, if variable.declared(definition).is_boolean() { Type::Boolean } else { Type::Number }))
    }

    fn assign(&mut self, name: &Name, operator: Option<Operator>, value: &Expr) {
        let problem = match self.variable(&name.text) {
            Some((VariableId::Var(_), Type::Boolean)) if operator.is_some() => say::arithmetic_on_boolean,
            Some((variable @ VariableId::Var(_), kind)) => {
                let (column, mut result) = (variable.operand(), self.typed(value, kind));
                if let Some(operator) = operator {
                    result = self.arithmetic(0, operator, column, result);
                }
                return self.out().store(column, result);
            }
            Some(_) => say::assigns_param,
            None if super::builtins::RESERVED.contains(&name.text.as_str()) => say::assigns_built_in,
            None => return self.assign_extension(name, operator, value),
        };
        self.fail(&name.span, problem(&name.text));
    }

    pub fn number(&mut self, expr: &Expr) -> Operand {
        self.typed(expr, Type::Number)
    }

    pub fn typed(&mut self, expr: &Expr, wanted: Type) -> Operand {
        let value = self.value(expr);
        self.expect(value, &expr.span, wanted)[0]
    }

    pub fn expect(&mut self, value: Lowered, span: &Range<usize>, wanted: Type) -> [Operand; 2] {
        match value {
            Lowered::Value(found, operands) if found == wanted => return operands,
            Lowered::Broken => {}
            _ => self.mismatch(value, span, wanted),
        }
        [Operand::ZERO; 2]
    }

    fn mismatch(&mut self, value: Lowered, span: &Range<usize>, wanted: Type) {
        let code = &self.source[span.clone()];
        let diagnostic = match (value, wanted) {
            (Lowered::Value(Type::Number, _), Type::Boolean) => say::number_as_condition(code),
            (Lowered::Value(Type::Boolean, _), Type::Number) => say::boolean_as_number(code),
            (Lowered::Value(found, _), _) => say::type_mismatch(code, found.term(), wanted.term()),
            _ => say::action_as_value(code, wanted.term()),
        };
        self.fail(span, diagnostic);
    }

    /// Leaves the result in the first temporary that was free, if it needs one.
    pub fn value(&mut self, expr: &Expr) -> Lowered {
        let floor = self.out().live;
        let number = match &expr.kind {
            ExprKind::Number(number) => self.out().constant(*number),
            ExprKind::Boolean(truth) => {
                return Lowered::of(Type::Boolean, if *truth { Operand::ONE } else { Operand::ZERO });
            }
            ExprKind::Text(_) => return self.fail(&expr.span, say::text_as_value()),
            ExprKind::Name(name) => return self.name(name, &expr.span),
            ExprKind::Member(owner, member) => return self.member(owner, member),
            ExprKind::Call(name, arguments) => return self.call(expr, name, arguments),
            ExprKind::Negate(operand) => match operand.kind {
                ExprKind::Number(number) => self.out().constant(-number),
                _ => {
                    let (operand, minus_one) = (self.number(operand), self.out().constant(-1.0));
                    self.arithmetic(floor, Operator::Multiply, operand, minus_one)
                }
            },
            ExprKind::Chain(first, rest) if rest[0].0.precedence() >= Operator::Add.precedence() => {
                let first = self.number(first);
                rest.iter().fold(first, |left, (operator, right)| {
                    let right = self.number(right);
                    self.arithmetic(floor, *operator, left, right)
                })
            }
            ExprKind::Chain(..) | ExprKind::Not(_) => return self.truth(expr),
            ExprKind::Choice(parts) => return self.choice(parts),
        };
        Lowered::of(Type::Number, number)
    }

    fn arithmetic(&mut self, floor: usize, operator: Operator, left: Operand, right: Operand) -> Operand {
        let function = match operator {
            Operator::Add | Operator::Subtract => {
                return self.out().add(floor, left, right, operator == Operator::Subtract);
            }
            Operator::Multiply => Function::Multiply,
            Operator::Divide => Function::Divide,
            _ => Function::Apply(remainder),
        };
        self.out().compute(floor, left, right, function)
    }

    fn name(&mut self, name: &str, span: &Range<usize>) -> Lowered {
        match self.variable(name) {
            Some((variable, kind)) => Lowered::of(kind, variable.operand()),
            None => self.builtin_name(name, span).unwrap_or_else(|| self.extension(Form::Name, name, span, &[])),
        }
    }

    fn choice(&mut self, [test, yes, no]: &[Expr; 3]) -> Lowered {
        let floor = self.out().live;
        let results = [self.out().temporary(), self.out().temporary()];
        let (mut to_no, mut to_end) = (Jumps::new(), Jumps::new());
        self.condition(test, false, &mut to_no, false);
        let first = self.value(yes);
        let kind = if let Lowered::Value(kind, _) = first { kind } else { Type::Number };
        let finish = |this: &mut Self, value, span| {
            let operands = this.expect(value, span, kind);
            (0..kind.width()).for_each(|index| this.out().assign(results[index], Function::Copy, operands[index]));
            this.out().live = floor + 2;
        };
        finish(self, first, &yes.span);
        self.out().jump(Op::Jump { target: Code::FAIL }, &mut to_end);
        self.out().land(to_no);
        let second = self.value(no);
        let sound = matches!(first, Lowered::Value(..));
        finish(self, if sound { second } else { Lowered::Broken }, &no.span);
        self.out().land(to_end);
        self.out().live = floor + kind.width();
        if sound { Lowered::Value(kind, results) } else { Lowered::Broken }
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
