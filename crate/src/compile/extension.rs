//! How a scene or a game adds senses and actions to the expression language.

use std::ops::Range;

use crate::expr::{Problem, Type};

/// The way a name was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `player`. A variable or param of the same name hides it.
    Name,
    /// `distance(player)`
    Call,
    /// `target.hp`: the name is `hp`, and the one argument is what stands before the dot.
    Member,
    /// `goal = pointer`: the one argument is the value.
    Assign,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ArgumentKind<'a> {
    Value(Type),
    /// Quoted text, in NFC. A scene is not passed it at run time, and resolves it now.
    Text(&'a str),
    /// See [`Extension::implied`].
    Implied(Type),
}

impl ArgumentKind<'_> {
    pub fn kind(&self) -> Type {
        match *self {
            ArgumentKind::Value(kind) | ArgumentKind::Implied(kind) => kind,
            ArgumentKind::Text(_) => Type::Text,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Argument<'a> {
    /// `damage` in `damage: 10`.
    pub label: Option<&'a str>,
    pub kind: ArgumentKind<'a>,
    pub span: Range<usize>,
}

/// One use of a name that the core language does not define.
#[derive(Clone, Debug)]
pub struct Usage<'a> {
    pub form: Form,
    pub name: &'a str,
    pub arguments: &'a [Argument<'a>],
    /// The name's own span.
    pub span: Range<usize>,
    /// For a member whose type only a game knows: the one that fits where it stands.
    pub likely: Type,
}

/// What a usage compiles to: a call of [`Host::call`](crate::engine::Host::call).
#[derive(Clone, Copy, Debug)]
pub struct HostCall {
    /// Handed back on each call, so that the host finds what it resolved.
    pub site: u32,
    /// `None` makes it an action, which a guard cannot use.
    pub returns: Option<Type>,
    /// How many numbers of the agent's random stream follow the arguments.
    pub draws: u8,
}

/// Where a machine is to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surroundings {
    /// The host has every standard sense and action. Stand-ins run in place of the declared functions.
    Scene,
    /// The compiler provides what it can, and lists the rest as [needs](super::Need). Stand-ins are not even read.
    Game,
    /// A game; but the stand-ins are checked too, as an editor wants.
    GameInEditor,
}

impl Surroundings {
    /// A build with only the core has no other than a game, and saying so here leaves the code for the rest out of it.
    pub(super) fn of(extension: &dyn Extension) -> Surroundings {
        if cfg!(any(feature = "world", feature = "tools")) { extension.surroundings() } else { Surroundings::Game }
    }
}

pub trait Extension {
    fn surroundings(&self) -> Surroundings {
        Surroundings::Scene
    }

    /// Checks one usage. `None` means that the name is unknown here too.
    fn resolve(&mut self, usage: &Usage) -> Option<Result<HostCall, Problem>>;

    /// The type of `argument`, if it is a name that `callee` looks up by itself as its first argument. It is then
    /// neither called nor passed.
    fn implied(&self, _form: Form, _callee: &str, _argument: &str) -> Option<Type> {
        None
    }

    /// The names that may be written in this form, for "did you mean".
    fn names(&self, form: Form) -> Vec<&str>;
}
