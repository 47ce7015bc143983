//! Owns the parts of a crowd, lends them out, and begins and ends each call.

use std::sync::Arc;

use super::errors;
use super::interpreter::{Context, Divergence, Evaluator, Host, Interpreter};
use super::report::Report;
use super::routines::{Hook, Mode, Routines};
use super::stepping::Chain;
use super::storage::Storage;
use crate::compile::Program;
use crate::diagnostic::Error;
use crate::rules::ActiveSet;

/// About what a listener's call costs in JavaScript, in operations of the budget.
const LISTENER_WORK: u64 = 100;

#[derive(Clone, Debug)]
pub struct Runtime {
    pub program: Arc<Program>,
    pub storage: Storage,
    pub report: Report,
    pub routines: Routines,
    divergence: Divergence,
    pub chain: Chain,
    /// By the state's name, so that they follow an update.
    pub hooks: Vec<(String, Hook)>,
    /// For `explain`, in which `chance` needs a tick's length.
    pub last_dt: f64,
    /// Whether the next call is a listener's, and so shares the limits of the last one.
    continues_chain: bool,
    /// Clear when the next call can begin at once: no chain is under way, and the routines' mode is still right.
    pub needs_setup: bool,
}

impl Runtime {
    pub fn new(program: Arc<Program>, seed: u64) -> Runtime {
        Runtime {
            storage: Storage::new(&program, seed),
            report: Report::new(&program),
            routines: Routines::new(&program),
            divergence: Divergence::default(),
            chain: Chain::default(),
            hooks: Vec::new(),
            last_dt: 0.0,
            continues_chain: false,
            needs_setup: true,
            program,
        }
    }

    /// Takes on another's program and agents in the middle of a call. The audience stays, and unread notices are dropped.
    pub fn replace(&mut self, other: Runtime) {
        let old = std::mem::replace(self, other);
        (self.chain, self.hooks, self.last_dt) = (old.chain, old.hooks, old.last_dt);
        (self.report.notices, self.report.work) = (old.report.notices, old.report.work);
        self.report.notices.clear();
        self.update_mode();
    }

    #[inline(always)]
    pub fn interpreter<'a>(&'a mut self, host: &'a mut dyn Host) -> Interpreter<'a> {
        let context = Context { program: &self.program, storage: &mut self.storage, report: &mut self.report, host };
        Interpreter { context, routines: &mut self.routines, divergence: &mut self.divergence }
    }

    pub fn evaluator<'a>(&'a mut self, host: &'a mut dyn Host, slot: usize) -> Evaluator<'a> {
        let Interpreter { context, routines, .. } = self.interpreter(host);
        Evaluator::new(context, slot, &routines.planner)
    }

    /// By id.
    pub fn sets(&self) -> &[ActiveSet] {
        &self.routines.planner.sets.all
    }

    /// Must follow a change to the layout of the cells, or to which notices are wanted, before any routine runs.
    pub fn update_mode(&mut self) {
        self.routines.set_mode(Mode::new(&self.program, &self.storage.cells, &self.report.notices, &self.hooks));
    }

    /// Sets what `event.<field>` reads. A call must end by setting it back to nothing.
    pub fn set_payload(&mut self, payload: &[(u32, f64)]) {
        self.storage.event.set_from_caller(&self.program, &mut self.storage.cells, payload);
    }

    pub fn continue_chain(&mut self) {
        (self.continues_chain, self.needs_setup) = (true, true);
    }

    /// Begins a call, and returns whether it continues a chain. It fails if that chain has used up the budget.
    #[inline(always)]
    pub fn begin(&mut self) -> Result<bool, Error> {
        if self.needs_setup && self.set_up() {
            return if self.report.is_over_budget() { Err(errors::over_budget()) } else { Ok(true) };
        }
        (self.report.work, self.routines.planner.work) = (0, 0);
        Ok(false)
    }

    /// Returns whether the call continues a chain.
    #[cold]
    #[inline(never)]
    fn set_up(&mut self) -> bool {
        self.update_mode();
        let continues = std::mem::take(&mut self.continues_chain);
        if continues {
            self.report.work += LISTENER_WORK;
        } else {
            self.chain.clear();
        }
        // The first call after a chain must come here too, to clear it.
        self.needs_setup = continues;
        continues
    }

    /// Ends a call: puts its notices in order, and returns its failure if it had one.
    #[inline(always)]
    pub fn end(&mut self) -> Result<(), Error> {
        if self.report.notices.is_empty() && self.report.failure.is_none() { Ok(()) } else { self.close_report() }
    }

    #[inline(never)]
    fn close_report(&mut self) -> Result<(), Error> {
        self.report.notices.sort();
        self.report.failure.take().map_or(Ok(()), |(_, error)| Err(error))
    }
}
