//! A scene's senses and actions, as far as a machine alone can tell: by name and type, with no groups or routes.

use super::infer::boolean_members;
use crate::compile::{ArgumentKind, Extension, Form, HostCall, Type, Usage, check_arguments};
use crate::definition::{Definition, Value};
use crate::diagnostic::catalogue::formats as say;
use crate::expr::Problem;
use crate::world::built_ins::{BuiltIn, find, named};

pub struct Senses {
    enabled: bool,
    /// What other agents have that is true or false, as in `target.asleep`.
    booleans: Vec<String>,
    /// Each distinct way in which the machine used one.
    pub used: Vec<Use>,
}

#[derive(Debug, PartialEq)]
pub struct Use {
    pub form: Form,
    pub name: String,
    /// The label and type of each argument. Text has no type.
    pub arguments: Vec<(Option<String>, Option<Type>)>,
    pub returns: Option<Type>,
}

impl Senses {
    pub fn new(enabled: bool) -> Self {
        Self { enabled, booleans: Vec::new(), used: Vec::new() }
    }

    /// For a machine without its scene.
    pub fn alone(machine: &Definition) -> Self {
        Self { booleans: boolean_members(machine), ..Self::new(true) }
    }

    pub fn among(machines: &[(String, Value)]) -> Self {
        let sections = machines.iter().flat_map(|(_, machine)| [machine.get("vars"), machine.get("params")]);
        let entries =
            sections.flat_map(|section| if let Some(Value::Object(entries)) = section { &entries[..] } else { &[] });
        let booleans = entries.filter(|(_, value)| matches!(value, Value::Boolean(_))).map(|(name, _)| name.clone());
        Self { booleans: booleans.collect(), ..Self::new(true) }
    }
}

impl Use {
    /// The same for uses that differ only in the types of their arguments.
    pub fn key<'l>(form: Form, name: &'l str, labels: impl Iterator<Item = &'l str>) -> String {
        labels.fold(format!("{} {name}", form as u8), |key, label| key + " " + label)
    }

    pub fn own_key(&self) -> String {
        Use::key(self.form, &self.name, self.labels())
    }

    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.arguments.iter().filter_map(|(label, _)| label.as_deref())
    }
}

/// More distinct uses than this are no scene's.
const MOST_USES: usize = 1_000;

impl Extension for Senses {
    fn resolve(&mut self, usage: &Usage) -> Option<Result<HostCall, Problem>> {
        let &Usage { form, name, arguments, .. } = usage;
        let fits = |built_in: &BuiltIn| check_arguments(built_in, usage).is_ok();
        let returns = match form {
            _ if !self.enabled => return None,
            Form::Member if find(form, name).is_some_and(fits) => Some(Type::Number),
            Form::Member if arguments.first()?.kind != ArgumentKind::Value(Type::Agent) => return None,
            Form::Member => Some(if self.booleans.iter().any(|it| it == name) { Type::Boolean } else { Type::Number }),
            _ if fits(find(form, name)?) => find(form, name)?.returns,
            _ => {
                let wrong = crate::diagnostic::catalogue::compile::wrong_arguments(name, find(form, name)?.signature);
                return Some(Err(Problem::at(&usage.span, wrong)));
            }
        };
        let typed = arguments.iter().map(|argument| {
            (
                argument.label.map(str::to_owned),
                if let ArgumentKind::Value(kind) = argument.kind { Some(kind) } else { None },
            )
        });
        let found = Use { form, name: name.to_owned(), arguments: typed.collect(), returns };
        if !self.used.contains(&found) {
            if self.used.len() == MOST_USES {
                return Some(Err(Problem::at(&usage.span, say::too_many_sense_uses())));
            }
            self.used.push(found);
        }
        let draws = find(form, name).is_some_and(BuiltIn::draws).into();
        Some(Ok(HostCall { site: 0, returns, draws }))
    }

    fn names(&self, form: Form) -> Vec<&str> {
        named().filter(|it| self.enabled && it.form == form).map(|it| it.name).collect()
    }
}
