//! Uses of built-in names and functions, the core's and an extension's.

use std::ops::Range;

use super::builtins::{Builtin, Meaning};
use super::lower::{Lowered, Lowering};
use super::{
    ArgumentKind, BUILTINS, Comparison, Effect, EffectKind, Field, Form, Function, HostSite, Op, Operand, ROOT, Type,
    UNITS_PER_SECOND, Usage, column, scalar,
};
use crate::diagnostic::catalogue::compile as say;
use crate::expr::{Argument, Expr, ExprKind, Name, Operator, Problem};

/// Each argument may hold a temporary until the call is made.
const MOST_ARGUMENTS: usize = 64;

impl Lowering<'_, '_> {
    pub(super) fn entered(&mut self) -> Operand {
        let program = &mut self.compiler.out.program;
        program.uses[column::BORN as usize] |= self.scope.state == ROOT;
        Operand::Column(program.behaviour(self.scope.state).column)
    }

    pub(super) fn builtin_name(&mut self, name: &str, span: &Range<usize>) -> Option<Lowered> {
        let builtin = Builtin::find(name)?;
        let floor = self.out().live;
        let now = if self.scope.each_tick { Operand::NOW } else { Operand::Moment };
        let units = match builtin.meaning {
            Meaning::Dt => return Some(Lowered::of(Type::Number, Operand::Shared(scalar::DT))),
            Meaning::Time => now,
            Meaning::TimeInState => {
                let entered = self.entered();
                let elapsed = self.out().compute(floor, now, entered, Function::SUBTRACT);
                // A timer's deadline can lie before an entry that was made at the end of the same tick.
                self.out().compute(floor, elapsed, Operand::ZERO, Function::Max)
            }
            _ => return Some(self.fail(span, say::incomplete_built_in(name, builtin.signature))),
        };
        let per_second = self.out().constant(UNITS_PER_SECOND);
        Some(Lowered::of(Type::Number, self.out().compute(floor, units, per_second, Function::Divide)))
    }

    pub(super) fn member(&mut self, owner: &Expr, member: &Name) -> Lowered {
        match &owner.kind {
            ExprKind::Name(name) if name == "event" => {
                let field = self.out().field(&member.text);
                Lowered::of(Type::Number, Operand::Shared(self.out().program.field_scalars[field as usize]))
            }
            _ => self.extension(Form::Member, &member.text, &member.span, &[(None, owner)]),
        }
    }

    pub(super) fn assign_extension(&mut self, name: &Name, operator: Option<Operator>, value: &Expr) {
        if operator.is_none() {
            self.extension(Form::Assign, &name.text, &name.span, &[(None, value)]);
        } else {
            self.unknown(Form::Assign, &name.text, &name.span);
            self.value(value);
        }
    }

    pub(super) fn misused(&mut self, call: &Expr, name: &str) -> Lowered {
        let signature = Builtin::find(name).map_or(name, |builtin| builtin.signature);
        self.fail(&call.span, say::wrong_arguments(name, signature))
    }

    pub(super) fn call(&mut self, call: &Expr, name: &Name, arguments: &[Argument]) -> Lowered {
        if arguments.len() > MOST_ARGUMENTS {
            return self.fail(&name.span, say::too_many_arguments());
        }
        let Some(builtin) = Builtin::find(&name.text) else {
            // Outside a scene, the arguments of a sense would be unknown too, and hide the cause.
            if self.compiler.extension.names(Form::Call).is_empty() {
                self.unknown(Form::Call, &name.text, &name.span);
                return Lowered::Broken;
            }
            let labelled = arguments.iter().map(|it| (it.label.as_ref().map(|label| label.text.as_str()), &it.value));
            return self.extension(Form::Call, &name.text, &name.span, &labelled.collect::<Vec<_>>());
        };
        let lowered = match (builtin.meaning, arguments) {
            (Meaning::Effect(kind), _) => self.effect(kind, arguments),
            _ if arguments.iter().any(|argument| argument.label.is_some()) => None,
            (Meaning::In, _) => Some(self.truth(call)),
            (Meaning::Held, _) if !self.scope.may_hold => Some(self.fail(&name.span, say::held_misplaced())),
            (Meaning::Held, [condition, seconds]) => Some(self.held(&condition.value, &seconds.value)),
            (Meaning::Chance, _) if !self.scope.each_tick => Some(self.fail(&name.span, say::chance_misplaced())),
            (Meaning::Chance, [rate]) => Some(self.chance(&rate.value)),
            (meaning, _) => self.maths(meaning, arguments).map(|result| Lowered::of(Type::Number, result)),
        };
        lowered.unwrap_or_else(|| self.misused(call, &name.text))
    }

