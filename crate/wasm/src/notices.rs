//! A crowd's notices cross as records of four numbers, which JavaScript's `NoticeReader` reads in place.
//! It asks what a number stands for only the first time that it meets it.

use stateyard::internals::{Hook, describe_emit};
use stateyard::{Audience, EventHandle, Notice, StateHandle};
use wasm_bindgen::prelude::*;

use super::crowd::RawCrowd;
use super::values::{Thrown, to_js};

#[wasm_bindgen]
impl RawCrowd {
    /// Records nothing unless `is_heard`; then the notices of one `agent`, or of all. It drops the hooks.
    pub fn listen(&self, is_heard: bool, agent: Option<u32>, dropped: bool, detailed: Option<u32>) {
        let crowd = &mut self.engine.borrow_mut().crowd;
        crowd.hooks_mut().clear();
        let notices = crowd.notices_mut();
        notices.audience = if is_heard { agent.map_or(Audience::Everyone, Audience::Agent) } else { Audience::Nobody };
        (notices.hears_dropped, notices.detailed) = (dropped, detailed);
    }

    pub fn add_hook(&self, state: String, kind: usize) {
        self.engine.borrow_mut().crowd.hooks_mut().push((state, [Hook::Enter, Hook::Tick, Hook::Exit][kind]));
    }

    pub fn records_address(&self) -> usize {
        self.engine.borrow().crowd.notices().records().as_ptr() as usize
    }

    pub fn record_count(&self) -> usize {
        self.engine.borrow().crowd.notices().records().len()
    }

    /// Of the values in the fields of emits.
    pub fn fields_address(&self) -> usize {
        self.engine.borrow().crowd.notices().numbers().as_ptr() as usize
    }

    pub fn notice_details(&self) -> Result<JsValue, Thrown> {
        Ok(to_js(&self.engine.borrow().crowd.notices().details))
    }

    pub fn clear_notices(&self) {
        self.engine.borrow_mut().crowd.clear_notices();
    }

    pub fn state_name(&self, state: u32) -> Result<JsValue, Thrown> {
        self.view(|crowd| Ok(StateHandle::from_index(crowd.program(), state)?.name(crowd.program())?.into()))
    }

    pub fn event_name(&self, event: u32) -> Result<JsValue, Thrown> {
        self.view(|crowd| Ok(EventHandle::from_index(crowd.program(), event)?.name(crowd.program())?.into()))
    }

    /// The notice that this rule gives, with no event.
    pub fn blank_transition(&self, rule: u32) -> Result<JsValue, Thrown> {
        Ok(to_js(&Notice::transition(self.engine.borrow().crowd.program(), rule)))
    }

    /// The name that this `emit` gives, and each field's name and type.
    pub fn describe_emit(&self, effect: u32) -> Result<JsValue, Thrown> {
        Ok(to_js(&describe_emit(self.engine.borrow().crowd.program(), effect)))
    }
}
