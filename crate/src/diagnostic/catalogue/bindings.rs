//! Bad arguments from JavaScript.

catalogue! {
    reading_threw() = error("wrong-type", "reading the object threw", "Pass plain data.");
    no_kind_of_name(name: &str) = error("unknown-choice", "no kind of name named {name:quoted}");
}
