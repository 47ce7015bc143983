//! What the compiler adds to a syntax tree when it resolves it.

use crate::diagnostic::{Message, catalogue};

/// The type of a value in an expression. Variables are only ever numbers and booleans.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// A 64-bit float.
    Number,
    /// Passed as 1 or 0.
    Boolean,
    /// One number, whose meaning is the extension's own.
    Agent,
    /// Two numbers.
    Place,
}

impl Type {
    /// How many numbers it takes.
    pub fn width(self) -> usize {
        if self == Type::Place { 2 } else { 1 }
    }

    /// As a message calls it: "a number".
    pub fn term(self) -> Message {
        match self {
            Type::Number => catalogue::definition::a_number(),
            Type::Boolean => catalogue::definition::a_boolean(),
            Type::Agent => catalogue::compile::an_agent(),
            Type::Place => catalogue::compile::a_place(),
        }
    }
}

/// What a name, a call or a member refers to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Binding {
    /// A literal or an operator; or anything in a tree that has only been parsed.
    #[default]
    None,
    /// A variable or param, by its number in the program's `variables`.
    Variable(u32),
    /// A name or function of the language, by its index in `BUILTINS`. `event.damage` is bound to `event`.
    Builtin(u32),
    /// The quoted name in `in('Chase')`, by the state's id.
    State(u32),
    /// A sense or action of a scene.
    Host {
        /// What the extension called this use of it.
        site: u32,
        /// How many random numbers it takes.
        draws: u8,
    },
    /// A first argument that the host looks up by itself, such as `target` in `distance(target)`.
    Implied,
}
