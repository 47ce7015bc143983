//! How a timer is kept in one number.
//!
//! From 0 up it is a deadline on the clock. A timer of no length is due at the end of the next tick, whose time is
//! not known yet, so it holds minus the number of that tick.

use super::lanes::both;
use crate::compile::UNITS_PER_SECOND;

pub const NEVER: f64 = f64::INFINITY;
/// An `after` that has fired.
pub const SPENT: f64 = f64::MAX;
/// An `after` whose guard was false at its deadline, and that goes on as a polled row.
pub const WAITING: f64 = f64::NEG_INFINITY;

#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    /// In whole units; during a tick, its end.
    pub now: f64,
    /// Ticks begun so far.
    pub ticks: f64,
}

/// Whether it is other than a deadline, and so can't just be compared with the time.
#[inline(always)]
pub fn is_mark(timer: f64) -> bool {
    timer < 0.0
}

pub fn units(seconds: f64) -> f64 {
    // Unlike `round`, this is one instruction in wasm.
    (seconds * UNITS_PER_SECOND).round_ties_even()
}

/// `f64::min` is a call in wasm, and a comparison would be a branch that can't be predicted.
#[inline(always)]
pub fn sooner(a: f64, b: f64) -> f64 {
    both(a).fast_min(both(b)).to_array()[0]
}

impl Clock {
    pub fn arm(self, from: f64, seconds: f64) -> f64 {
        match from + units(seconds) {
            deadline if deadline > from => deadline,
            deadline if deadline.is_nan() => NEVER,
            _ => -(self.ticks + 1.0),
        }
    }

    /// When the timer is due, if that is known by now.
    pub fn deadline(self, timer: f64) -> f64 {
        match timer {
            _ if timer >= 0.0 => timer,
            _ if timer >= -self.ticks => self.now,
            _ => NEVER,
        }
    }
}