    fn maths(&mut self, meaning: Meaning, arguments: &[Argument]) -> Option<Operand> {
        let floor = self.out().live;
        let values: Vec<Operand> = arguments.iter().map(|argument| self.number(&argument.value)).collect();
        let drawn = matches!(meaning, Meaning::Random).then(|| self.draw());
        let out = self.out();
        // Part-way results go above the arguments, which later steps still read.
        let top = out.live;
        let (start, end, share) = match (meaning, values.as_slice(), drawn) {
            (Meaning::Fold(function), &[first, ref middle @ .., last], _) => {
                let so_far = middle.iter().fold(first, |so_far, &next| out.compute(top, so_far, next, function));
                return Some(out.compute(floor, so_far, last, function));
            }
            (Meaning::Maths(count, function), _, _) if count == values.len() => {
                return Some(out.compute(floor, values[0], values[count - 1], function));
            }
            (Meaning::Clamp, &[x, low, high], _) => {
                let raised = out.compute(top, x, low, Function::Max);
                return Some(out.compute(floor, raised, high, Function::Min));
            }
            (Meaning::Random, [], drawn) => return drawn,
            (Meaning::Lerp, &[a, b, share], _) | (Meaning::Random, &[a, b], Some(share)) => (a, b, share),
            _ => return None,
        };
        let width = out.compute(top, end, start, Function::SUBTRACT);
        let offset = out.compute(top, width, share, Function::Multiply);
        Some(out.add(floor, start, offset, false))
    }

    fn draw(&mut self) -> Operand {
        let out = self.out();
        let result = out.temporary();
        out.program.uses[column::DRAWS as usize] = true;
        out.assign(result, Function::Random, Operand::ZERO);
        result
    }

    fn chance(&mut self, rate: &Expr) -> Lowered {
        self.truth_of(&mut |this, to_false| {
            let floor = this.out().live;
            let rate = this.number(rate);
            let per_tick = Function::Apply(|rate, dt| 1.0 - libm::exp(-rate * dt));
            let odds = this.out().compute(floor, rate, Operand::Shared(scalar::DT), per_tick);
            let drawn = this.draw();
            this.out().branch(Comparison::Less, drawn, odds, false, to_false);
        })
    }

    fn effect(&mut self, mut kind: EffectKind, arguments: &[Argument]) -> Option<Lowered> {
        let (Argument { label: None, value: Expr { kind: ExprKind::Text(name), .. } }, mut rest) =
            arguments.split_first()?
        else {
            return None;
        };
        if name.is_empty() || (kind == EffectKind::Cancel && !rest.is_empty()) {
            return None;
        }
        if let (EffectKind::Send, [Argument { label: None, value }, fields @ ..]) = (kind, rest) {
            let seconds = self.number(value);
            let out = self.out();
            kind = EffectKind::SendLater(out.compute(out.live, seconds, seconds, Function::Arm));
            out.program.uses[column::NEXT_SEND as usize] = true;
            rest = fields;
        }
        let mut fields: Vec<Field> = Vec::new();
        for Argument { label, value } in rest {
            let label = label.as_ref()?;
            let id = self.out().field(&label.text);
            if fields.iter().any(|field| field.id == id) {
                self.fail(&label.span, say::field_given_twice());
            }
            let lowered = self.value(value);
            let is_boolean = matches!(lowered, Lowered::Value(Type::Boolean, _));
            let value = self.expect(lowered, &value.span, if is_boolean { Type::Boolean } else { Type::Number })[0];
            fields.push(Field { id, value, is_boolean });
        }
        let program = &mut self.out().program;
        let name = if kind == EffectKind::Emit { program.emits.intern(name) } else { program.events.intern(name) };
        program.ops.push(Op::Effect(program.effects.len() as u32));
        program.effects.push(Effect { kind, name, fields });
        Some(Lowered::Nothing)
    }

