//! How a scene adds senses and actions to the expression language.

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
    /// Quoted text, in NFC. It is not passed at run time, so resolve it now.
    Text(&'a str),
    /// See [`Extension::implied`].
    Implied(Type),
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

pub trait Extension {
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

/// The core language alone.
pub struct NoExtension;

impl Extension for NoExtension {
    fn resolve(&mut self, _: &Usage) -> Option<Result<HostCall, Problem>> {
        None
    }

    fn names(&self, _: Form) -> Vec<&str> {
        Vec::new()
    }
}
