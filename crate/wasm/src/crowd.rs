//! A crowd for JavaScript. Hot calls take numbers only: the face looks each name up once and keeps the answer.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use stateyard::{
    Crowd, Error, EventHandle, FieldHandle, InGame, Renames, Scalar, Snapshot, Type, Variable, VariableHandle, View,
    ViewMut,
};
use wasm_bindgen::prelude::*;

use super::game::{Answers, ScriptedGame, Waiting};
use super::program::RawProgram;
use super::values::{Thrown, argument, document, to_js};

/// Every export takes `&self`, because a game's function may use its machine while the engine waits for the answer.
#[wasm_bindgen]
pub struct RawCrowd {
    /// JavaScript makes no call that borrows this from inside a function. Those go through `view` and `view_mut`.
    pub(crate) engine: RefCell<Engine>,
    waiting: Waiting,
    /// Arrays by id pass through here.
    pub(crate) numbers: RefCell<Vec<f64>>,
    failure: Cell<Option<Error>>,
}

pub struct Engine {
    pub crowd: Crowd,
    /// The fields of the next event.
    payload: Vec<(FieldHandle, f64)>,
    /// Some of the next agent's variables.
    vars: Vec<(VariableHandle, Scalar)>,
    answers: Answers,
}

/// Bits of what the hot calls return. A `Result` would cost them more than their work.
const TAKEN: u32 = 1;
const NOTICES: u32 = 2;
const FAILED: u32 = 4;

/// `kind` is a type's number.
#[inline(never)]
pub fn scalar(kind: usize, x: f64, y: f64) -> Scalar {
    Scalar::from_cells([Type::Number, Type::Boolean, Type::Agent, Type::Place, Type::Text][kind], [x, y])
}

impl RawCrowd {
    #[inline(always)]
    pub(crate) fn view<T>(&self, read: impl FnOnce(View) -> T) -> T {
        self.waiting.with(
            #[inline(always)]
            |call| {
                let engine;
                read(match &call {
                    Some(call) => call.crowd(),
                    None => {
                        engine = self.engine.borrow();
                        engine.crowd.view()
                    }
                })
            },
        )
    }

    #[inline(always)]
    pub(crate) fn view_mut<T>(&self, change: impl FnOnce(ViewMut) -> T) -> T {
        self.waiting.with(
            #[inline(always)]
            |call| {
                let mut engine;
                change(match call {
                    Some(call) => call.crowd_mut(),
                    None => {
                        engine = self.engine.borrow_mut();
                        engine.crowd.view_mut()
                    }
                })
            },
        )
    }

    /// Makes a call that runs the table, and returns its status.
    #[inline(always)]
    fn run(
        &self,
        engine: &mut Engine,
        call: impl FnOnce(InGame, &mut Vec<(FieldHandle, f64)>) -> Result<bool, Error>,
    ) -> u32 {
        let Engine { crowd, payload, answers, .. } = engine;
        let result = call(crowd.in_game(&mut ScriptedGame { waiting: &self.waiting, answers }), payload);
        let notices = if crowd.notices().is_empty() { 0 } else { NOTICES };
        match result {
            Ok(taken) => notices | if taken { TAKEN } else { 0 },
            Err(error) => notices | self.fail(error),
        }
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn fail(&self, error: Error) -> u32 {
        self.failure.set(Some(error));
        FAILED
    }

    /// All of a new agent's variables.
    fn start_values(&self, vars: JsValue, may_set_params: bool) -> Result<Vec<(VariableHandle, Scalar)>, Error> {
        let mut own = std::mem::take(&mut self.engine.borrow_mut().vars);
        let vars = argument(vars, "vars", Variable::read_all)?.unwrap_or_default();
        let crowd = &mut self.engine.borrow_mut().crowd;
        for var in vars {
            let variable = crowd.program().variable(&var.name)?;
            if may_set_params && variable.is_param(crowd.program())? {
                crowd.set(0, variable, var.value)?;
            } else {
                own.push((variable, var.value));
            }
        }
        Ok(own)
    }
}

#[wasm_bindgen]
impl RawCrowd {
    #[wasm_bindgen(constructor)]
    pub fn new(program: &RawProgram, seed: f64) -> RawCrowd {
        // Whole seeds mean the same here as in Rust.
        let seed = if seed as i64 as f64 == seed { seed as i64 as u64 } else { seed.to_bits() };
        let crowd = Crowd::new(Arc::clone(&program.0), seed);
        let engine = RefCell::new(Engine { crowd, payload: Vec::new(), vars: Vec::new(), answers: Answers::default() });
        RawCrowd { engine, waiting: Waiting::default(), numbers: RefCell::default(), failure: Cell::new(None) }
    }

