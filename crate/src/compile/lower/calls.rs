//! Built-in names and functions, the language's and a scene's.

use super::values::{Lowering, Operands};
use crate::compile::builtins::{Builtin, Meaning};
use crate::compile::{
    Comparison, Effect, EffectKind, Field, Function, HostSite, Op, Operand, ROOT, UNITS_PER_SECOND, column, scalar,
};
use crate::expr::{Argument, Binding, Expr, ExprKind, Type};

impl Lowering<'_> {
    /// The value of one of the language's own names or functions. An action gives 0.
    pub(super) fn builtin(&mut self, expr: &Expr) -> Operand {
        let Some(builtin) = Builtin::of(expr) else { unreachable!("every name has been resolved") };
        match (builtin.meaning, &expr.kind) {
            (Meaning::Dt, _) => Operand::Shared(scalar::DT),
            (Meaning::In, _) => self.truth(expr),
            (Meaning::Held, ExprKind::Call(_, given)) => self.held(&given[0].value, &given[1].value),
            (Meaning::Chance, ExprKind::Call(_, given)) => self.chance(&given[0].value),
            (Meaning::Effect(kind), ExprKind::Call(_, given)) => self.effect(kind, given),
            (meaning, ExprKind::Call(_, given)) => self.maths(meaning, given),
            (meaning, _) => self.seconds(matches!(meaning, Meaning::TimeInState)),
        }
    }

    /// The time at which the state was entered.
    pub(super) fn entered(&mut self) -> Operand {
        self.out.program.uses[column::BORN as usize] |= self.state == ROOT;
        Operand::Column(self.out.program.behaviour(self.state).column)
    }

    /// `time` or `time_in_state`.
    fn seconds(&mut self, since_entry: bool) -> Operand {
        let floor = self.out.live;
        let mut units = if self.each_tick { Operand::NOW } else { Operand::Moment };
        if since_entry {
            let entered = self.entered();
            let elapsed = self.out.compute(floor, units, entered, Function::SUBTRACT);
            // A timer's deadline can lie before an entry that was made at the end of the same tick.
            units = self.out.compute(floor, elapsed, Operand::ZERO, Function::Max);
        }
        let per_second = self.out.constant(UNITS_PER_SECOND);
        self.out.compute(floor, units, per_second, Function::Divide)
    }

    fn maths(&mut self, meaning: Meaning, arguments: &[Argument]) -> Operand {
        let floor = self.out.live;
        let mut values: Vec<Operand> = arguments.iter().map(|argument| self.number(&argument.value)).collect();
        // `random(a, b)` is `lerp(a, b, random())`.
        values.extend(matches!(meaning, Meaning::Random).then(|| self.draw()));
        let out = &mut *self.out;
        // Part-way results go above the arguments, which later steps still read.
        let top = out.live;
        match (meaning, values.as_slice()) {
            (Meaning::Fold(function), &[first, ref middle @ .., last]) => {
                let so_far = middle.iter().fold(first, |so_far, &next| out.compute(top, so_far, next, function));
                out.compute(floor, so_far, last, function)
            }
            (Meaning::Maths(count, function), _) => out.compute(floor, values[0], values[count - 1], function),
            (Meaning::Clamp, &[x, low, high]) => {
                let raised = out.compute(top, x, low, Function::Max);
                out.compute(floor, raised, high, Function::Min)
            }
            (Meaning::Random, &[drawn]) => drawn,
            (Meaning::Lerp | Meaning::Random, &[start, end, share]) => {
                let width = out.compute(top, end, start, Function::SUBTRACT);
                let offset = out.compute(top, width, share, Function::Multiply);
                out.add(floor, start, offset, false)
            }
            _ => unreachable!("the arguments have been counted"),
        }
    }

    fn draw(&mut self) -> Operand {
        let result = self.out.temporary();
        self.out.program.uses[column::DRAWS as usize] = true;
        self.out.assign(result, Function::Random, Operand::ZERO);
        result
    }

    fn chance(&mut self, rate: &Expr) -> Operand {
        self.truth_of(|this, to_false| {
            let floor = this.out.live;
            let rate = this.number(rate);
            let per_tick = Function::Apply(|rate, dt| 1.0 - libm::exp(-rate * dt));
            let odds = this.out.compute(floor, rate, Operand::Shared(scalar::DT), per_tick);
            let drawn = this.draw();
            this.out.branch(Comparison::Less, drawn, odds, false, to_false);
        })
    }

    fn effect(&mut self, mut kind: EffectKind, arguments: &[Argument]) -> Operand {
        let (name, mut fields) = (arguments[0].value.text().unwrap_or_default(), Vec::new());
        for Argument { label, value } in &arguments[1..] {
            if let Some(label) = label {
                let declared = self.definition.field_type(name, &label.text).filter(|_| kind != EffectKind::Emit);
                self.add_field(&mut fields, &label.text, value, declared.or(value.gives).unwrap_or(Type::Number));
            } else {
                let delay = self.number(value);
                kind = EffectKind::SendLater(self.out.compute(self.out.live, delay, delay, Function::Arm));
                self.out.program.uses[column::NEXT_SEND as usize] = true;
            }
        }
        self.push_effect(kind, name, fields);
        Operand::ZERO
    }

    pub(super) fn add_field(&mut self, fields: &mut Vec<Field>, name: &str, value: &Expr, kind: Type) {
        let (first, operands) = (self.out.field(name, kind), self.value_as(value, kind));
        fields.extend((first..).zip(operands).take(kind.width()).map(|(id, value)| Field { id, value, kind }));
    }

    pub(super) fn push_effect(&mut self, kind: EffectKind, name: &str, fields: Vec<Field>) {
        let program = &mut self.out.program;
        let name = if kind == EffectKind::Emit { program.emits.intern(name) } else { program.events.intern(name) };
        program.ops.push(Op::Effect(program.effects.len() as u32));
        program.effects.push(Effect { kind, name, fields });
    }

    /// The host gets two operands for the result, then those of the arguments, then its random numbers.
    pub(super) fn host_call(&mut self, site: u32, draws: u8, gives: Option<Type>, arguments: Vec<&Expr>) -> Operands {
        let floor = self.out.live;
        let mut operands = Vec::new();
        // The host has taken quoted text and implied names already.
        for argument in arguments.into_iter().filter(|argument| argument.binding != Binding::Implied) {
            if let Some(kind) = argument.gives {
                operands.extend(&self.value(argument)[..kind.width()]);
            }
        }
        operands.extend((0..draws).map(|_| self.draw()));
        self.out.live = floor;
        self.host(site, gives, &operands)
    }

    /// Calls a site with arguments that have been worked out.
    pub(super) fn host(&mut self, site: u32, gives: Option<Type>, arguments: &[Operand]) -> Operands {
        let results = self.temporaries(gives.map_or(0, Type::width));
        let operands = [&results[..], arguments].concat();
        self.out.push(Op::Host(self.out.program.host_sites.len() as u32));
        self.out.program.host_sites.push(HostSite { site, operands });
        results
    }
}
