//! The core language's names and functions. The checker, completions and the reference all follow this table.

use super::{EffectKind, Function};

/// Names that a variable can't take.
pub(super) const RESERVED: [&str; 4] = ["dt", "time", "time_in_state", "event"];

#[derive(Clone, Copy, Debug)]
pub struct Builtin {
    /// As it is written, such as `clamp(x, low, high)`.
    pub signature: &'static str,
    /// One line. Empty unless the `tools` feature is on, to keep a game's download small.
    pub help: &'static str,
    pub(super) meaning: Meaning,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Meaning {
    Dt,
    Time,
    TimeInState,
    Event,
    /// Of that many arguments.
    Maths(usize, Function),
    /// Takes two arguments or more.
    Fold(Function),
    Clamp,
    Lerp,
    In,
    Random,
    Chance,
    Held,
    Effect(EffectKind),
}

impl Builtin {
    pub fn name(&self) -> &'static str {
        self.signature.split(['(', '.']).next().unwrap_or_default()
    }

    pub fn is_function(&self) -> bool {
        self.signature.ends_with(')')
    }

    /// Whether it stands on a line of its own, and so not in a guard.
    pub fn is_action(&self) -> bool {
        matches!(self.meaning, Meaning::Effect(_))
    }

    pub(super) fn find(name: &str) -> Option<&'static Builtin> {
        let follows = |rest: &str| rest.is_empty() || rest.starts_with(['(', '.']);
        BUILTINS.iter().find(|builtin| builtin.signature.strip_prefix(name).is_some_and(follows))
    }
}

const fn builtin(signature: &'static str, meaning: Meaning, help: &'static str) -> Builtin {
    Builtin { signature, help: if cfg!(feature = "tools") { help } else { "" }, meaning }
}

const fn applied(arguments: usize, function: fn(f64, f64) -> f64) -> Meaning {
    Meaning::Maths(arguments, Function::Apply(function))
}

#[rustfmt::skip]
pub static BUILTINS: &[Builtin] = &[
    builtin("dt", Meaning::Dt, "The seconds in this tick; 0 outside a tick and while a timer fires."),
    builtin("time", Meaning::Time, "The seconds on the clock."),
    builtin("time_in_state", Meaning::TimeInState, "The seconds since this state, or the row's from, was entered."),
    builtin("event.field", Meaning::Event, "A number that came with the event; 0 if absent, 1 or 0 for a boolean."),
    builtin("abs(x)", Meaning::Maths(1, Function::Abs), "x without its sign."),
    builtin("min(a, b)", Meaning::Fold(Function::Min), "The smallest of two or more numbers."),
    builtin("max(a, b)", Meaning::Fold(Function::Max), "The largest of two or more numbers."),
    builtin("floor(x)", Meaning::Maths(1, Function::Floor), "x rounded down."),
    builtin("ceil(x)", Meaning::Maths(1, Function::Ceil), "x rounded up."),
    builtin("round(x)", applied(1, |x, _| x.round()), "The nearest whole number; a half goes away from 0."),
    builtin("sqrt(x)", Meaning::Maths(1, Function::Sqrt), "The square root of x."),
    builtin("pow(x, power)", applied(2, libm::pow), "x to that power."),
    builtin("sin(radians)", applied(1, |x, _| libm::sin(x)), "The sine of an angle."),
    builtin("cos(radians)", applied(1, |x, _| libm::cos(x)), "The cosine of an angle."),
    builtin("atan2(y, x)", applied(2, libm::atan2), "The angle of the point (x, y), in radians."),
    builtin("clamp(x, low, high)", Meaning::Clamp, "x kept between low and high; high if they cross."),
    builtin("lerp(a, b, t)", Meaning::Lerp, "a when t is 0, b when t is 1, and in proportion elsewhere."),
    builtin("in('State')", Meaning::In, "Whether that state is active."),
    builtin("random(low, high)", Meaning::Random, "A random number from low up to high. With neither, from 0 up to 1."),
    builtin("chance(rate)", Meaning::Chance, "True about that many times a second, at any frame rate."),
    builtin("held(condition, seconds)", Meaning::Held, "True once the condition has held for that long."),
    builtin("raise('event', field: value)", Meaning::Effect(EffectKind::Raise), "Queues an event behind the current transition."),
    builtin("send('event', seconds?, field: value)", Meaning::Effect(EffectKind::Send), "Sends the agent an event, after those raised or after a delay."),
    builtin("cancel('event')", Meaning::Effect(EffectKind::Cancel), "Drops all delayed sends of that event."),
    builtin("emit('name', field: value)", Meaning::Effect(EffectKind::Emit), "Tells the host's listeners."),
];
