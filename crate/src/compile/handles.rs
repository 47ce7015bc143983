//! Names that have been looked up once. A handle knows its program, so that no other mistakes it for one of its own.

use super::{EventId, Need, Payload, Program, StateId, VariableId};
use crate::definition::{Scalar, Type};
use crate::diagnostic::Error;
use crate::diagnostic::catalogue::engine as say;
use crate::text::nfc;

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident in $($names:ident).+ => $id:ty = $to_id:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name {
            program: u32,
            index: u32,
        }

        impl $name {
            /// Its number among the program's handles of this kind, which count from 0 with no gaps.
            pub fn index(self) -> u32 {
                self.index
            }

            /// The inverse of [`index`](Self::index). It fails if the program has no such number.
            pub fn from_index(program: &Program, index: u32) -> Result<Self, Error> {
                let exists = (index as usize) < program.$($names).+.len();
                if exists { Ok(Self { program: program.serial, index }) } else { Err(foreign_handle()) }
            }

            /// The name that it stands for.
            pub fn name(self, program: &Program) -> Result<&str, Error> {
                self.id(program).map(|_| program.$($names).+.name(self.index))
            }

            pub(crate) fn id(self, program: &Program) -> Result<$id, Error> {
                let to_id: fn(&Program, u32) -> $id = $to_id;
                if self.program == program.serial { Ok(to_id(program, self.index)) } else { Err(foreign_handle()) }
            }
        }
    )*};
}

handles! {
    /// A state, from [`Program::state`]. States are numbered in document order, after 0 for the machine as a whole.
    StateHandle in chart.names => StateId = |_, index| index;
    /// An event, from [`Program::event`].
    EventHandle in events => EventId = |_, index| EventId(index);
    /// A field of an event, from [`Program::field`].
    FieldHandle in fields => u32 = |_, index| index;
    /// A variable or a param, from [`Program::variable`]. The declared variables are numbered first.
    VariableHandle in variables => VariableId = Program::variable_at;
}

impl StateHandle {
    /// Whether it is a history state, which is never active.
    pub fn is_history(self, program: &Program) -> Result<bool, Error> {
        Ok(program.chart.is_history(self.id(program)?))
    }
}

impl VariableHandle {
    /// Whether it is a param, which all agents share.
    pub fn is_param(self, program: &Program) -> Result<bool, Error> {
        Ok(matches!(self.id(program)?, VariableId::Param(_)))
    }

    /// The value in the definition, which also gives the type.
    pub fn declared(self, program: &Program) -> Result<Scalar, Error> {
        Ok(program.declared(self.id(program)?))
    }
}

/// # Looking names up
impl Program {
    /// In order of [index](StateHandle::index). The first is `*`, the machine as a whole.
    pub fn state_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.chart.names.iter()
    }

    /// In order of [index](VariableHandle::index): the declared variables, the params, and then those of `target`,
    /// `goal` and `sender` that the table mentions.
    pub fn variable_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.variables.iter()
    }

    /// The functions that the table calls in a game.
    pub fn needs(&self) -> &[Need] {
        &self.needs
    }

    /// The error for an unknown name suggests a near one.
    pub fn state(&self, name: &str) -> Result<StateHandle, Error> {
        Ok(StateHandle { program: self.serial, index: self.state_id(name)? })
    }

    /// A variable or a param. The error for an unknown name suggests a near one.
    pub fn variable(&self, name: &str) -> Result<VariableHandle, Error> {
        Ok(self.variable_handle(self.variable_id(name)?))
    }

    /// An event that the machine does not name is known as the narrowest pattern that matches it.
    pub fn event(&self, name: &str) -> EventHandle {
        EventHandle { program: self.serial, index: self.event_id(name).0 }
    }

    /// `None` if the machine never reads or sends a field of that name.
    pub fn field(&self, name: &str) -> Option<FieldHandle> {
        self.fields.id(&nfc(name)).map(|index| FieldHandle { program: self.serial, index })
    }

    /// Looks up the fields of an event, and leaves out those that the machine never reads. NaN is refused.
    pub fn payload(&self, fields: &[(&str, f64)]) -> Result<Vec<(FieldHandle, f64)>, Error> {
        match fields.iter().find(|field| field.1.is_nan()) {
            Some((name, _)) => Err(say::nan_field(name).into()),
            None => Ok(fields.iter().filter_map(|&(name, value)| Some((self.field(name)?, value))).collect()),
        }
    }

    /// [`payload`](Self::payload) for an event whose fields may be of any type.
    pub fn fields(&self, event: &str, fields: &[(&str, Scalar)]) -> Result<Vec<(FieldHandle, f64)>, Error> {
        let mut payload = Vec::new();
        for &(name, value) in fields {
            let Some((first, kind)) = self.event_field(&nfc(event), &nfc(name)) else { continue };
            let wrong = || say::field_of_wrong_type(name, value.kind().term(), kind.term());
            let cells = value.fitted(kind).ok_or_else(wrong)?.cells();
            // A place that is not sent is nowhere.
            let width = if kind == Type::Place && cells[0].is_nan() { 0 } else { kind.width() };
            let handles = (first..).map(|index| FieldHandle { program: self.serial, index });
            payload.extend(handles.zip(cells).take(width));
        }
        Ok(payload)
    }

    pub(crate) fn variable_handle(&self, variable: VariableId) -> VariableHandle {
        let index = match variable {
            VariableId::Var(index) if (index as usize) < self.definition.vars.len() => index,
            VariableId::Var(index) => self.definition.params.len() as u32 + index,
            VariableId::Param(index) => self.definition.vars.len() as u32 + index,
        };
        VariableHandle { program: self.serial, index }
    }

    pub(crate) fn payload_of(&self, fields: &[(FieldHandle, f64)]) -> Result<Payload, Error> {
        let mut payload = Payload::new();
        for &(field, value) in fields {
            let field = field.id(self)?;
            if value.is_nan() {
                return Err(say::nan_field(self.fields.name(field)).into());
            }
            payload.push((field, value));
        }
        Ok(payload)
    }
}

#[cold]
#[inline(never)]
fn foreign_handle() -> Error {
    say::foreign_handle().into()
}
