//! What a machine and a game pass between them, for tools that write types or starter code.

use serde::Serialize;

use super::findings::Findings;
use super::source::Chosen;
use crate::compile::standard::{self, Form};
use crate::compile::{Builtin, EffectKind, Names, Need, Program, Role, VariableId};
use crate::definition::{Trigger, Type, Value};
use crate::diagnostic::Error;
use crate::expr::{Expr, ExprKind};

/// All that a game must know of one machine.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Needs {
    /// Those that the table calls.
    pub functions: Vec<NeededFunction>,
    /// Each name or pattern in an `on`, and each declared event, with the fields that may be read from it.
    pub events: Vec<Signal>,
    /// What it emits.
    pub emits: Vec<Signal>,
    /// Its variables and params, and those of `target`, `goal` and `sender` that the table mentions.
    pub variables: Vec<NeededVariable>,
    /// In document order.
    pub states: Vec<String>,
}

/// A function that a game supplies.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct NeededFunction {
    /// In NFC.
    pub name: String,
    /// Those after `self`.
    pub args: Vec<NeededArgument>,
    /// The labelled arguments of all its calls, which come last in one object.
    pub labels: Vec<TypedName>,
    /// `None` for an action.
    pub returns: Option<Type>,
    /// As a table writes a call of it.
    pub signature: String,
    /// False for `position`, `alive` and `variable`, which have defaults.
    pub required: bool,
    /// Whether it is in the machine's `functions`.
    pub declared: bool,
    /// Its `note`, or a built-in's line of help.
    pub help: Option<String>,
}

/// One argument of a [`NeededFunction`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct NeededArgument {
    /// As its signature has it.
    pub name: String,
    /// What it may be.
    pub types: &'static [Type],
    /// Whether a call may leave it out.
    pub optional: bool,
}

/// An event or an emit.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Signal {
    /// As it was written, in NFC.
    pub name: String,
    /// A name comes twice if two emits give it different types.
    pub fields: Vec<TypedName>,
}

/// A field or a label.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TypedName {
    /// In NFC.
    pub name: String,
    /// Its type.
    #[serde(rename = "type")]
    pub kind: Type,
}

/// A variable or a param.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct NeededVariable {
    /// In NFC.
    pub name: String,
    /// Its type.
    #[serde(rename = "type")]
    pub kind: Type,
    /// Whether all agents share it.
    pub param: bool,
}

/// Of a machine, or of the one named `machine` in a scene: by default its first.
pub fn needs(document: &Value, machine: Option<&str>) -> Result<Needs, Error> {
    let program = &Chosen::from(document, machine, &mut Findings::default())?.program;
    let called = (0..).zip(&program.needs).filter(|(_, need)| need.role != Role::Own);
    let variable = |(id, name): (u32, &str)| {
        let id = program.variable_at(id);
        let (kind, param) = (program.declared(id).kind(), matches!(id, VariableId::Param(_)));
        NeededVariable { name: name.to_owned(), kind, param }
    };
    Ok(Needs {
        functions: called.map(|(index, need)| function(program, index, need)).collect(),
        events: events(program),
        emits: emits(program),
        variables: (0..).zip(program.variables.iter()).map(variable).collect(),
        states: program.state_names().skip(1).map(str::to_owned).collect(),
    })
}

fn add(names: &mut Vec<TypedName>, name: &str, kind: Type) {
    if !names.iter().any(|known| known.name == name && known.kind == kind) {
        names.push(TypedName { name: name.to_owned(), kind });
    }
}

fn function(program: &Program, index: u32, need: &Need) -> NeededFunction {
    let mut labels = Vec::new();
    for (label, kind) in program.calls.iter().filter(|call| call.function == index).flat_map(|call| &call.arguments) {
        label.iter().for_each(|label| add(&mut labels, label, *kind));
    }
    let declared = program.definition.functions.iter().find(|function| function.name == need.name);
    let built_in = || standard::find(Form::Call, &need.name).or(standard::find(Form::Name, &need.name));
    let args = need.parameters.iter();
    NeededFunction {
        name: need.name.clone(),
        args: args.map(|it| NeededArgument { name: it.name.clone(), types: it.kinds, optional: it.optional }).collect(),
        labels,
        returns: need.returns,
        signature: need.signature.clone(),
        required: need.role == Role::Game,
        declared: declared.is_some(),
        help: declared.map_or_else(|| built_in().map(|it| it.help.to_owned()), |it| it.note.clone()),
    }
}

fn emits(program: &Program) -> Vec<Signal> {
    let mut emits = signals(program.emits.iter());
    for effect in program.effects.iter().filter(|effect| effect.kind == EffectKind::Emit) {
        let fields = &mut emits[effect.name as usize].fields;
        effect.fields.iter().for_each(|field| add(fields, program.field_name(field.id), field.kind));
    }
    emits
}

fn signals<'a>(names: impl Iterator<Item = &'a str>) -> Vec<Signal> {
    names.map(|name| Signal { name: name.to_owned(), fields: Vec::new() }).collect()
}

fn events(program: &Program) -> Vec<Signal> {
    let (definition, syntax) = (&program.definition, &program.syntax);
    let note_field = |fields: &mut Vec<TypedName>, expr: &Expr| {
        if let (ExprKind::Member(_, field), Some(_), Some(kind)) = (&expr.kind, Builtin::of(expr), expr.gives) {
            add(fields, &field.text, kind);
        }
    };
    // Any event may lead to a state's actions, or to a row with no `on`.
    let (mut anywhere, mut names, mut read) = (Vec::new(), Names::default(), Vec::new());
    syntax.states.iter().for_each(|state| state.walk(&mut |expr| note_field(&mut anywhere, expr)));
    for (row, cells) in definition.rows.iter().zip(&syntax.rows) {
        let Trigger::On(events) = &row.trigger else {
            cells.walk(&mut |expr| note_field(&mut anywhere, expr));
            continue;
        };
        for event in events {
            let index = names.intern(event) as usize;
            read.resize(names.len(), Vec::new());
            cells.walk(&mut |expr| note_field(&mut read[index], expr));
        }
    }
    definition.events.iter().for_each(|event| _ = names.intern(&event.name));
    let mut events = signals(names.iter());
    for (index, Signal { name, fields }) in events.iter_mut().enumerate() {
        let declared = definition.events.iter().filter(|event| event.name == *name).flat_map(|event| &event.fields);
        declared.for_each(|(field, kind)| add(fields, field, *kind));
        for field in read.get(index).into_iter().flatten().chain(&anywhere) {
            let can_arrive = field.kind.is_numeric() || name.ends_with('*');
            if can_arrive && definition.field_type(name, &field.name).is_none() {
                add(fields, &field.name, field.kind);
            }
        }
    }
    events
}
