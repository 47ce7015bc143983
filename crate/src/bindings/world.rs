//! The world exports.
