#![cfg(feature = "world")]

mod determinism;
mod reference;
mod walls;
