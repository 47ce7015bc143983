//! Mistakes in a scene, and calls that a world refuses.

catalogue! {}
