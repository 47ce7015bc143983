//! The point that the user controls, and its route until they do.

use super::setting::Setting;
use super::time::{STEP, STEPS_PER_SECOND};
use crate::world::geometry::Point;

#[derive(Clone, Copy, Debug, Default)]
pub struct Pointer {
    pub at: Point,
    /// Someone has taken it off its route.
    pub is_held: bool,
    /// Someone has pointed or pressed, so the scene no longer presses its own controls.
    pub is_taken_over: bool,
    /// The way that the arrow keys move it: a unit vector, or zero.
    pub steering: Point,
    /// The index of the route's point that it is going to.
    pub leg: u32,
    /// Steps that it still rests for.
    pub rest: u32,
}

impl Pointer {
    pub fn advance(&mut self, setting: &Setting) {
        let settings = setting.compiled().scene.pointer;
        let stride = settings.speed * STEP;
        if self.is_held {
            if self.steering != Point::ZERO {
                self.at = setting.sight.bounds.clamp(self.at + self.steering * stride);
            }
        } else if self.rest > 0 {
            self.rest -= 1;
        } else if let Some(route) = settings.route {
            let points = &setting.arena.routes[route].points;
            let leg = self.leg as usize % points.len();
            self.at = self.at.toward(points[leg], stride);
            if self.at == points[leg] {
                self.leg = ((leg + 1) % points.len()) as u32;
                self.rest = if points[self.leg as usize] == self.at { STEPS_PER_SECOND as u32 - 1 } else { 0 };
            }
        }
    }
}
