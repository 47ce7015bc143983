//! An XState configuration as a machine.

use super::transitions::Transitions;
use super::tree::Tree;
use crate::analysis::lenient::entries;
use crate::definition::Value;
use crate::diagnostic::Error;
use crate::diagnostic::catalogue::formats as say;
use crate::formats::draft::Draft;
use crate::formats::findings::fatal;

/// Our own `states` is a list, and XState's an object.
pub fn is_config(value: &Value) -> bool {
    let is_ours = value.get("machines").is_some() || (value.get("transitions").is_some() && value.get("key").is_none());
    matches!(value.get("states"), Some(Value::Object(_))) && !is_ours
}

/// The refusal for JavaScript that makes a machine, if the text is that.
pub fn refuse_source_code(text: &str) -> Option<Error> {
    text.contains("createMachine(").then(|| say::xstate_source_code().into())
}

pub fn read(text: &str) -> Result<Draft, Error> {
    let config = Value::from_json(text).map_err(|error| refuse_source_code(text).unwrap_or(error))?;
    if entries(config.get("states")).is_empty() {
        return Err(fatal(1, say::xstate_no_states()));
    }
    let mut tree = Tree::read(text, &config)?;
    Transitions::read(&mut tree)?;
    tree.rows.finish(&mut tree.named.draft)?;
    Ok(tree.named.draft)
}
