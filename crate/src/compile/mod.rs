mod extension;

pub use extension::*;
