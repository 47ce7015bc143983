use std::sync::Arc;

use super::crowd::Crowd;
use super::explain::RowExplanation;
use super::report::{Audience, Notice};
use super::snapshot::{Renames, Snapshot};
use super::storage::AgentId;
use crate::compile::Program;
use crate::definition::{Scalar, Text};
use crate::diagnostic::Error;

const THE_AGENT: AgentId = 0;

/// One agent, addressed by names. It is a [`Crowd`] of one, and its errors are the same.
#[derive(Clone, Debug)]
pub struct Machine {
    crowd: Crowd,
}

impl Machine {
    /// Enters the initial states. The same seed gives the same random numbers.
    pub fn new(program: impl Into<Arc<Program>>, seed: u64) -> Result<Machine, Error> {
        Machine::start(Crowd::new(program, seed))
    }

    /// As [`new`](Self::new), and keeps notices from start-up on until [`take_notices`](Self::take_notices).
    pub fn with_notices(program: impl Into<Arc<Program>>, seed: u64) -> Result<Machine, Error> {
        let mut crowd = Crowd::new(program, seed);
        crowd.notices_mut().audience = Audience::Everyone;
        Machine::start(crowd)
    }

    fn start(mut crowd: Crowd) -> Result<Machine, Error> {
        crowd.add(1, &[])?;
        Ok(Machine { crowd })
    }

    /// The table that it runs.
    pub fn program(&self) -> &Arc<Program> {
        self.crowd.program()
    }

    /// Sends an event with these fields, and returns whether a row took it.
    pub fn send(&mut self, event: &str, fields: &[(&str, f64)]) -> Result<bool, Error> {
        let (event, fields) = (self.program().event(event), self.program().payload(fields)?);
        self.crowd.send(THE_AGENT, event, &fields)
    }

    /// [`send`](Self::send) with fields of any type.
    pub fn send_values(&mut self, event: &str, fields: &[(&str, Scalar)]) -> Result<bool, Error> {
        let (event, fields) = (self.program().event(event), self.program().fields(event, fields)?);
        self.crowd.send(THE_AGENT, event, &fields)
    }

    /// See [`Crowd::add_text`].
    pub fn add_text(&mut self, text: &str) -> Text {
        self.crowd.add_text(text)
    }

    /// See [`Crowd::text`].
    pub fn text(&self, text: Text) -> Option<&str> {
        self.crowd.text(text)
    }

    /// Advances the clock by `dt` seconds.
    pub fn tick(&mut self, dt: f64) -> Result<(), Error> {
        self.crowd.tick(dt)
    }

    /// The first active leaf.
    pub fn state(&self) -> &str {
        self.crowd.state(THE_AGENT).unwrap_or_default()
    }

    /// The active states that have no children: one for each region.
    pub fn leaves(&self) -> Vec<&str> {
        self.crowd.leaves(THE_AGENT).into_iter().flatten().map(|leaf| self.program().chart.name(leaf)).collect()
    }

    /// Whether the state is active, at any depth.
    pub fn is(&self, state: &str) -> Result<bool, Error> {
        self.crowd.is(THE_AGENT, self.program().state(state)?)
    }

    /// Whether it has reached a top-level final state.
    pub fn is_done(&self) -> bool {
        self.crowd.active(THE_AGENT).is_ok_and(|set| set.ended)
    }

    /// A variable or a param.
    pub fn get(&self, name: &str) -> Result<Scalar, Error> {
        self.crowd.get(THE_AGENT, self.program().variable(name)?)
    }

    /// Changes a variable or a param. No row is looked at until the next tick or event.
    pub fn set(&mut self, name: &str, value: impl Into<Scalar>) -> Result<(), Error> {
        self.crowd.set(THE_AGENT, self.program().variable(name)?, value.into())
    }

    /// Hands over what has happened since this was last called, in order.
    pub fn take_notices(&mut self, listener: impl FnMut(Notice)) {
        self.crowd.each_notice().map(|(_, notice)| notice).for_each(listener);
        self.crowd.clear_notices();
    }

    /// See [`Crowd::explain`].
    pub fn explain(&mut self, event: Option<&str>) -> Result<Vec<RowExplanation>, Error> {
        let event = event.map(|name| self.program().event(name));
        self.crowd.explain(THE_AGENT, event, &[])
    }

    /// Swaps the table while running. Notices not yet taken are dropped.
    pub fn update(&mut self, program: impl Into<Arc<Program>>) -> Result<(), Error> {
        self.crowd.update(program, &Renames::default())
    }

    /// Plain data to [`resume`](Self::resume) from.
    pub fn snapshot(&self) -> Result<Snapshot, Error> {
        self.crowd.snapshot_as("machine")
    }

    /// Goes on from a snapshot, by the rules of `update` if the definition has changed since.
    pub fn resume(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        self.crowd.resume_as("machine", snapshot)
    }
}
