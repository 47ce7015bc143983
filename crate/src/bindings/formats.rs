//! The formats exports.