    pub fn take_failure(&self) -> Result<JsValue, Thrown> {
        Ok(self.failure.take().map_or(JsValue::NULL, |error| Thrown::from(error).into()))
    }

    /// The cell of the agent's `self`, or 0 for its id.
    pub fn set_own(&self, agent: usize, cell: u32) {
        let selves = &mut self.engine.borrow_mut().answers.selves;
        selves.resize(selves.len().max(agent + 1), 0);
        selves[agent] = cell;
    }

    pub fn set_asks_alive(&self, asks_alive: bool) {
        self.engine.borrow_mut().answers.asks_alive = asks_alive;
    }

    /// For the next `add`.
    pub fn push_var(&self, variable: u32, kind: usize, x: f64, y: f64) {
        let Engine { crowd, vars, .. } = &mut *self.engine.borrow_mut();
        if let Ok(variable) = VariableHandle::from_index(crowd.program(), variable) {
            vars.push((variable, scalar(kind, x, y)));
        }
    }

    pub fn add(&self, count: f64, vars: JsValue, may_set_params: bool) -> u32 {
        let vars = self.start_values(vars, may_set_params);
        self.run(&mut self.engine.borrow_mut(), |mut crowd, _| crowd.add(count as usize, &vars?).map(|()| false))
    }

    pub fn tick(&self, dt: f64) -> u32 {
        self.run(&mut self.engine.borrow_mut(), |mut crowd, _| crowd.tick(dt).map(|()| false))
    }

    /// For the next event. `field` is from `describe_field`.
    pub fn push_field(&self, field: u32, value: f64) {
        let Engine { crowd, payload, .. } = &mut *self.engine.borrow_mut();
        if let Ok(field) = FieldHandle::from_index(crowd.program(), field) {
            payload.push((field, value));
        }
    }

    pub fn drop_fields(&self) {
        self.engine.borrow_mut().payload.clear();
    }

    pub fn send(&self, agent: u32, event: u32) -> u32 {
        let engine = &mut *self.engine.borrow_mut();
        let event = EventHandle::from_index(engine.crowd.program(), event);
        self.run(engine, |mut crowd, payload| {
            let result = event.and_then(|event| crowd.send(agent, event, payload));
            payload.clear();
            result
        })
    }

    pub fn broadcast(&self, event: u32) -> u32 {
        let engine = &mut *self.engine.borrow_mut();
        let event = EventHandle::from_index(engine.crowd.program(), event);
        self.run(engine, |mut crowd, payload| {
            let payload = std::mem::take(payload);
            crowd.broadcast(event?, &payload).map(|()| false)
        })
    }

    /// `TAKEN` says whether the program is now running, which it may be though the call failed.
    pub fn update(&self, program: &RawProgram, renames: JsValue) -> u32 {
        let renames = argument(renames, "renames", Renames::read).map(Option::unwrap_or_default);
        let engine = &mut *self.engine.borrow_mut();
        let status = self.run(engine, |mut crowd, _| crowd.update(Arc::clone(&program.0), &renames?).map(|()| false));
        status | if Arc::ptr_eq(engine.crowd.program(), &program.0) { TAKEN } else { 0 }
    }

    pub fn continue_call(&self) {
        self.engine.borrow_mut().crowd.continue_call();
    }

    pub fn remove(&self, agent: u32) -> Result<(), Thrown> {
        Ok(self.engine.borrow_mut().crowd.remove(agent)?)
    }

    /// Only its `data`.
    pub fn snapshot(&self, kind: &str) -> Result<String, Thrown> {
        Ok(self.engine.borrow().crowd.snapshot_as(kind)?.data)
    }

    /// `data` comes apart from the `rest` of the snapshot, because it may be far past the limit on documents.
    pub fn resume(&self, rest: JsValue, data: String, kind: &str) -> u32 {
        let snapshot = document(rest).and_then(|rest| Snapshot::from_value(&rest, Snapshot::FORMAT));
        self.run(&mut self.engine.borrow_mut(), |mut crowd, _| {
            crowd.resume_as(kind, &Snapshot { data, ..snapshot? }).map(|()| false)
        })
    }

    pub fn explain(&self, agent: u32, event: Option<u32>) -> Result<JsValue, Thrown> {
        let Engine { crowd, payload, answers, .. } = &mut *self.engine.borrow_mut();
        let (payload, game) = (std::mem::take(payload), &mut ScriptedGame { waiting: &self.waiting, answers });
        let event = event.map(|event| EventHandle::from_index(crowd.program(), event)).transpose()?;
        Ok(to_js(&crowd.in_game(game).explain(agent, event, &payload)?))
    }
}
