//! A crowd for JavaScript. Hot calls take numbers only: the face looks each name up once and keeps the answer.

use std::sync::Arc;

use stateyard::{
    Crowd, Error, EventHandle, FieldHandle, Program, Renames, Scalar, Snapshot, StateHandle, Variable, VariableHandle,
};
use wasm_bindgen::prelude::*;

use super::values::{Thrown, argument, document, to_js};

#[wasm_bindgen]
pub struct RawCrowd {
    pub(crate) crowd: Crowd,
    /// The fields of the next event.
    payload: Vec<(FieldHandle, f64)>,
    /// Arrays by id pass through here.
    numbers: Vec<f64>,
    failure: Option<Error>,
}

/// Bits of what the hot calls return. A `Result` would cost them more than their work.
const TAKEN: u32 = 1;
const NOTICES: u32 = 2;
const FAILED: u32 = 4;

#[wasm_bindgen]
pub struct RawProgram(Arc<Program>);

#[wasm_bindgen]
impl RawProgram {
    #[wasm_bindgen(constructor)]
    pub fn new(definition: JsValue) -> Result<RawProgram, Thrown> {
        Ok(RawProgram(Arc::new(Program::from_value(&document(definition)?)?)))
    }
}

impl RawCrowd {
    #[inline(always)]
    fn status(&mut self, result: Result<bool, Error>) -> u32 {
        let notices = if self.crowd.notices().is_empty() { 0 } else { NOTICES };
        match result {
            Ok(taken) => notices | if taken { TAKEN } else { 0 },
            Err(error) => notices | self.fail(error),
        }
    }

    #[cold]
    #[inline(never)]
    fn fail(&mut self, error: Error) -> u32 {
        self.failure = Some(error);
        FAILED
    }

    fn start(&mut self, count: f64, vars: JsValue, may_set_params: bool) -> Result<(), Error> {
        let mut own = Vec::new();
        for var in argument(vars, "vars", Variable::read_all)?.unwrap_or_default() {
            let variable = self.program().variable(&var.name)?;
            if may_set_params && variable.is_param(self.program())? {
                self.crowd.set(0, variable, var.value)?;
            } else {
                own.push((variable, var.value));
            }
        }
        self.crowd.add(count as usize, &own)
    }

    pub(crate) fn program(&self) -> &Program {
        self.crowd.program()
    }

    fn event(&self, index: u32) -> Result<EventHandle, Error> {
        EventHandle::from_index(self.program(), index)
    }

    fn variable(&self, index: u32) -> Result<VariableHandle, Error> {
        VariableHandle::from_index(self.program(), index)
    }
}

#[wasm_bindgen]
impl RawCrowd {
    #[wasm_bindgen(constructor)]
    pub fn new(program: &RawProgram, seed: f64) -> RawCrowd {
        // Whole seeds mean the same here as in Rust.
        let seed = if seed as i64 as f64 == seed { seed as i64 as u64 } else { seed.to_bits() };
        let crowd = Crowd::new(Arc::clone(&program.0), seed);
        RawCrowd { crowd, payload: Vec::new(), numbers: Vec::new(), failure: None }
    }

    pub fn take_failure(&mut self) -> Result<JsValue, Thrown> {
        Ok(self.failure.take().map_or(JsValue::NULL, |error| Thrown::from(error).into()))
    }

    pub fn add(&mut self, count: f64, vars: JsValue, may_set_params: bool) -> u32 {
        let result = self.start(count, vars, may_set_params);
        self.status(result.map(|()| false))
    }

    pub fn tick(&mut self, dt: f64) -> u32 {
        let result = self.crowd.tick(dt);
        self.status(result.map(|()| false))
    }

    /// `field` is from `field_id`.
    pub fn push_field(&mut self, field: u32, value: f64) {
        if let Ok(field) = FieldHandle::from_index(self.program(), field) {
            self.payload.push((field, value));
        }
    }

    pub fn send(&mut self, agent: u32, event: u32) -> u32 {
        let result = self.event(event).and_then(|event| self.crowd.send(agent, event, &self.payload));
        self.payload.clear();
        self.status(result)
    }

    pub fn broadcast(&mut self, event: u32) -> u32 {
        let result = self.event(event).and_then(|event| self.crowd.broadcast(event, &self.payload));
        self.payload.clear();
        self.status(result.map(|()| false))
    }

    /// `TAKEN` says whether the program is now running, which it may be though the call failed.
    pub fn update(&mut self, program: &RawProgram, renames: JsValue) -> u32 {
        let renames = argument(renames, "renames", Renames::read).map(Option::unwrap_or_default);
        let result = renames.and_then(|renames| self.crowd.update(Arc::clone(&program.0), &renames));
        self.status(result.map(|()| false)) | if Arc::ptr_eq(self.crowd.program(), &program.0) { TAKEN } else { 0 }
    }

    pub fn continue_call(&mut self) {
        self.crowd.continue_call();
    }

    pub fn remove(&mut self, agent: u32) -> Result<(), Thrown> {
        Ok(self.crowd.remove(agent)?)
    }

    /// Only its `data`.
    pub fn snapshot(&self, kind: &str) -> Result<String, Thrown> {
        Ok(self.crowd.snapshot_as(kind)?.data)
    }

