//! State machines for game characters, written as a table.
