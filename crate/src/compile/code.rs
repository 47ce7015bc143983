//! The operations that guards and actions compile to.

use std::ops::Range;

use super::StateId;
use crate::expr::{Operator, Type};

/// A column holds one number for each agent. These are the ones that every program has.
/// The first three take no memory until they are needed.
pub mod column {
    /// How many random numbers the agent has drawn.
    pub const DRAWS: u32 = 0;
    /// The deadline of its earliest delayed send.
    pub const NEXT_SEND: u32 = 1;
    /// When it entered the machine as a whole.
    pub const BORN: u32 = 2;
    /// Variables follow in order, then history, then what belongs to active states.
    pub const FIRST_VARIABLE: u32 = 3;
}

/// A scalar is one number that all agents share. These are the ones that every program has.
pub mod scalar {
    pub const ZERO: u32 = 0;
    pub const ONE: u32 = 1;
    /// The clock, in units. What a timer can set off reads [`Operand::Moment`](super::Operand::Moment) instead.
    pub const NOW: u32 = 2;
    /// The clock when this tick began.
    pub const TICK_START: u32 = 3;
    pub const DT: u32 = 4;
    pub const INFINITY: u32 = 5;
    /// Params follow in order, then constants, event fields and part-way results.
    pub const FIRST_PARAM: u32 = 6;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    /// The same for all agents in a run.
    Shared(u32),
    /// A part-way result that differs from agent to agent.
    Temporary(u32),
    /// Each agent's own.
    Column(u32),
    /// The clock; but while an agent's timer fires, its deadline.
    Moment,
}

impl Operand {
    pub const ZERO: Operand = Operand::Shared(scalar::ZERO);
    pub const ONE: Operand = Operand::Shared(scalar::ONE);
    pub const NOW: Operand = Operand::Shared(scalar::NOW);

    pub fn is_shared(self) -> bool {
        matches!(self, Operand::Shared(_))
    }
}

/// The values are bits: 1 is set if it holds when the left side is less, and 2 if it holds when both are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Less = 1,
    Equal = 2,
    LessOrEqual = 3,
}

/// What [`Op::Compute`] does with its two values, `a` and `b`. Some functions use only `a`, or neither.
#[derive(Clone, Copy, Debug)]
pub enum Function {
    Copy,
    /// `a + b * k` for a scalar `k`, as in `x += speed * dt`.
    Add(u32),
    Subtract(u32),
    Multiply,
    Divide,
    Min,
    Max,
    Abs,
    Sqrt,
    Floor,
    Ceil,
    /// One that is too slow to gain from SIMD.
    Apply(fn(f64, f64) -> f64),
    Random,
    /// The deadline of a timer of that many seconds.
    Arm,
}

impl Function {
    pub const SUBTRACT: Function = Function::Subtract(scalar::ONE);
}

/// Jumps only go forward, so all code ends.
#[derive(Clone, Copy, Debug)]
pub enum Op {
    /// The first operand receives the result.
    Compute(Function, [Operand; 3]),
    Jump {
        target: u32,
    },
    /// Jumps if the comparison comes out as `when`.
    Branch {
        test: Comparison,
        left: Operand,
        right: Operand,
        when: bool,
        target: u32,
    },
    /// Jumps if the state's being active comes out as `when`.
    BranchIn {
        state: StateId,
        when: bool,
        target: u32,
    },
    /// An index into the program's effects.
    Effect(u32),
    /// An index into the program's host sites.
    Host(u32),
}

/// A run of the program's operations. A guard is true if it reaches its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Code {
    pub start: u32,
    pub end: u32,
}

impl Code {
    /// Where a guard jumps to be false.
    pub const FAIL: u32 = u32::MAX;

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub fn len(self) -> u32 {
        self.end - self.start
    }
}

/// A call of `raise`, `send`, `cancel` or `emit`.
#[derive(Clone, Debug)]
pub struct Effect {
    pub kind: EffectKind,
    /// An event, or for `Emit` one of the program's emitted names.
    pub name: u32,
    pub fields: Vec<Field>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EffectKind {
    Raise,
    Send,
    /// With its deadline.
    SendLater(Operand),
    Cancel,
    Emit,
}

/// A place is two of these in a row.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub id: u32,
    pub value: Operand,
    pub kind: Type,
}

/// A call of a sense or an action that an extension has added.
#[derive(Clone, Debug)]
pub struct HostSite {
    pub site: u32,
    /// Two for the result, however wide it is, and then the arguments.
    pub operands: Vec<Operand>,
}

/// One test in a guard, between its `and`s, `or`s and `not`s.
#[derive(Clone, Debug)]
pub struct Part {
    pub span: Range<usize>,
    /// It can be run on its own, and its last operation is the branch that the test decides.
    pub code: Code,
    /// The value of the test on which that branch is taken.
    pub jumps_when: bool,
    pub comparison: Option<Sides>,
    /// If the test is a call of `held`.
    pub held: Option<HeldTimes>,
    /// Its calls of the game's senses, in the order in which they end.
    pub probes: Vec<Probe>,
}

/// Where `explain` finds what a call gave.
#[derive(Clone, Debug)]
pub struct Probe {
    pub span: Range<usize>,
    pub name: String,
    pub code: Code,
    pub kind: Type,
    /// They hold the result when `code` has just ended.
    pub values: [Operand; 2],
}

/// Where a `held` leaves the two times that it has compared, in units of the clock.
#[derive(Clone, Copy, Debug)]
pub struct HeldTimes {
    /// Minus infinity while the condition is false.
    pub elapsed: Operand,
    pub needed: Operand,
}

/// The two sides of a comparison, for `explain`.
#[derive(Clone, Debug)]
pub struct Sides {
    pub operator: Operator,
    pub spans: [Range<usize>; 2],
    pub values: [Operand; 2],
    pub kind: Type,
}
