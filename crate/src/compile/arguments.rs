//! Checks a use of a standard sense or action against its declaration. What its quoted names mean is up to a scene.

use super::standard::{BuiltIn, Parameter, RADIUS_LABEL};
use super::{Argument, ArgumentKind, Type, Usage};
use crate::diagnostic::Message;
use crate::diagnostic::catalogue::world as say;
use crate::diagnostic::catalogue::{compile, definition};
use crate::expr::Problem;

pub fn check_arguments(built_in: &BuiltIn, usage: &Usage) -> Result<(), Problem> {
    let (signature, mut rest) = (built_in.signature, usage.arguments);
    for parameter in built_in.written() {
        match rest.split_off_first() {
            Some(argument) if argument.label.is_some() => {
                return Err(Problem::at(&argument.span, say::argument_takes_no_label(signature)));
            }
            Some(argument) if !parameter.takes(&argument.kind) => {
                return Err(wrong_argument(built_in, parameter, argument));
            }
            None if parameter != Parameter::Radius => {
                return Err(Problem::at(&usage.span, say::argument_missing(usage.name, parameter.term(), signature)));
            }
            _ => {}
        }
    }
    for (index, argument) in rest.iter().enumerate() {
        if argument.label.is_none() || !built_in.parameters.contains(&Parameter::Event) {
            return Err(Problem::at(&argument.span, say::argument_too_many(signature)));
        }
        if argument.label == Some(RADIUS_LABEL) && !argument.kind.kind().is_numeric() {
            return Err(wrong_argument(built_in, Parameter::Number, argument));
        }
        if rest[..index].iter().any(|earlier| earlier.label == argument.label) {
            return Err(Problem::at(&argument.span, say::sent_field_twice(signature)));
        }
    }
    Ok(())
}

pub fn wrong_argument(built_in: &BuiltIn, parameter: Parameter, argument: &Argument) -> Problem {
    let found = match argument.kind {
        ArgumentKind::Text(text) => definition::the_text(text),
        ArgumentKind::Value(kind) | ArgumentKind::Implied(kind) => kind.term(),
    };
    let mut wrong = say::argument_of_wrong_type(parameter.term(), found, built_in.signature);
    if let (Parameter::Place | Parameter::Agent, ArgumentKind::Text(_)) = (parameter, &argument.kind) {
        wrong = wrong.help(say::name_in_place_of_agent());
    }
    Problem::at(&argument.span, wrong)
}

impl Parameter {
    fn takes(self, argument: &ArgumentKind) -> bool {
        match (self, argument) {
            (Parameter::Event, ArgumentKind::Text("")) => false,
            (_, ArgumentKind::Value(Type::Text)) => self == Parameter::Text,
            (Parameter::Place, _) if argument.kind() == Type::Agent => true,
            _ => self.kinds().contains(&argument.kind()),
        }
    }

    fn term(self) -> Message {
        match self {
            Parameter::Number | Parameter::Radius | Parameter::Draw => definition::a_number(),
            Parameter::Boolean => definition::a_boolean(),
            Parameter::Agent => compile::an_agent(),
            Parameter::Place => say::a_place_or_agent(),
            Parameter::Group | Parameter::OneGroup => say::a_quoted_group(),
            Parameter::Recipient => say::an_agent_or_quoted_group(),
            Parameter::Route => say::a_quoted_route(),
            Parameter::Event => say::a_quoted_event(),
            Parameter::Color => say::a_quoted_color(),
            Parameter::Text => definition::quoted_text(),
        }
    }
}
