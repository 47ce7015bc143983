//! What follows from a scene and its scale, and stays the same while it runs.

use std::cell::OnceCell;
use std::rc::Rc;

use super::STEP;
use crate::definition::{Error, Value};
use crate::world::Compiled;
use crate::world::geometry::Point;
use crate::world::scene::{Arena, Body, Groups};
use crate::world::space::{Terrain, Walls};

/// A compiled scene with the document that it came from.
#[derive(Debug)]
pub struct Script {
    pub compiled: Compiled,
    document: Value,
    source: OnceCell<String>,
}

impl Script {
    pub fn new(document: Value) -> Result<Rc<Script>, Error> {
        Ok(Rc::new(Script { compiled: Compiled::from_value(&document)?, document, source: OnceCell::new() }))
    }

    /// The document as JSON.
    pub fn source(&self) -> &str {
        self.source.get_or_init(|| self.document.to_json())
    }
}

#[derive(Debug)]
pub struct Setting {
    pub script: Rc<Script>,
    pub scale: f64,
    /// Scaled.
    pub arena: Arena,
    /// The walls as sight and bullets meet them.
    pub sight: Walls,
    /// By group.
    pub kinds: Vec<Kind>,
    pub players: Groups,
    pub separating: Groups,
}

/// What the agents of one group have in common.
#[derive(Debug)]
pub struct Kind {
    pub body: Body,
    /// Shared by groups of one radius.
    pub terrain: Rc<Terrain>,
    pub turning: Turning,
    /// The cosine of half the field of view.
    pub view: f64,
    pub allies: Groups,
    pub enemies: Groups,
}

#[derive(Clone, Copy, Debug)]
pub enum Turning {
    Never,
    AtOnce,
    /// By the angle of this unit vector in a step.
    Limited(Point),
}

impl Setting {
    pub fn new(script: Rc<Script>, scale: f64) -> Rc<Setting> {
        let scene = &script.compiled.scene;
        let arena = scene.arena.scaled(scale);
        let mut kinds: Vec<Kind> = Vec::new();
        for group in &scene.groups {
            let body = group.body;
            let terrain = match kinds.iter().find(|kind| kind.body.radius == body.radius) {
                Some(kind) => Rc::clone(&kind.terrain),
                None => Rc::new(Terrain::new(arena.size, &arena.walls, body.radius)),
            };
            let turning = match body.turn_rate * STEP {
                0.0 => Turning::Never,
                180.0.. => Turning::AtOnce,
                degrees => Turning::Limited(Point::at_angle(degrees)),
            };
            kinds.push(Kind {
                body,
                terrain,
                turning,
                view: Point::at_angle(body.field_of_view / 2.0).x(),
                allies: scene.groups_where(&|other| other.team == group.team),
                enemies: scene.groups_where(&|other| group.is_enemy_of(other)),
            });
        }
        // A hair's breadth, so that nobody sees through the seam between two walls that touch.
        let sight = Walls::new(arena.size, &arena.walls, 1e-6);
        let players = scene.groups_where(&|group| group.is_player);
        let separating = scene.groups_where(&|group| group.body.separation > 0.0);
        Rc::new(Setting { script, scale, arena, sight, kinds, players, separating })
    }

    /// The point, or the nearest where one of the group fits: on the same side of a wall, if there is room there.
    pub fn beside(&self, group: usize, at: Point) -> Point {
        let kind = &self.kinds[group];
        kind.terrain.walls.nearest_free_in_sight(at, &self.sight, kind.body.radius * 1.5)
    }

    #[inline(always)]
    pub fn compiled(&self) -> &Compiled {
        &self.script.compiled
    }
}
