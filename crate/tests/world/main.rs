#![cfg(feature = "world")]

mod determinism;
mod neighbours;
mod reference;
mod walls;
