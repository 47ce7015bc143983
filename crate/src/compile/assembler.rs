//! Appends operations to a program, and hands out the places where they keep values.

use super::{Code, Comparison, Local, LocalKind, Op, Operand, Program, ROOT, StateId, scalar};
use crate::definition::Param;

/// Jumps whose target is not known yet.
pub(super) type Jumps = Vec<u32>;

pub(super) struct Assembler {
    pub program: Program,
    /// The root's timers can't follow its time of entry as those of other states do.
    pub first_root_local: u32,
    /// Temporaries are a stack: this many hold values that are still wanted.
    pub live: usize,
    temporary_slots: Vec<u32>,
}

impl Assembler {
    pub fn new(mut program: Program, params: &[Param]) -> Self {
        program.scalars = vec![0.0; scalar::FIRST_PARAM as usize];
        program.scalars[scalar::ONE as usize] = 1.0;
        program.scalars.extend(params.iter().map(|param| param.value.as_f64()));
        Self { program, first_root_local: 0, live: 0, temporary_slots: Vec::new() }
    }

    pub fn here(&self) -> u32 {
        self.program.ops.len() as u32
    }

    pub fn since(&self, start: u32) -> Code {
        Code { start, end: self.here() }
    }

    #[inline(never)]
    pub fn push(&mut self, op: Op) {
        self.program.ops.push(op);
    }

    fn scalar(&mut self, value: f64) -> u32 {
        self.program.scalars.push(value);
        self.program.scalars.len() as u32 - 1
    }

    pub fn constant(&mut self, value: f64) -> Operand {
        Operand::Shared(self.scalar(value))
    }

    pub fn field(&mut self, name: &str) -> u32 {
        let id = self.program.fields.intern(name);
        if id as usize == self.program.field_scalars.len() {
            let slot = self.scalar(0.0);
            self.program.field_scalars.push(slot);
        }
        id
    }

    pub fn temporary(&mut self) -> Operand {
        if self.live == self.temporary_slots.len() {
            let slot = self.scalar(0.0);
            self.temporary_slots.push(slot);
            self.program.registers = self.temporary_slots.len();
        }
        self.live += 1;
        Operand::Temporary { slot: self.temporary_slots[self.live - 1], register: self.live as u16 - 1 }
    }

    /// Emits `op` into a new temporary, after freeing those from `floor` on. What is worked out from shared values
    /// alone is shared too, so that a crowd computes it once.
    #[inline(never)]
    pub fn compute(
        &mut self,
        floor: usize,
        a: Operand,
        b: Operand,
        op: &dyn Fn(Operand, Operand, Operand) -> Op,
    ) -> Operand {
        self.live = floor;
        let result = match self.temporary() {
            Operand::Temporary { slot, .. } if a.is_shared() && b.is_shared() => Operand::Shared(slot),
            temporary => temporary,
        };
        self.push(op(result, a, b));
        result
    }

    /// If the last operation made `product` by multiplying with a shared value, takes it back and returns its factors.
    pub fn take_product(&mut self, product: Operand) -> Option<(Operand, u32)> {
        let factors = match *self.program.ops.last()? {
            Op::Multiply(result, ..) if result != product || matches!(result, Operand::Column(_)) => return None,
            Op::Multiply(_, other, Operand::Shared(scale)) | Op::Multiply(_, Operand::Shared(scale), other) => {
                (other, scale)
            }
            _ => return None,
        };
        self.program.ops.pop();
        Some(factors)
    }

    /// Copies `value` to `column`, or has the operation that made it write there in the first place.
    pub fn store(&mut self, column: Operand, value: Operand) {
        match self.program.ops.last_mut() {
            Some(
                Op::Add(result, ..)
                | Op::Subtract(result, ..)
                | Op::Multiply(result, ..)
                | Op::Divide(result, ..)
                | Op::AddScaled(result, ..)
                | Op::SubtractScaled(result, ..)
                | Op::Min(result, ..)
                | Op::Max(result, ..),
            ) if *result == value && matches!(value, Operand::Temporary { .. }) => *result = column,
            _ => self.push(Op::Copy(column, value)),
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
        self.program.behaviours[state as usize].locals.push(Local { kind, column, key, start });
    }
}
