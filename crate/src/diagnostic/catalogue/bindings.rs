//! Bad arguments from JavaScript.

catalogue! {}
