//! Calls of declared functions, and the rule that no function is handed a missing agent or place.

use super::values::{Lowering, Operands};
use crate::compile::assembler::Jumps;
use crate::compile::standard::{self, Trait};
use crate::compile::{
    Argument, ArgumentKind, Code, Comparison, EffectKind, Form, Need, Op, Operand, Probe, Role, StandIn, Type, Usage,
};
use crate::definition::Function;
use crate::expr::{Binding, Expr, ExprKind};

impl Lowering<'_> {
    pub(super) fn declared_call(&mut self, index: usize, call: &Expr) -> Operands {
        let (function, start) = (&self.definition.functions[index], self.out.here());
        let result = match (&self.stand_ins[index], function.returns) {
            _ if self.is_in_game() => return self.game_call(Need::declared(function), call),
            (Some(stand_in), _) => self.inline(function, stand_in, call),
            (None, Some(kind)) => {
                let by_hand = self.out.program.variables.id(&function.placeholder()).unwrap_or_default();
                self.kept(self.variable(by_hand), kind)
            }
            (None, None) => {
                let mut fields = Vec::new();
                for ((name, kind), value) in function.args.iter().zip(call.parts()) {
                    self.add_field(&mut fields, name, value, *kind);
                }
                self.push_effect(EffectKind::Emit, &function.placeholder(), fields);
                [Operand::ZERO; 2]
            }
        };
        self.probe(call, start, result)
    }

    fn inline(&mut self, function: &Function, stand_in: &StandIn, call: &Expr) -> Operands {
        self.unless_missing(function.returns, nothing(function.returns), &mut |this, missing| {
            let mut arguments = Vec::new();
            for (&(_, kind), value) in function.args.iter().zip(call.parts()) {
                let value = this.present(value, kind, missing);
                arguments.push(this.kept(value, kind));
            }
            this.arguments = Some(arguments);
            let result = match stand_in {
                StandIn::Sense(value) => this.value_as(value, function.returns.unwrap_or(Type::Number)),
                StandIn::Action(statements) => {
                    this.statements(statements);
                    [Operand::ZERO; 2]
                }
            };
            this.arguments = None;
            result
        })
    }

    /// Lets `explain` show the result of a sense whose code began at `start`.
    pub(super) fn probe(&mut self, call: &Expr, start: u32, values: Operands) -> Operands {
        if let (Some(kind), Some(name)) = (call.gives, call.name()) {
            let (span, code) = (call.span.clone(), self.out.since(start));
            self.probes.push(Probe { span, name: name.to_owned(), code, kind, values });
        }
        values
    }

    /// What `body` gives; or `otherwise` in each cell, if it takes one of the jumps that it is handed.
    pub(super) fn unless_missing(
        &mut self,
        gives: Option<Type>,
        otherwise: f64,
        body: &mut dyn FnMut(&mut Self, &mut Jumps) -> Operands,
    ) -> Operands {
        let width = gives.map_or(0, Type::width);
        let results = self.temporaries(width);
        let (live, mut missing) = (self.out.live, Jumps::new());
        let found = body(self, &mut missing);
        self.copy(results, found, width);
        if width > 0 && !missing.is_empty() {
            let mut to_end = Jumps::new();
            self.out.jump(Op::Jump { target: Code::FAIL }, &mut to_end);
            self.out.land(missing);
            let otherwise = self.out.constant(otherwise);
            self.copy(results, [otherwise; 2], width);
            missing = to_end;
        }
        self.out.land(missing);
        self.out.live = live;
        results
    }

    /// The value as `kind`. It jumps if that is nobody, a dead agent or nowhere. An agent can always find itself.
    pub(super) fn present(&mut self, expr: &Expr, kind: Type, missing: &mut Jumps) -> Operands {
        let mut value = self.value(expr);
        if expr.gives == Some(Type::Agent) {
            if !is_self(expr) {
                self.out.branch(Comparison::Equal, value[0], Operand::ZERO, true, missing);
                let (live, alive) = (self.out.live, self.is_alive(value[0]));
                self.out.branch(Comparison::Equal, alive, Operand::ZERO, true, missing);
                self.out.live = live;
            }
            if kind == Type::Place {
                value = self.position(value[0]);
            }
        }
        if kind == Type::Place {
            self.require_number(value[0], missing);
        }
        value
    }

    /// Jumps if it is NaN.
    pub(super) fn require_number(&mut self, value: Operand, missing: &mut Jumps) {
        self.out.branch(Comparison::Equal, value, value, false, missing);
    }

    fn is_alive(&mut self, agent: Operand) -> Operand {
        if self.is_in_game() { self.ask_game(Role::Alive, agent)[0] } else { self.ask_scene(Trait::TestsLife, agent) }
    }

    pub(super) fn position(&mut self, agent: Operand) -> Operands {
        if self.is_in_game() {
            return self.ask_game(Role::Position, agent);
        }
        [Trait::GivesX, Trait::GivesY].map(|coordinate| self.ask_scene(coordinate, agent))
    }

    /// Calls the scene's sense with this trait, which takes one agent.
    fn ask_scene(&mut self, wanted: Trait, agent: Operand) -> Operand {
        let arguments = &[Argument { label: None, kind: ArgumentKind::Value(Type::Agent), span: 0..0 }];
        let sense = standard::named().find(|sense| sense.is(wanted));
        let usage = sense.map(|it| Usage { form: it.form, name: it.name, arguments, span: 0..0, likely: Type::Number });
        match usage.and_then(|usage| self.extension.resolve(&usage)) {
            Some(Ok(call)) => self.host(call.site, call.returns, &[agent])[0],
            _ => Operand::ZERO,
        }
    }
}

/// The cell of a sense that was not called.
pub(super) fn nothing(gives: Option<Type>) -> f64 {
    gives.map_or(0.0, |kind| kind.nothing().as_f64())
}

fn is_self(expr: &Expr) -> bool {
    let (ExprKind::Name(name), Binding::Host { .. }) = (&expr.kind, expr.binding) else { return false };
    standard::find(Form::Name, name).is_some_and(|built_in| built_in.is(Trait::Itself))
}
