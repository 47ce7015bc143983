//! Errors and notes of imports and exports.

catalogue! {}
