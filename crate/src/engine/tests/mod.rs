//! Properties that hold for random machines. They look inside the engine; `tests/engine` uses only its public face.

mod generate;
mod properties;
mod robustness;
