use std::sync::Arc;

use rustc_hash::FxHashMap;

/// Names, numbered from 0 in the order they were first seen.
#[derive(Clone, Debug, Default)]
pub struct Names {
    names: Vec<Arc<str>>,
    ids: FxHashMap<Arc<str>, u32>,
}

impl Names {
    pub fn id(&self, name: &str) -> Option<u32> {
        self.ids.get(name).copied()
    }

    pub fn intern(&mut self, name: &str) -> u32 {
        self.id(name).unwrap_or_else(|| self.push(name))
    }

    /// Gives the name a new number even if it has one, which then still stands for it.
    pub(crate) fn push(&mut self, name: &str) -> u32 {
        let (id, name) = (self.names.len() as u32, Arc::from(name));
        self.ids.entry(Arc::clone(&name)).or_insert(id);
        self.names.push(name);
        id
    }

    pub fn name(&self, id: u32) -> &str {
        &self.names[id as usize]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        self.names.iter().map(|name| &**name)
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }
}
