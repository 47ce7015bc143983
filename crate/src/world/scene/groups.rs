//! Reads a scene's groups, and checks them against their machines.

use super::values::{self, between, each_entry, is_within, list, reference, report_duplicate, whole};
use super::{Body, DEFAULT_BAR, Group, Machine, Ring, Scene, Shape, Start};
use crate::definition::text::{nfc, quoted};
use crate::definition::{Definition, Fields, Path, Reader, Scalar, Value, Variable};
use crate::world::built_ins::{ALLY, ENEMY};
use crate::world::limits;

const GROUP_KEYS: [&str; 13] = [
    "name", "machine", "count", "limit", "team", "player", "start", "heading", "vars", "params", "body", "rings",
    "bars",
];

/// Names with their values, as a machine declares them.
type Declared<'a> = Vec<(&'a str, Scalar)>;

pub fn read_all(reader: &mut Reader, value: &Value, path: &Path, scene: &mut Scene) -> Option<()> {
    list::<()>(reader, value, path, (limits::GROUPS, "groups"), &mut |reader, value, path| {
        let group = group(reader, value, path, &scene.machines)?;
        if !group.name.is_empty() && scene.groups.iter().any(|other| other.name == group.name) {
            report_duplicate(reader, &path.key("name"), "group", &group.name);
        }
        scene.groups.push(group);
        None
    });
    let total = scene.groups.iter().map(|group| group.count as usize).sum();
    is_within(reader, path, total, (limits::AGENTS, "agents")).then_some(())
}

fn group(reader: &mut Reader, value: &Value, path: &Path, machines: &[Machine]) -> Option<Group> {
    let fields = reader.object(value, path, &GROUP_KEYS)?;
    let name = fields.required("name", reader, side_name).unwrap_or_default();
    let machine = fields.required("machine", reader, |reader, value, path| {
        let name = reader.name(value, path)?;
        reference(reader, &name, path, "machine", &super::machine_names(machines))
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
        read_against(reader, &fields, &machines[machine].definition, &mut group);
    }
    Some(group)
}

fn side_name(reader: &mut Reader, value: &Value, path: &Path) -> Option<String> {
    let name = reader.name(value, path)?;
    if name == ENEMY || name == ALLY {
        let help = "In expressions it means the other teams or one's own. Choose another name, such as \"enemies\".";
        reader.error("reserved", path, &format!("{} can't name a group or team", quoted(&name)), help);
    }
    Some(name)
}

/// The keys that name a machine's variables and params.
fn read_against(reader: &mut Reader, fields: &Fields, definition: &Definition, group: &mut Group) {
    let vars: Declared = definition.vars.iter().map(|var| (&*var.name, var.value)).collect();
    let params: Declared = definition.params.iter().map(|param| (&*param.name, param.value)).collect();
    let mut overrides = |key, thing, declared: &Declared| {
        let read = fields.optional(key, reader, |reader, value, path| {
            let values = Variable::read_all(reader, value, path)?;
            for Variable { name, value } in &values {
                check_type(reader, name, &path.key(name), thing, declared, value.is_boolean());
            }
            Some(values)
        });
        read.unwrap_or_default()
    };
    (group.vars, group.params) = (overrides("vars", "variable", &vars), overrides("params", "param", &params));

    let both = [&params[..], &vars[..]].concat();
    let rings = fields.optional("rings", reader, |reader, value, path| {
        list(reader, value, path, (limits::MARKS, "rings"), &mut |reader, value, path| {
            let Value::Text(name) = value else {
                return between(0.0, limits::EXTENT)(reader, value, path).map(Ring::Fixed);
            };
            let name = nfc(name);
            check_type(reader, &name, path, "param or variable", &both, false);
            Some(Ring::Named(name))
        })
    });
    group.rings = rings.unwrap_or_default();

    fields.optional("bars", reader, |reader, value, path| {
        each_entry(reader, value, path, (limits::MARKS, "bars"), &mut |reader, key, value, path| {
            let name = nfc(key);
            check_type(reader, &name, path, "variable", &vars, false);
            group.bars.extend(between(0.001, 1e15)(reader, value, path).map(|full| (name, full)));
        })
    });
    let health = group.vars.iter().chain(&definition.vars).find(|var| var.name == DEFAULT_BAR);
    if let (false, Some(&Variable { value: Scalar::Number(full @ 0.001..), .. })) = (fields.has("bars"), health) {
        group.bars.push((DEFAULT_BAR.into(), full));
    }
}

fn check_type(reader: &mut Reader, name: &str, path: &Path, thing: &str, declared: &Declared, is_boolean: bool) {
    let names: Vec<&str> = declared.iter().map(|pair| pair.0).collect();
    let index = reference(reader, name, path, thing, &names);
    if index.is_some_and(|index| declared[index].1.is_boolean() != is_boolean) {
        let [is, wanted] = if is_boolean { ["a number", "true or false"] } else { ["true or false", "a number"] };
        let message = format!("{} is {is} in the machine, but {wanted} here", quoted(name));
        reader.error("wrong-type", path, &message, "Give both the same type.");
    }
}

fn start(reader: &mut Reader, value: &Value, path: &Path) -> Option<Start> {
    match value {
        Value::Object(_) => {
            reader.object(value, path, &["area"])?.required("area", reader, values::rect).map(Start::Area)
        }
        Value::List(items) if matches!(items.first(), None | Some(Value::List(_))) => {
            values::points(reader, value, path, limits::AGENTS).map(Start::Points)
        }
        _ => values::point(reader, value, path).map(|at| Start::Points(vec![at])),
    }
}

fn body(reader: &mut Reader, value: &Value, path: &Path) -> Option<Body> {
    const SHAPES: [Shape; 5] = [Shape::Circle, Shape::Arrow, Shape::Square, Shape::Diamond, Shape::Slab];
    let fields =
        reader.object(value, path, &["radius", "turn_rate", "field_of_view", "separation", "shape", "color"])?;
    let usual = Body::default();
    let shape = fields.optional("shape", reader, |reader, value, path| {
        reader.choice(value, path, "shape", &["circle", "arrow", "square", "diamond", "slab"])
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
