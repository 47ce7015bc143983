//! The calls that run a table, by handles, with a game to answer its functions.

use std::sync::Arc;

use super::explain::RowExplanation;
use super::hosted::Hosted;
use super::snapshot::{Renames, Saved, Snapshot, unseal};
use super::storage::AgentId;
use crate::compile::{EventHandle, FieldHandle, Program, VariableHandle};
use crate::definition::Scalar;
use crate::diagnostic::Error;
use crate::diagnostic::catalogue::engine as say;

/// A crowd together with its [`Game`](crate::Game), from [`Crowd::in_game`](crate::Crowd::in_game). Each method is as
/// the crowd's of the same name.
///
/// `add`, `update` and `resume` fail, and change nothing, if the game lacks a function. The error lists all of those.
pub struct InGame<'a>(pub(super) Hosted<'a>);

#[expect(missing_docs, reason = "`Crowd` documents them")]
impl InGame<'_> {
    #[inline(always)]
    fn program(&self) -> &Program {
        &self.0.runtime.program
    }

    pub fn add(&mut self, count: usize, vars: &[(VariableHandle, Scalar)]) -> Result<(), Error> {
        let mut own = Vec::new();
        for &(variable, value) in vars {
            own.push((variable.id(self.program())?, value));
        }
        self.0.add(count, &own)
    }

    #[inline(always)]
    pub fn tick(&mut self, dt: f64) -> Result<(), Error> {
        self.0.tick(dt)
    }

    #[inline(always)]
    pub fn send(&mut self, agent: AgentId, event: EventHandle, fields: &[(FieldHandle, f64)]) -> Result<bool, Error> {
        if !fields.is_empty() {
            return self.send_with_fields(agent, event, fields);
        }
        let event = event.id(self.program())?;
        self.0.send(agent, event, &[])
    }

    #[inline(never)]
    fn send_with_fields(
        &mut self,
        agent: AgentId,
        event: EventHandle,
        fields: &[(FieldHandle, f64)],
    ) -> Result<bool, Error> {
        let (event, payload) = (event.id(self.program())?, self.program().payload_of(fields)?);
        self.0.send_in_full(agent, event, &payload)
    }

    pub fn broadcast(&mut self, event: EventHandle, fields: &[(FieldHandle, f64)]) -> Result<(), Error> {
        let (event, payload) = (event.id(self.program())?, self.program().payload_of(fields)?);
        self.0.broadcast(event, &payload)
    }

    pub fn explain(
        &mut self,
        agent: AgentId,
        event: Option<EventHandle>,
        fields: &[(FieldHandle, f64)],
    ) -> Result<Vec<RowExplanation>, Error> {
        let event = event.map(|event| event.id(self.program())).transpose()?;
        let payload = self.program().payload_of(fields)?;
        self.0.explain(agent, event, &payload)
    }

    pub fn update(&mut self, program: impl Into<Arc<Program>>, renames: &Renames) -> Result<(), Error> {
        self.0.update(program.into(), renames, &[])
    }

    pub fn resume(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        self.resume_as("crowd", snapshot)
    }

    pub fn resume_as(&mut self, kind: &str, snapshot: &Snapshot) -> Result<(), Error> {
        let saved: Saved = unseal(Snapshot::FORMAT, &snapshot.open(kind)?)?;
        if kind == "machine" && !saved.is_lone() {
            return Err(say::damaged_snapshot().into());
        }
        saved.check_origin(self.program())?;
        self.0.restore(&saved)
    }
}
