//! Reads a scene's groups, and checks them against their machines.

use super::model::{Body, DEFAULT_BAR, Group, Machine, Placement, Ring, Scene, Shape, machine_names};
use super::values::{self, Complaint, between, each_entry, is_within, list, reference, whole};
use crate::definition::{Definition, Fields, Reader, Scalar, Texts, Type, Value, Variable};
use crate::diagnostic::Path;
use crate::diagnostic::catalogue::compile::no_variable;
use crate::diagnostic::catalogue::world as say;
use crate::text::nfc;
use crate::world::built_ins::{ALLY, ENEMY};
use crate::world::limits;

const GROUP_KEYS: [&str; 13] = [
    "name", "machine", "count", "limit", "team", "player", "start", "heading", "vars", "params", "body", "rings",
    "bars",
];

/// Names with their values, as a machine declares them.
type Declared<'a> = Vec<(&'a str, Scalar)>;

pub fn read_all(reader: &mut Reader, value: &Value, path: &Path, scene: &mut Scene) -> Option<()> {
    list::<()>(reader, value, path, (limits::GROUPS, say::counted_groups), &mut |reader, value, path| {
        let group = group(reader, value, path, &scene.machines, &mut scene.texts)?;
        if !group.name.is_empty() && scene.groups.iter().any(|other| other.name == group.name) {
            reader.report(say::group_twice(&group.name).at(&path.key("name")));
        }
        scene.groups.push(group);
        None
    });
    let total = scene.groups.iter().map(|group| group.count as usize).sum();
    is_within(reader, path, total, (limits::AGENTS, say::counted_agents)).then_some(())
}

fn group(reader: &mut Reader, value: &Value, path: &Path, machines: &[Machine], texts: &mut Texts) -> Option<Group> {
    let fields = reader.object(value, path, &GROUP_KEYS)?;
    let name = fields.required("name", reader, side_name).unwrap_or_default();
    let machine = fields.required("machine", reader, |reader, value, path| {
        let name = reader.name(value, path)?;
        reference(reader, &name, path, say::no_machine_in_scene, &machine_names(machines))
    });
    let mut group = Group {
        machine: machine.unwrap_or(usize::MAX),
        count: fields.optional("count", reader, whole(limits::AGENTS)).unwrap_or(1),
        limit: fields.optional("limit", reader, whole(limits::AGENTS)),
        team: fields.optional("team", reader, side_name).unwrap_or_else(|| name.clone()),
        is_player: fields.optional("player", reader, Reader::boolean).unwrap_or(false),
        start: fields.optional("start", reader, start).unwrap_or_default(),
        heading: fields.optional("heading", reader, between(-360.0, 360.0)),
        body: fields.optional("body", reader, body).unwrap_or_default(),
        name,
        ..Group::default()
    };
    if let Some(machine) = machine {
        read_against(reader, &fields, &machines[machine].definition, &mut group, texts);
    }
    Some(group)
}

fn side_name(reader: &mut Reader, value: &Value, path: &Path) -> Option<String> {
    let name = reader.name(value, path)?;
    if name == ENEMY || name == ALLY {
        reader.report(say::reserved_group_name(&name).at(path));
    }
    Some(name)
}

/// The keys that name a machine's variables and params.
fn read_against(reader: &mut Reader, fields: &Fields, definition: &Definition, group: &mut Group, texts: &mut Texts) {
    let vars: Declared = definition.vars.iter().map(|var| (&*var.name, var.value)).collect();
    let params: Declared = definition.params.iter().map(|param| (&*param.name, param.value)).collect();
    let mut overrides = |key, unknown: Complaint, declared: &Declared| {
        let read = fields.optional(key, reader, |reader, value, path| {
            let values = if key == "params" {
                Variable::read_all(reader, value, path)
            } else {
                Variable::read_plain(reader, value, path, texts)
            }?;
            for Variable { name, value } in &values {
                check_type(reader, name, &path.key(name), unknown, declared, value.kind());
            }
            Some(values)
        });
        read.unwrap_or_default()
    };
    (group.vars, group.params) = (overrides("vars", no_variable, &vars), overrides("params", say::no_param, &params));

    let both = [&params[..], &vars[..]].concat();
    let rings = fields.optional("rings", reader, |reader, value, path| {
        list(reader, value, path, (limits::MARKS, say::counted_rings), &mut |reader, value, path| {
            let Value::Text(name) = value else {
                return between(0.0, limits::EXTENT)(reader, value, path).map(Ring::Fixed);
            };
            let name = nfc(name);
            check_type(reader, &name, path, say::no_param_or_variable, &both, Type::Number);
            Some(Ring::Named(name))
        })
    });
    group.rings = rings.unwrap_or_default();

    fields.optional("bars", reader, |reader, value, path| {
        each_entry(reader, value, path, (limits::MARKS, say::counted_bars), &mut |reader, key, value, path| {
            let name = nfc(key);
            check_type(reader, &name, path, no_variable, &vars, Type::Number);
            group.bars.extend(between(0.001, 1e15)(reader, value, path).map(|full| (name, full)));
        })
    });
    let health = group.vars.iter().chain(&definition.vars).find(|var| var.name == DEFAULT_BAR);
    if let (false, Some(&Variable { value: Scalar::Number(full @ 0.001..), .. })) = (fields.has("bars"), health) {
        group.bars.push((DEFAULT_BAR.into(), full));
    }
}

fn check_type(reader: &mut Reader, name: &str, path: &Path, unknown: Complaint, declared: &Declared, kind: Type) {
    let names: Vec<&str> = declared.iter().map(|pair| pair.0).collect();
    let index = reference(reader, name, path, unknown, &names);
    if let Some(declared) = index.map(|index| declared[index].1.kind()).filter(|&declared| declared != kind) {
        reader.report(say::type_differs_from_machine(name, declared.term(), kind.term()).at(path));
    }
}

fn start(reader: &mut Reader, value: &Value, path: &Path) -> Option<Placement> {
    match value {
        Value::Object(_) => {
            reader.object(value, path, &["area"])?.required("area", reader, values::rect).map(Placement::Area)
        }
        Value::List(items) if matches!(items.first(), None | Some(Value::List(_))) => {
            values::points(reader, value, path, limits::AGENTS).map(Placement::Points)
        }
        _ => values::point(reader, value, path).map(|at| Placement::Points(vec![at])),
    }
}

fn body(reader: &mut Reader, value: &Value, path: &Path) -> Option<Body> {
    const SHAPES: [Shape; 5] = [Shape::Circle, Shape::Arrow, Shape::Square, Shape::Diamond, Shape::Slab];
    let fields =
        reader.object(value, path, &["radius", "turn_rate", "field_of_view", "separation", "shape", "color"])?;
    let usual = Body::default();
    let shape = fields.optional("shape", reader, |reader, value, path| {
        reader.one_of(value, path, &["circle", "arrow", "square", "diamond", "slab"], say::no_shape)
    });
    Some(Body {
        radius: fields.optional("radius", reader, between(0.01, 1_000.0)).unwrap_or(usual.radius),
        turn_rate: fields.optional("turn_rate", reader, between(0.0, limits::EXTENT)).unwrap_or(usual.turn_rate),
        field_of_view: fields.optional("field_of_view", reader, between(0.0, 360.0)).unwrap_or(usual.field_of_view),
        separation: fields.optional("separation", reader, between(0.0, 1.0)).unwrap_or(usual.separation),
        shape: shape.map_or(usual.shape, |index| SHAPES[index]),
        color: fields.optional("color", reader, values::color),
    })
}
