//! Checks and editor services.