    /// A name that the core does not know.
    pub(super) fn extension(
        &mut self,
        form: Form,
        name: &str,
        span: &Range<usize>,
        given: &[(Option<&str>, &Expr)],
    ) -> Lowered {
        let floor = self.out().live;
        let (mut arguments, mut operands) = (Vec::new(), vec![Operand::ZERO; 2]);
        for &(label, expr) in given {
            let kind = match &expr.kind {
                ExprKind::Text(text) => ArgumentKind::Text(text),
                ExprKind::Name(own)
                    if arguments.is_empty()
                        && self.variable(own).is_none()
                        && let Some(kind) = self.compiler.extension.implied(form, name, own) =>
                {
                    ArgumentKind::Implied(kind)
                }
                _ => match self.value(expr) {
                    Lowered::Value(kind, values) => {
                        operands.extend(&values[..kind.width()]);
                        ArgumentKind::Value(kind)
                    }
                    other => {
                        self.expect(other, &expr.span, Type::Number);
                        continue;
                    }
                },
            };
            arguments.push(super::Argument { label, kind, span: expr.span.clone() });
        }
        let sound = arguments.len() == given.len();
        if !sound && (form == Form::Member || self.compiler.extension.names(form).contains(&name)) {
            return Lowered::Broken;
        }
        match self.compiler.extension.resolve(&Usage { form, name, arguments: &arguments, span: span.clone() }) {
            Some(Ok(call)) => {
                operands.extend((0..call.draws).map(|_| self.draw()));
                let out = self.out();
                out.live = floor;
                operands[..call.returns.map_or(0, Type::width)].fill_with(|| out.temporary());
                let lowered = call.returns.map(|kind| Lowered::Value(kind, [operands[0], operands[1]]));
                out.push(Op::Host(out.program.host_sites.len() as u32));
                out.program.host_sites.push(HostSite { site: call.site, operands });
                return lowered.unwrap_or(Lowered::Nothing);
            }
            Some(Err(problem)) => self.report(problem),
            None => self.unknown(form, name, span),
        }
        Lowered::Broken
    }

    fn unknown(&mut self, form: Form, name: &str, span: &Range<usize>) {
        let compiler = &mut *self.compiler;
        if compiler.reader.is_full() {
            return;
        }
        let mut candidates: Vec<&str> = Vec::new();
        if matches!(form, Form::Name | Form::Assign) {
            candidates.extend(compiler.out.program.variables.iter());
        }
        candidates.extend(compiler.extension.names(form));
        if matches!(form, Form::Name | Form::Call) {
            candidates.extend(
                BUILTINS.iter().filter(|it| it.is_function() == (form == Form::Call)).map(|it| -> &str { it.name() }),
            );
        }
        if form == Form::Name {
            candidates.extend(["true", "false"]);
        }
        let is_variable = matches!(form, Form::Name | Form::Assign);
        let unknown = match form {
            Form::Name | Form::Assign => say::no_variable(name),
            Form::Call => say::no_function(name),
            Form::Member => say::no_member(name),
        };
        let mut unknown = compiler.reader.suggest(unknown, name, &candidates);
        if name.chars().any(|letter| ('Ａ'..='ｚ').contains(&letter) || ('０'..='９').contains(&letter)) {
            unknown = unknown.help(say::type_half_width());
        } else if unknown.fix.is_none() && form == Form::Name && compiler.out.program.chart.names.id(name).is_some() {
            unknown = unknown.help(say::test_with_in(name));
        } else if unknown.fix.is_none() && is_variable {
            unknown = unknown.help(say::declare_variable());
        } else if unknown.fix.is_none() && compiler.extension.names(Form::Call).is_empty() {
            unknown = unknown.help(say::only_in_a_scene());
        }
        self.report(Problem::at(span, unknown));
    }
}
