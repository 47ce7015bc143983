#![cfg(feature = "tools")]

mod check;
mod generate;
mod soundness;
