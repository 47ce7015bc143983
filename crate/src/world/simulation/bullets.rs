//! Bullets in flight.

use super::runner::Simulation;
use crate::world::built_ins::{BULLET_EVENT, BULLET_FIELD};
use crate::world::geometry::{Point, greater};
use crate::world::limits;
use crate::world::state::{AgentId, Bullet, Environment, NOBODY, Setting};

pub fn fly_bullets(sim: &mut Simulation) {
    let mut kept = 0;
    // A hit's own effects wait in the outbox, so no bullet is added meanwhile.
    for index in 0..sim.env.bullets.len() {
        let mut bullet = sim.env.bullets[index];
        let wall = sim.setting.sight.blocked_at(bullet.at, bullet.at + bullet.stride);
        sim.env.work += sim.setting.sight.take_work();
        let victim = first_in_the_way(&mut sim.env, &sim.setting, &bullet, wall.unwrap_or(1.0));
        (bullet.at, bullet.steps_left) = (bullet.at + bullet.stride, bullet.steps_left - 1);
        if victim != NOBODY {
            sim.deliver(bullet.shooter, victim, BULLET_EVENT, &[(BULLET_FIELD, bullet.damage.into())]);
        } else if wall.is_none() && bullet.steps_left > 0 {
            sim.env.bullets[kept] = bullet;
            kept += 1;
        }
    }
    sim.env.bullets.truncate(kept);
}

/// The first enemy that the bullet touches within this share of its stride.
fn first_in_the_way(env: &mut Environment, setting: &Setting, bullet: &Bullet, share: f64) -> AgentId {
    let (length, direction) = (bullet.stride.length() * share, bullet.stride.unit().unwrap_or(Point::ZERO));
    let middle = bullet.at + direction * (length / 2.0);
    let mut best = (length, NOBODY);
    for group in setting.groups[bullet.group as usize].enemies {
        if env.work > limits::SENSE_WORK {
            break;
        }
        let radius = setting.groups[group].body.radius;
        env.visit(group, middle, length / 2.0 + radius, &mut |spot| {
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
