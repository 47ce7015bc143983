//! A crowd's names, states and variables. These exports work from inside a game's function too.

use stateyard::{Scalar, StateHandle, Text, VariableHandle};
use wasm_bindgen::prelude::*;

use super::crowd::{RawCrowd, scalar};
use super::values::{Thrown, to_js};

#[wasm_bindgen]
impl RawCrowd {
    pub fn event_id(&self, name: &str) -> u32 {
        self.view(|crowd| crowd.program().event(name).index())
    }

    /// Eight times its id plus its type, or -1 for a field that the machine never reads.
    pub fn describe_field(&self, event: &str, name: &str) -> i32 {
        let field = self.view(|crowd| stateyard::internals::describe_field(crowd.program(), event, name));
        field.map_or(-1, |(id, kind)| 8 * id.cast_signed() + kind as i32)
    }

    pub fn state_id(&self, name: &str) -> Result<u32, Thrown> {
        Ok(self.view(|crowd| crowd.program().state(name))?.index())
    }

    /// Of a variable or a param: its id, 1 or 0 for whether it is a param, and its type.
    pub fn describe_value(&self, name: &str) -> Result<Vec<u32>, Thrown> {
        self.view(|crowd| {
            let (program, variable) = (crowd.program(), crowd.program().variable(name)?);
            Ok(vec![variable.index(), variable.is_param(program)?.into(), variable.declared(program)?.kind() as u32])
        })
    }

    /// Without the root, so a state's id is its index plus one.
    pub fn state_names(&self) -> Result<JsValue, Thrown> {
        Ok(self.view(|crowd| to_js(&crowd.program().state_names().skip(1).collect::<Vec<_>>())))
    }

    pub fn time(&self) -> f64 {
        self.view(|crowd| crowd.time())
    }

    pub fn population(&self) -> usize {
        self.view(|crowd| crowd.population())
    }

    pub fn capacity(&self) -> usize {
        self.view(|crowd| crowd.capacity())
    }

    /// The id that `add` will hand out after that many others.
    pub fn next_id(&self, skipped: usize) -> u32 {
        self.view(|crowd| crowd.next_ids().nth(skipped).unwrap_or(0))
    }

    /// 0 if there is no such agent.
    pub fn first_leaf(&self, agent: u32) -> u32 {
        self.view(
            #[inline(always)]
            |crowd| if crowd.has(agent) { crowd.active(agent).map_or(0, |set| set.first_leaf) } else { 0 },
        )
    }

    pub fn leaves(&self, agent: u32) -> Result<Vec<u32>, Thrown> {
        self.view(|crowd| Ok(crowd.leaves(agent)?.collect()))
    }

    pub fn is(&self, agent: u32, state: u32) -> bool {
        self.view(|crowd| crowd.active(agent).is_ok_and(|set| set.contains(state)))
    }

    pub fn is_done(&self, agent: u32) -> bool {
        self.view(|crowd| crowd.active(agent).is_ok_and(|set| set.ended))
    }

    /// Its first cell.
    pub fn get(&self, agent: u32, variable: u32) -> f64 {
        self.view(
            #[inline(always)]
            |crowd| {
                let variable = VariableHandle::from_index(crowd.program(), variable);
                variable.and_then(|variable| crowd.first_cell(agent, variable)).unwrap_or(f64::NAN)
            },
        )
    }

    /// Of a place.
    pub fn get_y(&self, agent: u32, variable: u32) -> f64 {
        let value = self.view(|crowd| crowd.get(agent, VariableHandle::from_index(crowd.program(), variable)?));
        if let Ok(Scalar::Place([_, y])) = value { y } else { f64::NAN }
    }

    pub fn set(&self, agent: u32, variable: u32, kind: usize, x: f64, y: f64) -> u32 {
        let result = self.view_mut(
            #[inline(always)]
            |mut crowd| crowd.set(agent, VariableHandle::from_index(crowd.program(), variable)?, scalar(kind, x, y)),
        );
        result.map_or_else(|error| self.fail(error), |()| 0)
    }

    /// Returns its cell.
    pub fn add_text(&self, text: &str) -> f64 {
        self.view_mut(|mut crowd| crowd.add_text(text).as_f64())
    }

    pub fn text(&self, cell: f64) -> Result<JsValue, Thrown> {
        Ok(self.view(|crowd| crowd.text(Text::from_f64(cell)).unwrap_or_default().into()))
    }

    pub fn text_sweeps(&self) -> u32 {
        self.view(|crowd| crowd.text_sweeps())
    }

    /// Where there now is, for each of that many cells, a 1 if it is of an agent that is named, or else a 0.
    pub fn mark_agents(&self, cells: usize) -> Result<*const f64, Thrown> {
        let start = self.make_numbers(cells)?;
        let marks = &mut *self.numbers.borrow_mut();
        marks.fill(0.0);
        let mut mark = |agent: u32| _ = marks.get_mut(agent as usize + 1).map(|mark| *mark = 1.0);
        self.view(|crowd| crowd.each_named_agent(&mut mark));
        Ok(start)
    }

    /// By state id; -1 for a history state.
    pub fn counts(&self) -> Vec<i32> {
        self.view(|crowd| {
            let program = crowd.program();
            let is_history =
                |id| StateHandle::from_index(program, id).and_then(|it| it.is_history(program)).unwrap_or(false);
            (0..).zip(crowd.counts()).map(|(id, count)| if is_history(id) { -1 } else { count as i32 }).collect()
        })
    }

    pub fn fire_counts(&self) -> Vec<f64> {
        self.view(|crowd| crowd.fire_counts()).into_iter().map(|count| count as f64).collect()
    }

    pub fn agents(&self, state: u32) -> Result<Vec<u32>, Thrown> {
        self.view(|crowd| Ok(crowd.agents(StateHandle::from_index(crowd.program(), state)?)?.collect()))
    }

    /// Where the face puts the values for `write`, and finds those from `read`.
    pub fn numbers(&self) -> Result<*const f64, Thrown> {
        self.make_numbers(self.capacity())
    }

    fn make_numbers(&self, length: usize) -> Result<*const f64, Thrown> {
        let numbers = &mut *self.numbers.borrow_mut();
        numbers.try_reserve_exact(length.saturating_sub(numbers.len()))?;
        numbers.resize(length, 0.0);
        Ok(numbers.as_ptr())
    }

    pub fn read(&self, variable: u32) -> Result<(), Thrown> {
        let numbers = &mut *self.numbers.borrow_mut();
        Ok(self.view(|crowd| crowd.read(VariableHandle::from_index(crowd.program(), variable)?, numbers))?)
    }

    pub fn write(&self, variable: u32) -> Result<(), Thrown> {
        let numbers = &*self.numbers.borrow();
        Ok(self.view_mut(|mut crowd| crowd.write(VariableHandle::from_index(crowd.program(), variable)?, numbers))?)
    }

    /// Where each id's index into `state_names` now is, in 32 bits; -1 for a removed one.
    pub fn states(&self) -> Result<*const f64, Thrown> {
        let start = self.numbers()?;
        let numbers = &mut *self.numbers.borrow_mut();
        let indexes: &mut [i32] = bytemuck::cast_slice_mut(numbers);
        self.view(|crowd| {
            for (index, set) in indexes.iter_mut().zip(crowd.active_sets()) {
                *index = set.map_or(0, |set| set.first_leaf) as i32 - 1;
            }
        });
        Ok(start)
    }
}
