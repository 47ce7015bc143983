#![cfg(feature = "tools")]

mod check;
mod editing;
mod generate;
mod soundness;
