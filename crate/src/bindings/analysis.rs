//! The analysis exports.
