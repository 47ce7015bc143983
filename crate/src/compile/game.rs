//! A machine outside a scene, and what it needs from the game that runs it.

use serde::Serialize;

use super::standard::{self, BuiltIn, Parameter, Trait};
use super::{Extension, Form, HostCall, Surroundings, Type, Usage, check_arguments};
use crate::definition::Function;
use crate::expr::Problem;

/// Takes every standard sense and action, whatever names it quotes. A site is the index of its entry.
#[derive(Default)]
pub struct Game {
    pub checks_stand_ins: bool,
}

impl Extension for Game {
    fn surroundings(&self) -> Surroundings {
        if self.checks_stand_ins { Surroundings::GameInEditor } else { Surroundings::Game }
    }

    fn resolve(&mut self, usage: &Usage) -> Option<Result<HostCall, Problem>> {
        let (entry, built_in) = standard::entry(usage.form, usage.name)?;
        let returns = if built_in.is(Trait::AnyVariable) { Some(usage.likely) } else { built_in.returns };
        Some(check_arguments(built_in, usage).map(|()| HostCall { site: entry as u32, returns, draws: 0 }))
    }

    fn names(&self, form: Form) -> Vec<&str> {
        standard::named().filter(|entry| entry.form == form).map(|entry| entry.name).collect()
    }
}

/// A function that a table calls in a game.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Need {
    /// In NFC.
    pub name: String,
    /// Whether the game must supply it.
    pub role: Role,
    /// As a table writes a call of it, such as `move_to(place, speed)`.
    pub signature: String,
    /// Those after `self`. Labelled arguments are not among them.
    pub parameters: Vec<NeedParameter>,
    /// `None` for an action. For [`Role::Variable`] it differs from call to call.
    pub returns: Option<Type>,
    /// Whether labelled arguments may follow the others.
    #[serde(skip)]
    pub takes_labels: bool,
}

/// One parameter of a [`Need`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct NeedParameter {
    /// As the signature has it.
    pub name: String,
    /// The types that it may be given. Only the first of `send_to` has two.
    pub kinds: &'static [Type],
    /// Whether a call may leave it out.
    pub optional: bool,
}

/// Who answers a [`Need`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// The game must: it is one that the machine declares, or a standard one such as `move_to`.
    Game,
    /// `self`, which the engine knows.
    Own,
    /// `position(agent)`, which has a default.
    Position,
    /// `alive(agent)`, which has a default.
    Alive,
    /// `variable(agent, name)`, which has a default.
    Variable,
}

/// One call of a [`Need`].
#[derive(Clone, Debug, Serialize)]
pub struct CallSite {
    /// Its index in the program's needs.
    pub function: u32,
    /// As written, each with its label if it has one.
    pub arguments: Vec<(Option<String>, Type)>,
    /// `None` for an action.
    pub returns: Option<Type>,
    /// Whether the table did not ask for it, so that a wrong answer counts as nowhere and is no error.
    pub is_optional: bool,
}

impl Role {
    /// The names that a machine can't declare, since a game's functions of those names have these roles.
    pub(crate) const RESERVED: [&'static str; 3] = ["position", "alive", "variable"];
}

impl Need {
    pub(super) fn declared(function: &Function) -> Need {
        let kinds: [&[Type]; 5] = [&[Type::Number], &[Type::Boolean], &[Type::Agent], &[Type::Place], &[Type::Text]];
        let parameter = |(name, kind): &(String, Type)| NeedParameter {
            name: name.clone(),
            kinds: kinds[*kind as usize],
            optional: false,
        };
        Need {
            name: function.name.clone(),
            role: Role::Game,
            signature: function.signature(),
            parameters: function.args.iter().map(parameter).collect(),
            returns: function.returns,
            takes_labels: false,
        }
    }

    pub(super) fn standard(built_in: &BuiltIn) -> Need {
        let role = if built_in.is(Trait::Itself) { Role::Own } else { Role::Game };
        Need::written(built_in.signature, role, built_in.parameters, built_in.returns)
    }

    /// One of the three that the compiler asks about agents.
    pub(super) fn about_agent(role: Role) -> Need {
        let (signature, parameters, returns): (_, &[Parameter], _) = match role {
            Role::Position => ("position(agent)", &[Parameter::Agent], Type::Place),
            Role::Alive => ("alive(agent)", &[Parameter::Agent], Type::Boolean),
            _ => ("variable(agent, name)", &[Parameter::Agent, Parameter::Text], Type::Number),
        };
        Need::written(signature, role, parameters, Some(returns))
    }

    /// Takes the names from the signature.
    fn written(signature: &str, role: Role, parameters: &[Parameter], returns: Option<Type>) -> Need {
        let mut parts = signature.split(['(', ',']);
        let name = parts.next().unwrap_or_default().to_owned();
        let parameter = |(&parameter, part): (&Parameter, &str)| {
            let name = match parameter {
                Parameter::Recipient => "to",
                Parameter::Color => "color",
                _ => part.trim_matches([' ', '\'', '?', ')']),
            };
            NeedParameter { name: name.to_owned(), kinds: parameter.kinds(), optional: parameter == Parameter::Radius }
        };
        let takes_labels = parameters.contains(&Parameter::Event);
        let parameters = parameters.iter().zip(parts).filter(|pair| *pair.0 != Parameter::Draw).map(parameter);
        Need { name, role, signature: signature.to_owned(), parameters: parameters.collect(), returns, takes_labels }
    }
}
