//! The game's functions, which are in JavaScript. `crate/js/machines/game.ts` is the other half.

use std::cell::{Cell, OnceCell};
use std::ptr::NonNull;

use stateyard::{Call, Game, Scalar};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Knows which crowd is running. One for each crowd, held here, would keep a forgotten crowd from being collected.
    pub type Switchboard;

    /// `cells` holds two numbers for the result, and then the arguments. It never throws.
    #[wasm_bindgen(method)]
    fn answer(this: &Switchboard, site: u32, agent: u32, cells: *mut f64);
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
        // SAFETY: The pointer is there only while `lend` has the call borrowed and does not use it. It is taken out
        // for the visit, so there is no second reference, and `visit` can't keep one, as it takes any lifetimes.
        let result = visit(call.as_mut().map(|call| unsafe { call.as_mut() }));
        self.0.set(call);
        result
    }

    #[inline(always)]
    fn lend(&self, call: &mut Call, meanwhile: impl FnOnce()) {
        self.0.set(Some(NonNull::from(call).cast()));
        meanwhile();
        self.0.set(None);
    }
}

pub struct ScriptedGame<'a> {
    pub waiting: &'a Waiting,
    pub cells: &'a mut Vec<f64>,
}

impl Game for ScriptedGame<'_> {
    /// JavaScript has checked, before it passed the program on.
    fn provides(&self, _: &str) -> bool {
        true
    }

    fn call(&mut self, _: &mut Call) -> Option<Scalar> {
        None
    }

    fn answer(&mut self, call: &mut Call) {
        let wanted = 2 + call.cells().len();
        if self.cells.len() < wanted {
            self.cells.resize(wanted, 0.0);
        }
        let mut at = 2;
        for cell in call.cells() {
            self.cells[at] = cell;
            at += 1;
        }
        let (site, agent, cells) = (call.site(), call.id(), self.cells.as_mut_ptr());
        self.waiting.lend(call, || SWITCHBOARD.with(|cell| _ = cell.get().map(|it| it.answer(site, agent, cells))));
        call.give_cells([self.cells[0], self.cells[1]]);
    }
}
