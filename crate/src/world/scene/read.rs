//! From a document to a [`Scene`], with every mistake reported. Expressions are checked when it is compiled.

use super::model::{Arena, Control, FORMAT, Machine, PointerRoute, Route, Scene};
use super::values::{self, UNLIMITED, between, each_entry, list, reference, whole};
use super::{groups, keys};
use crate::definition::{Definition, Fields, Reader, Value, Variable};
use crate::diagnostic::Path;
use crate::diagnostic::catalogue::compile;
use crate::diagnostic::catalogue::world as say;
use crate::text::nfc;
use crate::world::geometry::{Point, point};
use crate::world::limits;

const SCENE_KEYS: [&str; 13] = [
    "format",
    "title",
    "seed",
    "arena",
    "pointer",
    "machines",
    "groups",
    "controls",
    "population",
    "lesson",
    "layout",
    "colors",
    "$schema",
];
const DEFAULT_SIZE: Point = point(160.0, 100.0);

impl Scene {
    /// Whether a document is meant as a scene, and not as a bare machine.
    pub fn is_scene(value: &Value) -> bool {
        value.get("machines").is_some() || value.get("groups").is_some()
    }

    /// Reads what it can. The result is only fit to run if the reader has no errors.
    pub fn read(reader: &mut Reader, value: &Value) -> Option<Scene> {
        refuse_newer(reader, value)?;
        let fields = reader.object(value, &Path::ROOT, &SCENE_KEYS)?;
        if !matches!(value.get("format"), Some(Value::Number(format)) if *format == f64::from(FORMAT)) {
            reader.report(say::scene_lacks_format().at(&Path::ROOT.key("format")));
        }
        let mut scene = Scene {
            seed: fields.optional("seed", reader, values::seed).unwrap_or(1),
            arena: Arena { size: DEFAULT_SIZE, ..Arena::default() },
            ..Scene::default()
        };
        fields.optional("arena", reader, |reader, value, path| arena(reader, value, path, &mut scene.arena));
        let route = fields.optional("pointer", reader, |reader, value, path| pointer(reader, value, path, &scene));
        scene.pointer = route.unwrap_or_default();
        scene.machines = fields.required("machines", reader, machines).unwrap_or_default();
        fields.required("groups", reader, |reader, value, path| groups::read_all(reader, value, path, &mut scene));
        let controls = fields.optional("controls", reader, |reader, value, path| {
            list(reader, value, path, (limits::CONTROLS, say::counted_controls), &mut |reader, value, path| {
                control(reader, value, path, &mut scene)
            })
        });
        scene.controls = controls.unwrap_or_default();
        scene.population = fields.optional("population", reader, population);
        check_presentation(reader, &fields);
        Some(scene)
    }
}

/// Before anything else, because the other complaints about a newer scene would mislead.
fn refuse_newer(reader: &mut Reader, value: &Value) -> Option<()> {
    match value.get("format") {
        Some(&Value::Number(format)) if format > f64::from(FORMAT) => {
            reader.report(say::scene_is_newer(format, FORMAT).at(&Path::ROOT.key("format")));
            None
        }
        _ => Some(()),
    }
}

fn arena(reader: &mut Reader, value: &Value, path: &Path, arena: &mut Arena) -> Option<()> {
    let fields = reader.object(value, path, &["size", "walls", "waypoints"])?;
    arena.size = fields.optional("size", reader, values::size).unwrap_or(DEFAULT_SIZE);
    let walls = fields.optional("walls", reader, |reader, value, path| {
        list(reader, value, path, (limits::WALLS, say::counted_walls), &mut values::rect)
    });
    arena.walls = walls.unwrap_or_default();
    fields.optional("waypoints", reader, |reader, value, path| {
        each_entry(reader, value, path, (limits::ROUTES, say::counted_routes), &mut |reader, key, value, path| {
            let name = nfc(key);
            if arena.routes.iter().any(|route| route.name == name) {
                reader.report(say::route_twice(&name).at(path));
            }
            let points = values::points(reader, value, path, limits::ROUTE_POINTS).unwrap_or(vec![Point::ZERO]);
            arena.routes.push(Route { name, points });
        })
    })
}

