//! Bullets in flight.

use super::{AgentId, NOBODY, Setting, Stage, World};
use crate::world::built_ins::{BULLET_EVENT, BULLET_FIELD};
use crate::world::geometry::{Point, greater};
use crate::world::limits;

#[derive(Clone, Copy, Debug)]
pub struct Bullet {
    pub at: Point,
    /// How far it goes in a step.
    pub stride: Point,
    pub damage: f64,
    pub steps_left: u32,
    /// Present, or `NOBODY`.
    pub shooter: AgentId,
    /// The shooter's, which decides whom it can hit.
    pub group: u32,
}

impl World {
    pub(super) fn fly_bullets(&mut self) {
        let mut kept = 0;
        // A hit's own effects wait in the outbox, so no bullet is added meanwhile.
        for index in 0..self.stage.bullets.len() {
            let mut bullet = self.stage.bullets[index];
            let wall = self.setting.sight.blocked_at(bullet.at, bullet.at + bullet.stride);
            self.stage.work += self.setting.sight.take_work();
            let victim = self.stage.first_in_the_way(&self.setting, &bullet, wall.unwrap_or(1.0));
            (bullet.at, bullet.steps_left) = (bullet.at + bullet.stride, bullet.steps_left - 1);
            if victim != NOBODY {
                self.deliver(bullet.shooter, victim, BULLET_EVENT, &[(BULLET_FIELD, bullet.damage)]);
            } else if wall.is_none() && bullet.steps_left > 0 {
                self.stage.bullets[kept] = bullet;
                kept += 1;
            }
        }
        self.stage.bullets.truncate(kept);
    }
}

impl Stage {
    /// The first enemy that the bullet touches within this share of its stride.
    fn first_in_the_way(&mut self, setting: &Setting, bullet: &Bullet, share: f64) -> AgentId {
        let (length, direction) = (bullet.stride.length() * share, bullet.stride.unit().unwrap_or(Point::ZERO));
        let middle = bullet.at + direction * (length / 2.0);
        let mut best = (length, NOBODY);
        for group in setting.kinds[bullet.group as usize].enemies {
            if self.work > limits::WORK {
                break;
            }
            let radius = setting.kinds[group].body.radius;
            self.visit(group, middle, length / 2.0 + radius, &mut |spot| {
                let offset = spot.at - bullet.at;
                let (along, aside) = (offset.dot(direction), offset.cross(direction));
                let half_chord = (radius * radius - aside * aside).sqrt();
                let touch = (greater(0.0, along - half_chord), spot.agent);
                if along + half_chord >= 0.0 && touch < best {
                    best = touch;
                }
            });
        }
        best.1
    }
}
