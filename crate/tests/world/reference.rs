//! docs/built-ins.md follows from the declarations. Run with `UPDATE=1` to write its tables again.

use stateyard::world::built_ins::{BUILT_INS, BuiltIn, Type};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/built-ins.md");
const HEAD: &str = "| Written as | Meaning |\n| --- | --- |\n";

/// The page's tables, in order.
fn table_of(entry: &BuiltIn) -> usize {
    match entry.returns {
        Some(Type::Agent) => 0,
        Some(Type::Place) => 1,
        Some(_) => 2,
        None => 3,
    }
}

#[test]
fn the_reference_lists_every_built_in_as_it_is_declared() {
    let page = std::fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n");
    let mut parts = page.split(HEAD);
    let mut wanted = parts.next().unwrap().to_owned();
    for table in 0..4 {
        wanted += HEAD;
        for entry in BUILT_INS.iter().filter(|entry| table_of(entry) == table) {
            wanted += &format!("| `{}` | {} |\n", entry.signature, entry.help);
        }
        wanted.extend(parts.next().unwrap().split_inclusive('\n').skip_while(|line| line.starts_with('|')));
    }
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(PAGE, &wanted).unwrap();
    } else {
        assert_eq!(page, wanted);
    }
}
