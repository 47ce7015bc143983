//! Warnings about a machine that compiles, and the refusals of `rename`.

catalogue! {}
