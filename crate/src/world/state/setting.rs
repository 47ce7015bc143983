//! What follows from a scene and its scale, and stays the same while it runs.

use std::sync::{Arc, OnceLock};

use super::time::STEP;
use crate::definition::{Scalar, Value};
use crate::diagnostic::Error;
use crate::world::compiled::Compiled;
use crate::world::geometry::Point;
use crate::world::scene::{Arena, Body, Groups};
use crate::world::space::{Terrain, Walls};

/// A scene's document, compiled.
#[derive(Debug)]
pub struct Document {
    pub compiled: Compiled,
    value: Value,
    source: OnceLock<String>,
}

impl Document {
    pub fn new(value: Value) -> Result<Arc<Document>, Error> {
        Ok(Arc::new(Document { compiled: Compiled::from_value(&value)?, value, source: OnceLock::new() }))
    }

    /// The document as JSON.
    pub fn source(&self) -> &str {
        self.source.get_or_init(|| self.value.to_json())
    }
}

/// How many radii a body's centre may be from a point that it is as near to as walls allow. In a corner it is √2.
pub const CORNER_REACH: f64 = 1.5;

#[derive(Debug)]
pub struct Setting {
    pub document: Arc<Document>,
    pub scale: f64,
    /// Scaled.
    pub arena: Arena,
    /// The walls as sight and bullets meet them.
    pub sight: Walls,
    /// By group.
    pub groups: Vec<GroupSetting>,
    pub players: Groups,
    pub separating: Groups,
}

/// What the agents of one group have in common.
#[derive(Debug)]
pub struct GroupSetting {
    pub body: Body,
    /// Shared by groups of one radius.
    pub terrain: Arc<Terrain>,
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
    pub fn new(document: Arc<Document>, scale: f64) -> Arc<Setting> {
        let scene = &document.compiled.scene;
        let arena = scene.arena.scaled(scale);
        let mut groups: Vec<GroupSetting> = Vec::new();
        for group in &scene.groups {
            let body = group.body;
            let terrain = match groups.iter().find(|other| other.body.radius == body.radius) {
                Some(other) => Arc::clone(&other.terrain),
                None => Arc::new(Terrain::new(arena.size, &arena.walls, body.radius)),
            };
            let turning = match body.turn_rate * STEP {
                0.0 => Turning::Never,
                180.0.. => Turning::AtOnce,
                degrees => Turning::Limited(Point::at_angle(degrees)),
            };
            groups.push(GroupSetting {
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
        Arc::new(Setting { document, scale, arena, sight, groups, players, separating })
    }

    /// This setting if it is of that document and scale, which keeps the paths that it has worked out; or else a new one.
    pub fn with(self: &Arc<Self>, document: Arc<Document>, scale: f64) -> Arc<Setting> {
        let is_same = Arc::ptr_eq(&document, &self.document) && scale == self.scale;
        if is_same { Arc::clone(self) } else { Setting::new(document, scale) }
    }

    /// The values that the scene has for a group's params.
    pub fn params_of(&self, group: usize) -> Vec<Scalar> {
        let scene = &self.compiled().scene;
        let own = &scene.groups[group];
        let declared = scene.machines[own.machine].definition.params.iter();
        declared
            .map(|param| own.params.iter().find(|it| it.name == param.name).map_or(param.value, |it| it.value))
            .collect()
    }

    /// The point, or the nearest where one of the group fits: on the same side of a wall, if there is room there.
    pub fn fit_at(&self, group: usize, at: Point) -> Point {
        let own = &self.groups[group];
        own.terrain.walls.nearest_free_in_sight(at, &self.sight, own.body.radius * CORNER_REACH)
    }

    pub fn compiled(&self) -> &Compiled {
        &self.document.compiled
    }
}
