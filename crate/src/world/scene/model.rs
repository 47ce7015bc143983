//! A scene as its author wrote it. Names are in NFC.

use super::values;
use crate::definition::{Definition, Reader, Texts, Type, Variable};
use crate::diagnostic::catalogue::world as say;
use crate::diagnostic::{Error, Path};
use crate::text::nfc;
use crate::world::geometry::{Point, Rect};

/// The version of the scene format that this reads.
pub const FORMAT: u32 = 1;
/// The variable that is drawn as a bar if a group lists no bars of its own.
pub const DEFAULT_BAR: &str = "hp";

/// Machines with bodies in an arena.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// Of every random number in a run.
    pub seed: u32,
    /// About how many agents it starts with, in place of the groups' counts.
    pub population: Option<u32>,
    /// Where it takes place.
    pub arena: Arena,
    /// How the pointer moves by itself.
    pub pointer: PointerRoute,
    /// In the order written.
    pub machines: Vec<Machine>,
    /// In the order written, which is the order of their agents' ids.
    pub groups: Vec<Group>,
    /// Its buttons and keys.
    pub controls: Vec<Control>,
    /// The letters of the texts in its groups' `vars` and its controls' `with`.
    pub texts: Texts,
}

/// The ground that agents move on.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Arena {
    /// Its width and height.
    pub size: Point,
    /// They block bodies, sight and bullets.
    pub walls: Vec<Rect>,
    /// The document's `waypoints`.
    pub routes: Vec<Route>,
}

impl Arena {
    /// With every coordinate multiplied.
    pub fn scaled(&self, factor: f64) -> Arena {
        let mut scaled = self.clone();
        scaled.size = self.size * factor;
        scaled.walls.iter_mut().for_each(|wall| *wall = wall.scaled(factor));
        scaled.routes.iter_mut().flat_map(|route| &mut route.points).for_each(|at| *at = *at * factor);
        scaled
    }
}

/// A list of waypoints.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// As expressions name it.
    pub name: String,
    /// Never empty.
    pub points: Vec<Point>,
}

/// Where the pointer goes until the user takes over.
#[derive(Clone, Copy, Debug)]
pub struct PointerRoute {
    /// An index into [`Arena::routes`].
    pub route: Option<usize>,
    /// In units a second.
    pub speed: f64,
}

impl Default for PointerRoute {
    fn default() -> Self {
        Self { route: None, speed: 20.0 }
    }
}

/// One of a scene's machines.
#[derive(Clone, Debug)]
pub struct Machine {
    /// Its key in `machines`.
    pub name: String,
    /// Where it stands in the document, such as `machines.guard`.
    pub keys: Vec<crate::diagnostic::Key>,
    /// Its table.
    pub definition: Definition,
}

/// Agents that run one machine and start alike.
#[derive(Clone, Debug, Default)]
pub struct Group {
    /// As expressions name it.
    pub name: String,
    /// An index into [`Scene::machines`].
    pub machine: usize,
    /// How many there are at the start.
    pub count: u32,
    /// How many `spawn` stops at.
    pub limit: Option<u32>,
    /// Groups of other teams are its enemies.
    pub team: String,
    /// Whether its first living agent is `player`.
    pub is_player: bool,
    /// Where its agents start.
    pub start: Placement,
    /// In degrees at the start; random if there is none.
    pub heading: Option<f64>,
    /// Start values in place of the machine's.
    pub vars: Vec<Variable>,
    /// Values in place of the machine's.
    pub params: Vec<Variable>,
    /// The size and looks of each agent.
    pub body: Body,
    /// Ranges to draw round the followed agent.
    pub rings: Vec<Ring>,
    /// A variable, and its value when the bar is full.
    pub bars: Vec<(String, f64)>,
}

impl Group {
    /// The team `neutral` has no enemies and is nobody's.
    pub fn is_enemy_of(&self, other: &Group) -> bool {
        self.team != other.team && self.team != "neutral" && other.team != "neutral"
    }
}

/// Where a group's agents start.
#[derive(Clone, Debug, Default)]
pub enum Placement {
    /// At random, clear of walls.
    #[default]
    Anywhere,
    /// Never empty. Agents take them in turn, and gather round them once each is taken.
    Points(Vec<Point>),
    /// At random within this box.
    Area(Rect),
}