    /// `data` comes apart from the `rest` of the snapshot, because it may be far past the limit on documents.
    pub fn resume(&mut self, rest: JsValue, data: String, kind: &str) -> u32 {
        let snapshot = document(rest).and_then(|rest| Snapshot::from_value(&rest, Snapshot::FORMAT));
        let result = snapshot.and_then(|snapshot| self.crowd.resume_as(kind, &Snapshot { data, ..snapshot }));
        self.status(result.map(|()| false))
    }

    pub fn explain(&mut self, agent: u32, event: Option<u32>) -> Result<JsValue, Thrown> {
        let payload = std::mem::take(&mut self.payload);
        let event = event.map(|event| self.event(event)).transpose()?;
        Ok(to_js(&self.crowd.explain(agent, event, &payload)?))
    }

    pub fn event_id(&self, name: &str) -> u32 {
        self.program().event(name).index()
    }

    /// -1 for a field that the machine never reads.
    pub fn field_id(&self, name: &str) -> i32 {
        self.program().field(name).map_or(-1, |field| field.index().cast_signed())
    }

    pub fn state_id(&self, name: &str) -> Result<u32, Thrown> {
        Ok(self.program().state(name)?.index())
    }

    /// Of a variable or a param: its id, then 1 or 0 for whether it is a param and for whether it is a boolean.
    pub fn describe_value(&self, name: &str) -> Result<Vec<u32>, Thrown> {
        let (program, variable) = (self.program(), self.program().variable(name)?);
        Ok(vec![variable.index(), variable.is_param(program)?.into(), variable.declared(program)?.is_boolean().into()])
    }

    /// Without the root, so a state's id is its index plus one.
    pub fn state_names(&self) -> Result<JsValue, Thrown> {
        Ok(to_js(&self.program().state_names().skip(1).collect::<Vec<_>>()))
    }

    pub fn time(&self) -> f64 {
        self.crowd.time()
    }

    pub fn population(&self) -> usize {
        self.crowd.population()
    }

    pub fn capacity(&self) -> usize {
        self.crowd.capacity()
    }

    pub fn next_id(&self) -> u32 {
        self.crowd.next_ids().next().unwrap_or(0)
    }

    /// 0 if there is no such agent.
    pub fn first_leaf(&self, agent: u32) -> u32 {
        if self.crowd.has(agent) { self.crowd.active(agent).map_or(0, |set| set.first_leaf) } else { 0 }
    }

    pub fn leaves(&self, agent: u32) -> Result<Vec<u32>, Thrown> {
        Ok(self.crowd.leaves(agent)?.collect())
    }

    pub fn is(&self, agent: u32, state: u32) -> bool {
        self.crowd.active(agent).is_ok_and(|set| set.contains(state))
    }

    pub fn is_done(&self, agent: u32) -> bool {
        self.crowd.active(agent).is_ok_and(|set| set.ended)
    }

    pub fn get(&self, agent: u32, variable: u32) -> f64 {
        self.variable(variable).and_then(|variable| self.crowd.get(agent, variable)).map_or(f64::NAN, Scalar::as_f64)
    }

    pub fn set(&mut self, agent: u32, variable: u32, value: f64, is_boolean: bool) -> u32 {
        let value = if is_boolean { Scalar::Boolean(value != 0.0) } else { Scalar::Number(value) };
        let result = self.variable(variable).and_then(|variable| self.crowd.set(agent, variable, value));
        result.map_or_else(|error| self.fail(error), |()| 0)
    }

    /// By state id; -1 for a history state.
    pub fn counts(&self) -> Vec<i32> {
        let program = self.program();
        let is_history =
            |id| StateHandle::from_index(program, id).and_then(|it| it.is_history(program)).unwrap_or(false);
        (0..).zip(self.crowd.counts()).map(|(id, count)| if is_history(id) { -1 } else { count as i32 }).collect()
    }

    pub fn fire_counts(&self) -> Vec<f64> {
        self.crowd.fire_counts().into_iter().map(|count| count as f64).collect()
    }

    pub fn agents(&self, state: u32) -> Result<Vec<u32>, Thrown> {
        Ok(self.crowd.agents(StateHandle::from_index(self.program(), state)?)?.collect())
    }

    /// Where the face puts the values for `write`, and finds those from `read`.
    pub fn numbers(&mut self) -> Result<*const f64, Thrown> {
        self.numbers.try_reserve_exact(self.crowd.capacity().saturating_sub(self.numbers.len()))?;
        self.numbers.resize(self.crowd.capacity(), 0.0);
        Ok(self.numbers.as_ptr())
    }

    pub fn read(&mut self, variable: u32) -> Result<(), Thrown> {
        Ok(self.crowd.read(self.variable(variable)?, &mut self.numbers)?)
    }

    pub fn write(&mut self, variable: u32) -> Result<(), Thrown> {
        Ok(self.crowd.write(self.variable(variable)?, &self.numbers)?)
    }

    /// Where each id's index into `state_names` now is, in 32 bits; -1 for a removed one.
    pub fn states(&mut self) -> Result<*const f64, Thrown> {
        let start = self.numbers()?;
        let indexes: &mut [i32] = bytemuck::cast_slice_mut(&mut self.numbers);
        for (index, set) in indexes.iter_mut().zip(self.crowd.active_sets()) {
            *index = set.map_or(0, |set| set.first_leaf) as i32 - 1;
        }
        Ok(start)
    }
}
