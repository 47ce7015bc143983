//! The core language's names and functions. The checker, completions and the reference all follow this table.

use super::{EffectKind, Function};
use crate::expr::{Binding, Expr};

/// A name or function of the language.
#[derive(Clone, Copy, Debug)]
pub struct Builtin {
    /// As it is written, such as `clamp(x, low, high)`.
    pub signature: &'static str,
    /// One line. Empty unless the `tools` feature is on, since a game never shows it.
    pub help: &'static str,
    /// What it does.
    pub meaning: Meaning,
    /// What it can give.
    pub results: Results,
}

/// What a built-in does. Code that treats one specially goes by this, and not by its name.
#[derive(Clone, Copy, Debug)]
pub enum Meaning {
    /// `dt`
    Dt,
    /// `time`
    Time,
    /// `time_in_state`
    TimeInState,
    /// `event.field`
    Event,
    /// A function of that many numbers.
    Maths(usize, Function),
    /// A function of two numbers that takes any more, one after another.
    Fold(Function),
    /// `clamp`
    Clamp,
    /// `lerp`
    Lerp,
    /// `in`
    In,
    /// `random`
    Random,
    /// `chance`
    Chance,
    /// `held`
    Held,
    /// An action that takes a quoted name first.
    Effect(EffectKind),
}

/// What the checks may assume of a built-in's result, unless it is NaN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Results {
    /// Nothing.
    Any,
    /// It is 0 or more.
    NeverNegative,
    /// It is from -1 to 1.
    WithinOne,
    /// It is a whole number.
    Whole,
}

impl Meaning {
    /// Whether it makes a number from this many numbers.
    pub(super) fn is_maths_of(self, count: usize) -> bool {
        match self {
            Meaning::Maths(wanted, _) => count == wanted,
            Meaning::Fold(_) => count >= 2,
            Meaning::Clamp | Meaning::Lerp => count == 3,
            Meaning::Random => count == 0 || count == 2,
            _ => false,
        }
    }
}

impl Builtin {
    /// The built-in that a resolved name, call or `event.field` refers to.
    pub fn of(expr: &Expr) -> Option<&'static Builtin> {
        if let Binding::Builtin(index) = expr.binding { BUILTINS.get(index as usize) } else { None }
    }

    /// The built-in of this name, for text that has not been resolved.
    pub fn find(name: &str) -> Option<&'static Builtin> {
        Self::bind(name).map(|(builtin, _)| builtin)
    }

    pub(super) fn bind(name: &str) -> Option<(&'static Builtin, Binding)> {
        let ends_name = |rest: &str| rest.is_empty() || rest.starts_with(['(', '.']);
        let index = BUILTINS.iter().position(|builtin| builtin.signature.strip_prefix(name).is_some_and(ends_name))?;
        Some((&BUILTINS[index], Binding::Builtin(index as u32)))
    }

    /// Whether a variable can't take this name. It can take a function's, since a call has brackets.
    pub(crate) fn is_reserved(name: &str) -> bool {
        Self::find(name).is_some_and(|builtin| builtin.name() == name && !builtin.is_function())
    }

    /// `clamp` for `clamp(x, low, high)`.
    pub fn name(&self) -> &'static str {
        self.signature.split(['(', '.']).next().unwrap_or_default()
    }

    /// Whether it is written with brackets.
    pub fn is_function(&self) -> bool {
        self.signature.ends_with(')')
    }

    /// Whether it stands on a line of its own, and so not in a guard.
    pub fn is_action(&self) -> bool {
        matches!(self.meaning, Meaning::Effect(_))
    }

    /// Whether it takes a number from the agent's random stream.
    pub fn draws(&self) -> bool {
        matches!(self.meaning, Meaning::Random | Meaning::Chance)
    }

    const fn giving(self, results: Results) -> Self {
        Self { results, ..self }
    }
}

const fn builtin(signature: &'static str, meaning: Meaning, help: &'static str) -> Builtin {
    Builtin { signature, help: if cfg!(feature = "tools") { help } else { "" }, meaning, results: Results::Any }
}

const fn applied(arguments: usize, function: fn(f64, f64) -> f64) -> Meaning {
    Meaning::Maths(arguments, Function::Apply(function))
}

/// Every name and function of the language.
#[rustfmt::skip]
pub static BUILTINS: &[Builtin] = &[
    builtin("dt", Meaning::Dt, "The seconds in this tick; 0 outside a tick and while a timer fires.").giving(Results::NeverNegative),
    builtin("time", Meaning::Time, "The seconds on the clock.").giving(Results::NeverNegative),
    builtin("time_in_state", Meaning::TimeInState, "The seconds since this state, or the row's from, was entered.").giving(Results::NeverNegative),
    builtin("event.field", Meaning::Event, "A value that came with the event: a number, unless it is declared in `events`."),
    builtin("abs(x)", Meaning::Maths(1, Function::Abs), "x without its sign.").giving(Results::NeverNegative),
    builtin("min(a, b)", Meaning::Fold(Function::Min), "The smallest of two or more numbers."),
    builtin("max(a, b)", Meaning::Fold(Function::Max), "The largest of two or more numbers."),
    builtin("floor(x)", Meaning::Maths(1, Function::Floor), "x rounded down.").giving(Results::Whole),
    builtin("ceil(x)", Meaning::Maths(1, Function::Ceil), "x rounded up.").giving(Results::Whole),
    builtin("round(x)", applied(1, |x, _| x.round()), "The nearest whole number; a half goes away from 0.").giving(Results::Whole),
    builtin("sqrt(x)", Meaning::Maths(1, Function::Sqrt), "The square root of x.").giving(Results::NeverNegative),
    builtin("pow(x, power)", applied(2, libm::pow), "x to that power."),
    builtin("sin(radians)", applied(1, |x, _| libm::sin(x)), "The sine of an angle.").giving(Results::WithinOne),
    builtin("cos(radians)", applied(1, |x, _| libm::cos(x)), "The cosine of an angle.").giving(Results::WithinOne),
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

#[test]
#[cfg(feature = "tools")]
fn the_manual_lists_every_built_in_as_it_is_declared() {
    let manual = include_str!("../../../docs/expressions.md");
    for builtin in BUILTINS {
        let row = format!("| `{}` | {} |", builtin.signature, builtin.help);
        assert!(manual.contains(&row), "docs/expressions.md lacks: {row}");
    }
}