/// The radius of a range that is drawn.
#[derive(Clone, Debug)]
pub enum Ring {
    /// A number.
    Fixed(f64),
    /// A param or a variable.
    Named(String),
}

/// What an agent is in the arena.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// How far its centre stays from walls.
    pub radius: f64,
    /// Degrees a second.
    pub turn_rate: f64,
    /// Degrees.
    pub field_of_view: f64,
    /// From 0 to 1: how firmly it is pushed out of other bodies.
    pub separation: f64,
    /// Only for drawing: every body collides alike.
    pub shape: Shape,
    /// Of its rim, as `0xrrggbb`.
    pub color: Option<u32>,
}

impl Default for Body {
    fn default() -> Self {
        let turn_rate = f64::INFINITY;
        Self { radius: 2.0, turn_rate, field_of_view: 360.0, separation: 0.0, shape: Shape::Circle, color: None }
    }
}

/// How a body is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// The default.
    Circle,
    /// An arrowhead that points along its heading.
    Arrow,
    /// With a side facing forward.
    Square,
    /// With a corner facing forward.
    Diamond,
    /// A thin bar across its heading, like a door.
    Slab,
}

/// A button, and perhaps a key, that sends an event.
#[derive(Clone, Debug, Default)]
pub struct Control {
    /// A `KeyboardEvent.code`.
    pub key: Option<String>,
    /// What it sends.
    pub event: String,
    /// Whom it sends it to.
    pub to: Groups,
    /// The event's fields.
    pub fields: Vec<Variable>,
    /// Seconds between the presses that it makes itself.
    pub auto: Option<f64>,
}

/// A set of groups, by their places in [`Scene::groups`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Groups(u64);

impl Groups {
    /// Whether the group is one of them.
    pub fn has(self, group: usize) -> bool {
        self.0 >> group & 1 == 1
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl Iterator for Groups {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let group = if self.0 == 0 { None } else { Some(self.0.trailing_zeros() as usize) };
        self.0 &= self.0.wrapping_sub(1);
        group
    }
}

impl Scene {
    /// Whether a machine declares the field with this type; or none declares it, and it is a number or a boolean.
    pub(crate) fn can_receive(&self, event: &str, field: &str, kind: Type) -> bool {
        let mut declared = self.machines.iter().filter_map(|it| it.definition.field_type(event, field)).peekable();
        if declared.peek().is_none() { kind.is_numeric() } else { declared.any(|declared| declared.stands_for(kind)) }
    }

    /// The groups that pass the test.
    pub fn groups_where(&self, test: &dyn Fn(&Group) -> bool) -> Groups {
        Groups(self.groups.iter().rev().fold(0, |mask, group| mask << 1 | u64::from(test(group))))
    }

    /// The group of this name, and all on the team of this name.
    pub fn groups_named(&self, name: &str) -> Groups {
        self.groups_where(&|group| group.name == name || group.team == name)
    }

    /// The same, for a name that a caller gave.
    pub fn groups_or_error(&self, name: &str) -> Result<Groups, Error> {
        index_of(say::no_group_or_team, name, &self.group_and_team_names()).map(|_| self.groups_named(&nfc(name)))
    }

    /// The index of the group with this name.
    pub fn group(&self, name: &str) -> Result<usize, Error> {
        index_of(say::no_group, name, &self.group_names())
    }

    /// The index of the machine with this name.
    pub fn machine(&self, name: &str) -> Result<usize, Error> {
        index_of(say::no_machine_in_scene, name, &machine_names(&self.machines))
    }

    /// In the scene's order.
    pub fn group_names(&self) -> Vec<&str> {
        self.groups.iter().map(|group| &*group.name).collect()
    }

    /// Every name that `groups_named` knows.
    pub fn group_and_team_names(&self) -> Vec<&str> {
        let mut names = self.group_names();
        for Group { team, .. } in &self.groups {
            if !names.contains(&&**team) {
                names.push(team);
            }
        }
        names
    }
}

pub(super) fn machine_names(machines: &[Machine]) -> Vec<&str> {
    machines.iter().map(|machine| &*machine.name).collect()
}

/// Finds a name that a caller gave, or suggests another.
pub(crate) fn index_of(unknown: values::Complaint, name: &str, names: &[&str]) -> Result<usize, Error> {
    let mut reader = Reader::default();
    let index = values::reference(&mut reader, &nfc(name), &Path::ROOT, unknown, names);
    reader.finish(index.unwrap_or(0))
}
