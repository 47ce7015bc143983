//! A crowd's notices cross as records of four numbers, which JavaScript's `NoticeReader` reads in place.
//! It asks what a number stands for only the first time that it meets it.

use stateyard::{Audience, EventHandle, Notice, StateHandle};
use wasm_bindgen::prelude::*;

use super::crowd::RawCrowd;
use super::values::{Thrown, to_js};

#[wasm_bindgen]
impl RawCrowd {
    /// Records nothing unless `is_heard`; then the notices of one `agent`, or of all.
    pub fn listen(
        &mut self,
        is_heard: bool,
        agent: Option<u32>,
        dropped: bool,
        detailed: Option<u32>,
        ticking: Vec<u32>,
    ) {
        let notices = self.crowd.notices_mut();
        notices.audience = if is_heard { agent.map_or(Audience::Everyone, Audience::Agent) } else { Audience::Nobody };
        (notices.hears_dropped, notices.detailed, notices.ticking) = (dropped, detailed, ticking);
    }

    pub fn records_address(&self) -> usize {
        self.crowd.notices().records().as_ptr() as usize
    }

    pub fn record_count(&self) -> usize {
        self.crowd.notices().records().len()
    }

    /// Of the values in the fields of emits.
    pub fn fields_address(&self) -> usize {
        self.crowd.notices().numbers().as_ptr() as usize
    }

    pub fn notice_details(&self) -> Result<JsValue, Thrown> {
        Ok(to_js(&self.crowd.notices().details))
    }

    pub fn clear_notices(&mut self) {
        self.crowd.clear_notices();
    }

    pub fn state_name(&self, state: u32) -> Result<String, Thrown> {
        Ok(StateHandle::from_index(self.program(), state)?.name(self.program())?.to_owned())
    }

    pub fn event_name(&self, event: u32) -> Result<String, Thrown> {
        Ok(EventHandle::from_index(self.program(), event)?.name(self.program())?.to_owned())
    }

    /// The notice that this rule gives, with no event.
    pub fn blank_transition(&self, rule: u32) -> Result<JsValue, Thrown> {
        Ok(to_js(&Notice::transition(self.program(), rule)))
    }

    /// The notice that this `emit` gives, with 0 or false in each field.
    pub fn blank_emit(&self, effect: u32) -> Result<JsValue, Thrown> {
        Ok(to_js(&Notice::emit(self.program(), effect)))
    }
}
