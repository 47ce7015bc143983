//! A scene as its author wrote it. Names are in NFC.

mod groups;
mod keys;
mod read;
mod values;

pub use values::parse_color;
#[cfg(feature = "world")]
pub(crate) use values::{UNLIMITED, each_entry, seed, whole};

use super::geometry::{Point, Rect};
use crate::definition::text::nfc;
use crate::definition::{Definition, Error, Path, Reader, Variable};
use crate::diagnostic::catalogue::world as say;

/// The version of the scene format that this reads.
pub const FORMAT: u32 = 1;
/// The variable that is drawn as a bar if a group lists no bars of its own.
pub const DEFAULT_BAR: &str = "hp";

#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub seed: u32,
    /// About how many agents it starts with, in place of the groups' counts.
    pub population: Option<u32>,
    pub arena: Arena,
    pub pointer: PointerRoute,
    pub machines: Vec<Machine>,
    pub groups: Vec<Group>,
    pub controls: Vec<Control>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Arena {
    pub size: Point,
    pub walls: Vec<Rect>,
    pub routes: Vec<Route>,
}

impl Arena {
    pub fn scaled(&self, factor: f64) -> Arena {
        let mut scaled = self.clone();
        scaled.size = self.size * factor;
        scaled.walls.iter_mut().for_each(|wall| *wall = wall.scaled(factor));
        scaled.routes.iter_mut().flat_map(|route| &mut route.points).for_each(|at| *at = *at * factor);
        scaled
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub name: String,
    /// Never empty.
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, Debug)]
pub struct PointerRoute {
    pub route: Option<usize>,
    pub speed: f64,
}

impl Default for PointerRoute {
    fn default() -> Self {
        Self { route: None, speed: 20.0 }
    }
}

#[derive(Clone, Debug)]
pub struct Machine {
    pub name: String,
    /// Where it stands in the document, such as `machines.guard`.
    pub keys: Vec<crate::diagnostic::Key>,
    pub definition: Definition,
}

#[derive(Clone, Debug, Default)]
pub struct Group {
    pub name: String,
    pub machine: usize,
    pub count: u32,
    pub limit: Option<u32>,
    pub team: String,
    pub is_player: bool,
    pub start: Start,
    pub heading: Option<f64>,
    pub vars: Vec<Variable>,
    pub params: Vec<Variable>,
    pub body: Body,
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

#[derive(Clone, Debug, Default)]
pub enum Start {
    #[default]
    Anywhere,
    /// Never empty. Agents take them in turn, and gather round them once each is taken.
    Points(Vec<Point>),
    Area(Rect),
}

#[derive(Clone, Debug)]
pub enum Ring {
    Fixed(f64),
    /// A param or a variable.
    Named(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    pub radius: f64,
    /// Degrees a second.
    pub turn_rate: f64,
    /// Degrees.
    pub field_of_view: f64,
    pub separation: f64,
    pub shape: Shape,
    pub color: Option<u32>,
}

impl Default for Body {
    fn default() -> Self {
        let turn_rate = f64::INFINITY;
        Self { radius: 2.0, turn_rate, field_of_view: 360.0, separation: 0.0, shape: Shape::Circle, color: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Circle,
    Arrow,
    Square,
    Diamond,
    Slab,
}

#[derive(Clone, Debug, Default)]
pub struct Control {
    /// A `KeyboardEvent.code`.
    pub key: Option<String>,
    pub event: String,
    pub to: Groups,
    pub fields: Vec<Variable>,
    /// Seconds between the presses that it makes itself.
    pub auto: Option<f64>,
}

/// A set of groups, by their places in [`Scene::groups`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Groups(u64);

impl Groups {
    pub fn has(self, group: usize) -> bool {
        self.0 >> group & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl Iterator for Groups {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let group = if self.0 == 0 { None } else { Some(self.0.trailing_zeros() as usize) };
        self.0 &= self.0.wrapping_sub(1);
        group
    }
}

impl Scene {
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

    pub fn group(&self, name: &str) -> Result<usize, Error> {
        index_of(say::no_group, name, &self.group_names())
    }

    pub fn machine(&self, name: &str) -> Result<usize, Error> {
        index_of(say::no_machine_in_scene, name, &machine_names(&self.machines))
    }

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

fn machine_names(machines: &[Machine]) -> Vec<&str> {
    machines.iter().map(|machine| &*machine.name).collect()
}

/// Finds a name that a caller gave, or suggests another.
pub(crate) fn index_of(unknown: values::Complaint, name: &str, names: &[&str]) -> Result<usize, Error> {
    let mut reader = Reader::default();
    let index = values::reference(&mut reader, &nfc(name), &Path::ROOT, unknown, names);
    reader.finish(index.unwrap_or(0))
}