fn pointer(reader: &mut Reader, value: &Value, path: &Path, scene: &Scene) -> Option<PointerRoute> {
    let fields = reader.object(value, path, &["route", "speed"])?;
    let route = fields.optional("route", reader, |reader, value, path| {
        let name = reader.name(value, path)?;
        reference(reader, &name, path, say::no_route, &scene.arena.route_names())
    });
    let speed = fields.optional("speed", reader, between(0.0, limits::EXTENT));
    Some(PointerRoute { route, speed: speed.unwrap_or(PointerRoute::default().speed) })
}

impl Arena {
    /// In the scene's order.
    pub fn route_names(&self) -> Vec<&str> {
        self.routes.iter().map(|route| &*route.name).collect()
    }
}

fn machines(reader: &mut Reader, value: &Value, path: &Path) -> Option<Vec<Machine>> {
    let mut machines: Vec<Machine> = Vec::new();
    each_entry(reader, value, path, (limits::MACHINES, say::counted_machines), &mut |reader, key, value, path| {
        if key.chars().count() > limits::NAME {
            return reader.report(say::machine_name_too_long(key).at(&Path::ROOT.key("machines")));
        }
        let name = nfc(key);
        if machines.iter().any(|machine| machine.name == name) {
            reader.report(say::machine_twice(&name).at(path));
        }
        let definition = Definition::read(reader, value, path).unwrap_or_default();
        machines.push(Machine { name, keys: path.keys(), definition });
    })?;
    Some(machines)
}

fn control(reader: &mut Reader, value: &Value, path: &Path, scene: &mut Scene) -> Option<Control> {
    let fields = reader.object(value, path, &["label", "key", "send", "to", "with", "auto"])?;
    fields.required("label", reader, Reader::text);
    let to = fields.optional("to", reader, |reader, value, path| {
        let name = reader.name(value, path)?;
        reference(reader, &name, path, say::no_group_or_team, &scene.group_and_team_names())?;
        Some(scene.groups_named(&name))
    });
    let key = fields.optional("key", reader, keys::read);
    let event = fields.required("send", reader, Reader::name).unwrap_or_default();
    let with = fields.optional("with", reader, |reader, value, path| {
        let with = Variable::read_plain(reader, value, path, &mut scene.texts)?;
        for Variable { name, value } in &with {
            if !scene.can_receive(&event, name, value.kind()) {
                reader.report(compile::field_not_declared(&event, name, value.kind().word()).at(&path.key(name)));
            }
        }
        Some(with)
    });
    Some(Control {
        key,
        event,
        to: to.unwrap_or(scene.groups_where(&|_| true)),
        fields: with.unwrap_or_default(),
        auto: fields.optional("auto", reader, between(0.01, limits::EXTENT)),
    })
}

/// The slider's value, if it has one.
fn population(reader: &mut Reader, value: &Value, path: &Path) -> Option<u32> {
    let fields = reader.object(value, path, &["value", "min", "max"])?;
    let [min, max] = ["min", "max"].map(|key| fields.required(key, reader, whole(limits::AGENTS)));
    if min.zip(max).is_some_and(|(min, max)| min > max) {
        reader.report(say::population_min_above_max().at(&path.key("min")));
    }
    fields.optional("value", reader, whole(limits::AGENTS))
}

/// What only the page uses.
fn check_presentation(reader: &mut Reader, fields: &Fields) {
    for key in ["title", "lesson", "$schema"] {
        fields.optional(key, reader, Reader::text);
    }
    let by_state = |key, reader: &mut Reader, check: fn(&mut Reader, &Value, &Path) -> bool| {
        fields.optional(key, reader, |reader, value, path| {
            each_entry(reader, value, path, UNLIMITED, &mut |reader, _, value, path| {
                each_entry(reader, value, path, UNLIMITED, &mut |reader, _, value, path| {
                    check(reader, value, path);
                });
            })
        })
    };
    by_state("layout", reader, |reader, value, path| values::point(reader, value, path).is_some());
    by_state("colors", reader, |reader, value, path| values::color(reader, value, path).is_some());
}
