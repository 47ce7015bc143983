use std::sync::Arc;

use super::{Crowd, Notice, Renames, RowExplanation, Saved, Snapshot, seal, unseal};
use crate::compile::Program;
use crate::definition::{Error, Scalar};

/// One agent, addressed by names: a crowd of one.
#[derive(Clone, Debug)]
pub struct Machine {
    crowd: Crowd,
}

impl Machine {
    /// Enters the initial states.
    pub fn new(program: impl Into<Arc<Program>>, seed: u64) -> Result<Machine, Error> {
        Machine::start(Crowd::new(program, seed))
    }

    /// As [`new`](Self::new), and keeps notices from start-up on until [`take_notices`](Self::take_notices).
    pub fn with_notices(program: impl Into<Arc<Program>>, seed: u64) -> Result<Machine, Error> {
        let mut crowd = Crowd::new(program, seed);
        crowd.notices_mut().audience = super::Audience::Everyone;
        Machine::start(crowd)
    }

    fn start(mut crowd: Crowd) -> Result<Machine, Error> {
        crowd.run().add(1, &[])?;
        Ok(Machine { crowd })
    }

    /// Returns whether a row took the event.
    pub fn send(&mut self, event: &str, payload: &[(&str, f64)]) -> Result<bool, Error> {
        let (event, payload) = (self.crowd.program.event(event), self.crowd.program.payload(payload)?);
        self.crowd.run().send(0, event, &payload)
    }

    pub fn tick(&mut self, dt: f64) -> Result<(), Error> {
        self.crowd.run().tick(dt)
    }

    /// The first active leaf.
    pub fn state(&self) -> &str {
        self.crowd.state(0).unwrap_or_default()
    }

    pub fn leaves(&self) -> Vec<&str> {
        self.crowd.leaves(0).into_iter().flatten().map(|leaf| self.crowd.program.chart.name(leaf)).collect()
    }

    /// Whether the state is active, at any depth.
    pub fn is(&self, state: &str) -> Result<bool, Error> {
        Ok(self.crowd.active(0)?.contains(self.crowd.program.state(state)?))
    }

    pub fn is_done(&self) -> bool {
        self.crowd.active(0).is_ok_and(|set| set.ended)
    }

    /// A variable or a param.
    pub fn get(&self, name: &str) -> Result<Scalar, Error> {
        self.crowd.get(0, self.crowd.program.variable(name)?)
    }

    pub fn set(&mut self, name: &str, value: impl Into<Scalar>) -> Result<(), Error> {
        self.crowd.set(0, self.crowd.program.variable(name)?, value.into())
    }

    /// Hands over what has happened since this was last called, in order.
    pub fn take_notices(&mut self, listener: impl FnMut(Notice)) {
        self.crowd.notices().iter(&self.crowd.program).map(|(_, notice)| notice).for_each(listener);
        self.crowd.notices_mut().clear();
    }

    /// See [`Hosted::explain`](super::Hosted::explain).
    pub fn explain(&mut self, event: Option<&str>) -> Result<Vec<RowExplanation>, Error> {
        let event = event.map(|name| self.crowd.program.event(name));
        self.crowd.run().explain(0, event, &[])
    }

    /// Swaps the table while running. Notices not yet taken are dropped.
    pub fn update(&mut self, program: impl Into<Arc<Program>>) -> Result<(), Error> {
        self.crowd.run().update(program, &Renames::default())
    }

    pub fn snapshot(&self) -> Result<Snapshot, Error> {
        self.crowd.snapshot("machine")
    }

    /// Goes on from a snapshot, by the rules of `update` if the definition has changed since.
    pub fn resume(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        self.crowd.resume(snapshot, "machine")
    }
}

impl Crowd {
    /// `kind` is `crowd`, or `machine` for a crowd that stands for one.
    pub fn snapshot(&self, kind: &str) -> Result<Snapshot, Error> {
        Snapshot::new(kind, &seal(Snapshot::FORMAT, &self.save()?)?)
    }

    /// Refuses a snapshot that is damaged, of another kind or of another machine.
    pub fn resume(&mut self, snapshot: &Snapshot, kind: &str) -> Result<(), Error> {
        let saved: Saved = unseal(Snapshot::FORMAT, &snapshot.open(kind)?)?;
        if kind == "machine" && (saved.agents.len(), saved.population()) != (1, 1) {
            return Err(super::envelope::damaged());
        }
        saved.check_origin(&self.program)?;
        self.run().restore(&saved)
    }
}
