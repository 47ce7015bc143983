//! A scene's document, and reading it.

mod groups;
mod keys;
mod model;
mod read;
mod values;

#[cfg(feature = "world")]
pub(crate) use model::index_of;
pub use model::{
    Arena, Body, Control, DEFAULT_BAR, FORMAT, Group, Groups, Machine, Placement, PointerRoute, Ring, Route, Scene,
    Shape,
};
pub(crate) use values::parse_color;
#[cfg(feature = "world")]
pub(crate) use values::{UNLIMITED, each_entry, seed, whole};
