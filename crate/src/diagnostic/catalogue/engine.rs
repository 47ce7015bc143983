//! Calls that a machine or a crowd refuses or cuts short.

catalogue! {}
