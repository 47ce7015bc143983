//! The clock, and how a timer is kept in one number.

use crate::compile::UNITS_PER_SECOND;

/// What a timer's column holds. From 0 up, it is a deadline on the clock.
///
/// A timer of no length is due at the end of the next tick, whose time is not known yet. It holds minus the number of
/// that tick.
pub mod timer {
    use crate::engine::simd::both;

    pub const NEVER: f64 = f64::INFINITY;
    /// An `after` that has fired.
    pub const SPENT: f64 = f64::MAX;
    /// An `after` whose guard was false at its deadline, and that goes on as a polled row.
    pub const WAITING: f64 = f64::NEG_INFINITY;

    /// Whether it is `WAITING` or the number of a tick, and so can't just be compared with the time.
    pub fn is_sentinel(timer: f64) -> bool {
        timer < 0.0
    }

    /// The earlier of two deadlines. `f64::min` is a call in wasm, and an `if` would be a branch that can't be predicted.
    pub fn sooner(a: f64, b: f64) -> f64 {
        both(a).fast_min(both(b)).to_array()[0]
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    /// In whole units; during a tick, its end.
    pub now: f64,
    /// Ticks begun so far.
    pub ticks: f64,
}

fn units(seconds: f64) -> f64 {
    // Unlike `round`, this is one instruction in wasm.
    (seconds * UNITS_PER_SECOND).round_ties_even()
}

impl Clock {
    /// The clock one tick later. `None` if `dt` is negative or NaN, or the time would not be finite.
    pub fn after(self, dt: f64) -> Option<Clock> {
        let now = self.now + units(dt);
        (dt >= 0.0 && now < timer::SPENT).then_some(Clock { now, ticks: self.ticks + 1.0 })
    }

    /// A timer that runs for that many seconds from the time `from`.
    pub fn arm(self, from: f64, seconds: f64) -> f64 {
        match from + units(seconds) {
            deadline if deadline > from => deadline,
            deadline if deadline.is_nan() => timer::NEVER,
            _ => -(self.ticks + 1.0),
        }
    }

    /// When the timer is due, if that is known by now.
    pub fn deadline(self, timer: f64) -> f64 {
        match timer {
            _ if timer >= 0.0 => timer,
            _ if timer >= -self.ticks => self.now,
            _ => timer::NEVER,
        }
    }
}
