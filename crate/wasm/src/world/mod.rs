//! A world for JavaScript. `crate/js/world` checks the types of arguments, and delivers notices once Rust has returned.

mod drawing;
mod listening;
mod raw;
mod reading;
mod running;
