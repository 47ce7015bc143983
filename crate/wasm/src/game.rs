//! The game's functions, which are in JavaScript. `crate/js/machines/game.ts` is the other half.

use std::cell::{Cell, OnceCell};
use std::ptr::NonNull;

use stateyard::{Call, Game, Role, Scalar};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Knows which crowd is running. One for each crowd, held here, would keep a forgotten crowd from being collected.
    pub type Switchboard;

    /// From the memory's number `first` on, there are two for the result and then the arguments. It never throws.
    #[wasm_bindgen(method)]
    fn answer(this: &Switchboard, site: i32, agent: i32, own: i32, first: i32);
}

thread_local! {
    static SWITCHBOARD: OnceCell<Switchboard> = const { OnceCell::new() };
}

#[wasm_bindgen]
pub fn set_switchboard(switchboard: Switchboard) {
    SWITCHBOARD.with(|cell| _ = cell.set(switchboard));
}

/// The call that a crowd is waiting for, if any. The crowd is borrowed meanwhile, so the game reaches it through this.
#[derive(Default)]
pub struct Waiting(Cell<Option<NonNull<Call<'static>>>>);

impl Waiting {
    /// Gives `None` if no call is under way.
    #[inline(always)]
    pub fn with<T>(&self, visit: impl FnOnce(Option<&mut Call>) -> T) -> T {
        let mut call = self.0.take();
        // SAFETY: The pointer is there only while `answer` has the call borrowed and does not use it. It is taken out
        // for the visit, so there is no second reference, and `visit` can't keep one, as it takes any lifetimes.
        let result = visit(call.as_mut().map(|call| unsafe { call.as_mut() }));
        self.0.set(call);
        result
    }
}

/// What spares a call the crossing to JavaScript, and the room for those that cross.
#[derive(Default)]
pub struct Answers {
    /// By id: the cell of its `self`, or 0 if that is the id.
    pub selves: Vec<u32>,
    /// Whether the game has an `alive` of its own.
    pub asks_alive: bool,
    cells: Vec<f64>,
}

/// The cell of an agent that is a small whole number is this plus itself, as in `crate/js/machines/agents.ts`.
const FIRST_NUMBER: u32 = 1 << 29;

pub struct ScriptedGame<'a> {
    pub waiting: &'a Waiting,
    pub answers: &'a mut Answers,
}

impl Game for ScriptedGame<'_> {
    /// JavaScript has checked, before it passed the program on.
    fn provides(&self, _: &str) -> bool {
        true
    }

    fn call(&mut self, _: &mut Call) -> Option<Scalar> {
        None
    }

    #[inline(always)]
    fn answer(&mut self, call: &mut Call) {
        let (Answers { selves, asks_alive, cells }, agent) = (&mut *self.answers, call.id());
        let own = match selves.get(agent as usize) {
            Some(&own) if own != 0 => own,
            _ => FIRST_NUMBER + agent,
        };
        match call.role() {
            Some(Role::Own) => return call.give_cells([own.into(), 0.0]),
            Some(Role::Alive) if !*asks_alive => return call.give_cells([1.0, 0.0]),
            _ => {}
        }
        if cells.len() < call.width() + 2 {
            cells.resize(call.width() + 2, 0.0);
        }
        let mut at = 2;
        while at < call.width() {
            cells[at] = call.cell(at);
            at += 1;
        }
        let (site, first) = (call.site(), cells.as_mut_ptr() as usize / size_of::<f64>());
        self.waiting.0.set(Some(NonNull::from(&mut *call).cast()));
        let ask = |switchboard: &Switchboard| {
            switchboard.answer(site.cast_signed(), agent.cast_signed(), own.cast_signed(), first as i32)
        };
        SWITCHBOARD.with(|cell| cell.get().map(ask));
        self.waiting.0.set(None);
        call.give_cells([cells[0], cells[1]]);
    }
}
