//! Appends operations to a program, and hands out the places where they keep values.

use super::program::field_key;
use super::{Code, Comparison, Function, Local, LocalKind, Op, Operand, Program, ROOT, StateId, scalar};
use crate::definition::{Param, Type};

/// Jumps whose target is not known yet.
pub(super) type Jumps = Vec<u32>;

pub(super) struct Assembler {
    pub program: Program,
    /// The column of the root's first timer. Other states' timers follow their time of entry, but the root's is `BORN`.
    pub first_root_local: u32,
    /// Temporaries are a stack: this many hold values that are still wanted.
    pub live: usize,
    /// By temporary: the scalar that stands in for it when all agents have the same value.
    shared_temporaries: Vec<u32>,
}

impl Assembler {
    pub fn new(mut program: Program, params: &[Param]) -> Self {
        program.scalars = vec![0.0; scalar::FIRST_PARAM as usize];
        program.scalars[scalar::ONE as usize] = 1.0;
        program.scalars[scalar::INFINITY as usize] = f64::INFINITY;
        program.scalars.extend(params.iter().map(|param| param.value.as_f64()));
        Self { program, first_root_local: 0, live: 0, shared_temporaries: Vec::new() }
    }

    pub fn here(&self) -> u32 {
        self.program.ops.len() as u32
    }

    pub fn since(&self, start: u32) -> Code {
        Code { start, end: self.here() }
    }

    pub fn push(&mut self, op: Op) {
        self.program.ops.push(op);
    }

    /// Emits a function of one value.
    pub fn assign(&mut self, result: Operand, function: Function, value: Operand) {
        self.push(Op::Compute(function, [result, value, value]));
    }

    fn scalar(&mut self, value: f64) -> u32 {
        self.program.scalars.push(value);
        self.program.scalars.len() as u32 - 1
    }

    pub fn constant(&mut self, value: f64) -> Operand {
        Operand::Shared(self.scalar(value))
    }

    /// The number of a field; for a place, that of its `x`.
    pub fn field(&mut self, name: &str, kind: Type) -> u32 {
        let id = self.program.fields.intern(&field_key(name, kind));
        if id as usize == self.program.field_scalars.len() {
            if kind == Type::Place {
                self.program.fields.push(&[name, ":y"].concat());
            }
            for _ in 0..kind.width() {
                let scalar = self.scalar(kind.nothing().as_f64());
                self.program.field_scalars.push(scalar);
                self.program.field_kinds.push(if kind.is_numeric() { Type::Number } else { kind });
            }
        }
        id
    }

    pub fn text(&mut self, letters: &str) -> Operand {
        let text = self.program.texts.add(letters);
        self.constant(text.as_f64())
    }

    pub fn temporary(&mut self) -> Operand {
        if self.live == self.shared_temporaries.len() {
            let scalar = self.scalar(0.0);
            self.shared_temporaries.push(scalar);
            self.program.temporaries = self.shared_temporaries.len();
        }
        self.live += 1;
        Operand::Temporary(self.live as u32 - 1)
    }

    /// Emits a function into a new temporary, after freeing those from `floor` on. What is worked out from shared
    /// values alone is shared too, so that a crowd computes it once.
    pub fn compute(&mut self, floor: usize, a: Operand, b: Operand, function: Function) -> Operand {
        self.live = floor;
        let own = self.temporary();
        let result = if a.is_shared() && b.is_shared() { Operand::Shared(self.shared_temporaries[floor]) } else { own };
        self.push(Op::Compute(function, [result, a, b]));
        result
    }

    /// Emits a sum or a difference. If the last operation made `b` by multiplying with a shared value, they become one.
    pub fn add(&mut self, floor: usize, a: Operand, b: Operand, is_difference: bool) -> Operand {
        let (b, scale) = self.take_product(b).unwrap_or((b, scalar::ONE));
        self.compute(floor, a, b, if is_difference { Function::Subtract(scale) } else { Function::Add(scale) })
    }

    fn take_product(&mut self, product: Operand) -> Option<(Operand, u32)> {
        let &Op::Compute(Function::Multiply, operands) = self.program.ops.last()? else { return None };
        let factors = match operands {
            [result, ..] if result != product || matches!(result, Operand::Column(_)) => return None,
            [_, other, Operand::Shared(scale)] | [_, Operand::Shared(scale), other] => (other, scale),
            _ => return None,
        };
        self.program.ops.pop();
        Some(factors)
    }

    /// Copies `value` to `column`, or has the operation that made it write there in the first place.
    pub fn store(&mut self, column: Operand, value: Operand) {
        match self.program.ops.last_mut() {
            // Not for a copy, which may end just one of several branches that each write this temporary.
            Some(Op::Compute(function, [result @ Operand::Temporary(_), ..]))
                if *result == value && !matches!(function, Function::Copy) =>
            {
                *result = column
            }
            _ => self.assign(column, Function::Copy, value),
        }
    }

    pub fn jump(&mut self, op: Op, jumps: &mut Jumps) {
        jumps.push(self.here());
        self.push(op);
    }

    pub fn branch(&mut self, test: Comparison, left: Operand, right: Operand, when: bool, jumps: &mut Jumps) {
        self.jump(Op::Branch { test, left, right, when, target: Code::FAIL }, jumps);
    }

    /// Makes the jumps arrive at the next operation.
    pub fn land(&mut self, jumps: Jumps) {
        let here = self.here();
        for jump in jumps {
            if let Op::Jump { target } | Op::Branch { target, .. } | Op::BranchIn { target, .. } =
                &mut self.program.ops[jump as usize]
            {
                *target = here;
            }
        }
    }

    /// The column that the state's next timer or `held` will take.
    pub fn next_local(&self, state: StateId) -> u32 {
        let behaviour = self.program.behaviour(state);
        behaviour.locals.len() as u32 + if state == ROOT { self.first_root_local } else { behaviour.column + 1 }
    }

    pub fn add_local(&mut self, state: StateId, kind: LocalKind, key: u64, start: Code) {
        let column = self.next_local(state);
        self.program.has_timers |= matches!(kind, LocalKind::Timer);
        self.program.behaviours[state as usize].locals.push(Local { kind, column, key, start });
    }
}
