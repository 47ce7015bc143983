//! Values and errors across the boundary.

use std::cell::{Cell, RefCell};
use std::fmt;

use serde::Serialize;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use wasm_bindgen::prelude::*;

use crate::definition::{Diagnostic, Error, Path, Value, limits};

/// Plain objects, with null for what is absent.
pub fn to_js(value: &(impl Serialize + ?Sized)) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_or(JsValue::NULL)
}

/// Thrown as `[message, diagnostics]`, which `crate/js/error.ts` makes a `StateyardError`.
impl From<Error> for JsValue {
    #[cold]
    fn from(error: Error) -> JsValue {
        to_js(&(error.to_string(), &error.diagnostics))
    }
}

/// An object, or its JSON text.
pub fn document(input: JsValue) -> Result<Value, Error> {
    // Measured first, so that text far past the limit is not even copied.
    match input.dyn_ref::<js_sys::JsString>() {
        Some(text) if text.length() as usize > limits::TEXT_BYTES => Err(Error::too_much_text()),
        Some(text) => Value::from_json(&String::from(text)),
        None => from_js(input, limits::TEXT_BYTES),
    }
}

/// Refuses what would be over `bytes` as JSON, which an object that holds another many times can be while small.
pub fn from_js(input: JsValue, bytes: usize) -> Result<Value, Error> {
    let walk = Walk { budget: Cell::new(bytes), refusal: RefCell::new(None) };
    let value =
        Node { walk: &walk, path: &Path::ROOT, depth: 0 }.deserialize(serde_wasm_bindgen::Deserializer::from(input));
    value.map_err(|_| walk.refusal.take().unwrap_or_else(Error::nested_too_deep))
}

struct Walk {
    budget: Cell<usize>,
    /// The innermost reason for giving up.
    refusal: RefCell<Option<Error>>,
}

#[derive(Clone, Copy)]
struct Node<'a> {
    walk: &'a Walk,
    path: &'a Path<'a>,
    depth: usize,
}

impl<'a> Node<'a> {
    fn child(self, path: &'a Path<'a>) -> Self {
        Node { path, depth: self.depth + 1, ..self }
    }

    #[cold]
    fn refuse<E: de::Error>(self, error: &dyn Fn() -> Error) -> E {
        self.walk.refusal.borrow_mut().get_or_insert_with(error);
        E::custom("")
    }

    fn spend<E: de::Error>(self, bytes: usize) -> Result<(), E> {
        let left = self.walk.budget.get().checked_sub(bytes).ok_or_else(|| self.refuse(&Error::too_much_text))?;
        self.walk.budget.set(left);
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Node<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        if self.depth > limits::VALUE_DEPTH {
            return Err(self.refuse(&Error::nested_too_deep));
        }
        self.spend(2)?;
        deserializer.deserialize_any(self).map_err(|_| {
            let help =
                "Use only what JSON can hold. Guards and actions are text, as in \"hp <= 0\"; for code, see `bind`.";
            let message = "expected plain data, but found a function or the like";
            self.refuse(&|| Diagnostic::error("wrong-type", self.path, message).help(help).into())
        })
    }
}

impl<'de> Visitor<'de> for Node<'_> {
    type Value = Value;

    fn expecting(&self, _: &mut fmt::Formatter) -> fmt::Result {
        Ok(())
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, boolean: bool) -> Result<Value, E> {
        Ok(Value::Boolean(boolean))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(Value::Number(number))
    }

    fn visit_string<E: de::Error>(self, text: String) -> Result<Value, E> {
        self.spend(text.len()).map(|()| Value::Text(text))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(self.child(&self.path.index(items.len())))? {
            items.push(item);
        }
        Ok(Value::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Value, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) = object.next_key_seed(self.child(self.path))? {
            let Value::Text(key) = key else { return Err(de::Error::custom("")) };
            let value = object.next_value_seed(self.child(&self.path.key(&key)))?;
            entries.push((key, value));
        }
        Ok(Value::Object(entries))
    }
}
