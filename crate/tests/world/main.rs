#![cfg(feature = "world")]

mod determinism;
mod fleeing;
mod neighbours;
mod reference;
mod walls;
