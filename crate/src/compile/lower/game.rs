//! The standard senses and actions in a game. Geometry is worked out here, and the rest become calls of the game's.

use super::functions::nothing;
use super::values::{Lowering, Operands};
use crate::compile::assembler::Jumps;
use crate::compile::standard::{self, BUILT_INS, Trait};
use crate::compile::{CallSite, Comparison, Function, Need, Operand, Role, Surroundings, Type, VariableId};
use crate::expr::{Expr, ExprKind};

impl Lowering<'_> {
    pub(super) fn is_in_game(&self) -> bool {
        Surroundings::of(self.extension) != Surroundings::Scene
    }

    /// `entry` is its index in the table.
    pub(super) fn standard_call(&mut self, entry: usize, call: &Expr) -> Operands {
        const PROVIDED: [Trait; 6] =
            [Trait::MakesPlace, Trait::Measures, Trait::TestsLife, Trait::GivesX, Trait::GivesY, Trait::AnyVariable];
        let built_in = &BUILT_INS[entry];
        if built_in.is(Trait::Itself) {
            return self.own();
        }
        let Some(provided) = PROVIDED.into_iter().find(|&provided| built_in.is(provided)) else {
            return self.game_call(Need::standard(built_in), call);
        };
        let otherwise = if provided == Trait::Measures { f64::INFINITY } else { nothing(call.gives) };
        self.unless_missing(call.gives, otherwise, &mut |this, missing| {
            let mut given = Vec::new();
            for (parameter, part) in built_in.written().zip(call.parts()) {
                given.push(this.present(part, parameter.kinds()[0], missing));
            }
            this.provide(provided, &given, call, missing)
        })
    }

    fn provide(&mut self, provided: Trait, given: &[Operands], call: &Expr, missing: &mut Jumps) -> Operands {
        let first = given[0];
        match provided {
            Trait::MakesPlace => [first[0], given[1][0]].map(|coordinate| {
                self.require_number(coordinate, missing);
                coordinate
            }),
            Trait::Measures => [self.distance(first, missing); 2],
            Trait::TestsLife => [Operand::ONE; 2],
            Trait::GivesX => first,
            Trait::GivesY => [first[1]; 2],
            _ => {
                let name = self.out.text(call.name().unwrap_or_default());
                let arguments = vec![(None, Type::Agent), (None, Type::Text)];
                self.call_need(Need::about_agent(Role::Variable), arguments, call.gives, &[first[0], name])
            }
        }
    }

    fn distance(&mut self, there: Operands, missing: &mut Jumps) -> Operand {
        let own = self.own()[0];
        let here = self.position(own);
        self.require_number(here[0], missing);
        let floor = self.out.live;
        let [x, y] = [0, 1].map(|axis| {
            let top = self.out.live;
            let gap = self.out.compute(top, there[axis], here[axis], Function::SUBTRACT);
            self.out.compute(top, gap, gap, Function::Multiply)
        });
        let sum = self.out.add(floor, x, y, false);
        self.out.compute(floor, sum, sum, Function::Sqrt)
    }

    /// Gives `goal` the place where the agent starts, unless the game has given it one.
    pub(super) fn start_goal(&mut self) {
        let name = standard::named().find(|it| it.is(Trait::OwnGoal)).map_or("", |goal| goal.name);
        let is_added = |&id: &u32| match VariableId::numbered(id, self.definition) {
            VariableId::Var(index) => index as usize >= self.definition.vars.len(),
            VariableId::Param(_) => false,
        };
        let Some(goal) = self.out.program.variables.id(name).filter(is_added) else { return };
        let (goal, mut is_set) = (self.variable(goal), Jumps::new());
        self.out.branch(Comparison::Equal, goal[0], goal[0], true, &mut is_set);
        let own = self.own()[0];
        let here = self.position(own);
        self.out.program.calls.last_mut().into_iter().for_each(|position| position.is_optional = true);
        self.copy(goal, here, 2);
        self.out.land(is_set);
    }

    fn own(&mut self) -> Operands {
        let Some(own) = standard::named().find(|it| it.is(Trait::Itself)) else { return [Operand::ZERO; 2] };
        self.call_need(Need::standard(own), Vec::new(), Some(Type::Agent), &[])
    }

    pub(super) fn ask_game(&mut self, role: Role, agent: Operand) -> Operands {
        let need = Need::about_agent(role);
        let returns = need.returns;
        self.call_need(need, vec![(None, Type::Agent)], returns, &[agent])
    }

    /// A call of a function that the game supplies.
    pub(super) fn game_call(&mut self, need: Need, call: &Expr) -> Operands {
        let (start, written) =
            (self.out.here(), if let ExprKind::Call(_, arguments) = &call.kind { &arguments[..] } else { &[] });
        let result = self.unless_missing(call.gives, nothing(call.gives), &mut |this, missing| {
            let (mut arguments, mut operands) = (Vec::new(), Vec::new());
            for (index, argument) in written.iter().enumerate() {
                let own = argument.value.gives.unwrap_or(Type::Text);
                let (kind, value) = match need.parameters.get(index).map(|parameter| parameter.kinds) {
                    Some(&[kind]) => (kind, this.present(&argument.value, kind, missing)),
                    Some(_) => (own, this.present(&argument.value, own, missing)),
                    None => (own, this.value(&argument.value)),
                };
                arguments.push((argument.label.as_ref().map(|label| label.text.clone()), kind));
                operands.extend(&value[..kind.width()]);
            }
            this.call_need(need.clone(), arguments, call.gives, &operands)
        });
        self.probe(call, start, result)
    }

    fn call_need(
        &mut self,
        need: Need,
        arguments: Vec<(Option<String>, Type)>,
        returns: Option<Type>,
        operands: &[Operand],
    ) -> Operands {
        let program = &mut self.out.program;
        let function = program.needs.iter().position(|known| known.name == need.name && known.role == need.role);
        let function = function.unwrap_or_else(|| {
            program.needs.push(need);
            program.needs.len() - 1
        });
        program.calls.push(CallSite { function: function as u32, arguments, returns, is_optional: false });
        let site = program.calls.len() as u32 - 1;
        self.host(site, returns, operands)
    }
}
