//! What the compiler adds to a syntax tree when it resolves it.

pub use crate::definition::Type;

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
    /// One of the machine's `functions`, by its index.
    Function(u32),
    /// In a stand-in, one of its function's `args`, by its index.
    Argument(u32),
    /// The quoted name in `in('Chase')`, by the state's id.
    State(u32),
    /// One of the standard senses and actions.
    Host {
        /// What the extension called this use of it.
        site: u32,
        /// How many random numbers it takes.
        draws: u8,
    },
    /// A first argument that the host looks up by itself, such as `target` in `distance(target)`.
    Implied,
}
