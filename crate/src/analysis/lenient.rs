//! Reads a document that may hold mistakes: what is missing or of the wrong type is simply not there.

use crate::definition::Value;

pub fn entries(value: Option<&Value>) -> &[(String, Value)] {
    if let Some(Value::Object(entries)) = value { entries } else { &[] }
}

pub fn text(value: Option<&Value>) -> Option<&str> {
    if let Some(Value::Text(text)) = value { Some(text) } else { None }
}

/// The machine of that name in a scene, or with no name the document itself.
pub fn machine<'d>(document: &'d Value, name: Option<&str>) -> Option<&'d Value> {
    name.zip(document.get("machines")).map_or(Some(document), |(name, machines)| machines.get(name))
}
