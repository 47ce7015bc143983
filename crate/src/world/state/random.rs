//! Random numbers for placing things.

use crate::engine::random::number_at;

/// Numbers from 0 up to 1 that depend only on the seed.
pub struct RandomStream {
    seed: u64,
    draws: u64,
}

impl RandomStream {
    pub fn new(seed: u64) -> RandomStream {
        RandomStream { seed, draws: 0 }
    }

    pub fn draw(&mut self) -> f64 {
        self.draws += 1;
        number_at(self.seed, self.draws)
    }
}
