//! Notices, breakpoints and the followed agent.

use js_sys::Array;
use stateyard::internals::nfc;
use stateyard::world::Breakpoint;
use wasm_bindgen::prelude::*;

use super::raw::RawWorld;
use crate::values::{Thrown, to_js};

#[wasm_bindgen]
impl RawWorld {
    pub fn listen(&mut self, everyone: bool, followed: bool, dropped: bool, details: bool) {
        let watch = self.world.watch_mut();
        (watch.hears_everyone, watch.hears_followed) = (everyone, followed);
        (watch.hears_dropped, watch.hears_details) = (dropped, details);
    }

    pub fn calls(&self) -> u32 {
        self.world.watch().calls
    }

    /// Four items for each: the notice, its agent, its group's index and its detail or null.
    pub fn notices(&self) -> Result<Option<Array>, Thrown> {
        let Some(list) = self.world.watch().has_notices().then(Array::new) else { return Ok(None) };
        self.world.notices(&mut |heard| {
            let detail = heard.detail.map_or(JsValue::NULL, to_js);
            for item in [to_js(&heard.notice), heard.agent.into(), heard.group.into(), detail] {
                list.push(&item);
            }
        });
        Ok(Some(list))
    }

    pub fn clear_breakpoints(&mut self) {
        self.world.watch_mut().breakpoints.clear();
    }

    pub fn add_breakpoint(&mut self, machine: &str, state: Option<String>, row: Option<u32>, agent: Option<u32>) {
        let state = state.as_deref().map(nfc);
        self.world.watch_mut().breakpoints.push(Breakpoint { machine: nfc(machine), state, row, agent });
    }

    /// The breakpoint's index and the agent.
    pub fn stop(&self) -> Option<Vec<u32>> {
        self.world.watch().stop.map(|stop| vec![stop.breakpoint as u32, stop.agent])
    }

    pub fn followed(&self) -> Option<u32> {
        self.world.followed()
    }

    pub fn follow(&mut self, agent: Option<u32>) -> Result<(), Thrown> {
        agent.map(|agent| self.world.address(agent)).transpose()?;
        self.world.watch_mut().followed = agent;
        Ok(())
    }
}
