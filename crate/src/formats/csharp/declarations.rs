//! The types, fields and tables of the class.

use super::behaviour::Locals;
use super::expressions::number;
use super::names::Identifiers;
use super::passes::NamedSet;
use super::text::{Text, string};
use crate::compile::{EffectKind, Program, ROOT};
use crate::definition::Scalar;

pub fn head(out: &mut Text, program: &Program, names: &Identifiers) {
    out.comment(&format!("{}, exported by Stateyard. To change it, edit the table and export it again.", names.class));
    program.definition.root.note.iter().flat_map(|note| note.lines()).for_each(|line| out.comment(line));
    out.gap();
    out.line("using System;");
    out.line("using System.Collections.Generic;");
    out.gap();
    out.comment("A table may leave parts of this unused, or hold a guard that is always false.");
    out.line("#pragma warning disable 162, 219, 414, 429, 1717, 1718");
    out.gap();
}

/// By emit: whether it ever carries fields.
fn have_fields(program: &Program) -> Vec<bool> {
    let mut have = vec![false; program.emits.len()];
    let emits = program.effects.iter().filter(|effect| effect.kind == EffectKind::Emit && !effect.fields.is_empty());
    emits.for_each(|effect| have[effect.name as usize] = true);
    have
}

pub fn public(out: &mut Text, program: &Program, names: &Identifiers) {
    out.list("public enum State", &names.states[1..], "");
    out.gap();
    out.line("/// <summary>Other stands for any event that the table does not name.</summary>");
    out.list("public enum Event", &names.events, "");
    out.gap();
    out.line("/// <summary>The numbers that come with an event or an emit. True is 1, and false 0.</summary>");
    out.block("public struct Fields", |out| {
        names.fields.iter().for_each(|field| out.line(&format!("public double {field};")))
    });
    out.gap();
    for (variable, name) in names.variables.iter().enumerate() {
        if variable == program.definition.vars.len() {
            out.gap();
            out.comment("Params, which the machine reads and never sets.");
        }
        out.line(&match program.declared(program.variable_at(variable as u32)) {
            Scalar::Boolean(value) => format!("public bool {name} = {value};"),
            value => format!("public double {name} = {};", number(value.as_f64())),
        });
    }
    out.gap();
    for (hook, has_fields) in names.hooks.iter().zip(have_fields(program)) {
        out.line(&format!("public event Action{} {hook};", if has_fields { "<Fields>" } else { "" }));
    }
    out.gap();
    let ends = program.chart.children(ROOT).filter(|&state| program.chart.is_end(state));
    let ends: Vec<String> = ends.map(|state| format!("Is({})", names.state(state))).collect();
    out.line("/// <summary>Whether the machine has ended in a top-level final state.</summary>");
    out.line(&format!("public bool Done => {};", if ends.is_empty() { "false".into() } else { ends.join(" || ") }));
    out.gap();
    let has_scene = !names.scene.is_empty();
    out.line("/// <summary>Give each agent its own number, or its own seed, for random numbers of its own.</summary>");
    let scene = if has_scene { "IScene scene, " } else { "" };
    out.block(&format!("public {}({scene}ulong seed = 0, uint agent = 0)", names.class), |out| {
        out.line(if has_scene { "_scene = scene;" } else { "" });
        out.line("_random = Stream(seed, agent);");
        out.line("for (int i = 0; i < _timers.Length; i++) _timers[i] = Never;");
    });
}

pub fn private(out: &mut Text, program: &Program, names: &Identifiers, locals: &Locals, sets: &[NamedSet]) {
    out.section("Names and tables", &Text::default());
    let set_names: Vec<String> =
        ["None".to_owned()].into_iter().chain(sets.iter().map(|set| set.name.clone())).collect();
    out.list("enum Set", &set_names, "");
    out.list("enum Hook", &names.emits, "");
    out.gap();
    let leaves = sets.iter().map(|set| {
        format!("new[] {{ {} }}", set.leaves.iter().map(|&leaf| names.state(leaf)).collect::<Vec<_>>().join(", "))
    });
    out.list(
        "static readonly State[][] LeavesOf =",
        &["new State[1]".to_owned()].into_iter().chain(leaves).collect::<Vec<_>>(),
        ";",
    );
    out.list(
        "static readonly string[] StateNames =",
        &program.chart.names.iter().skip(1).map(string).collect::<Vec<_>>(),
        ";",
    );
    out.line(&format!(
        "readonly double[] _timers = new double[{}], _heldSince = new double[{}];",
        locals.timer_count, locals.held_count
    ));
    out.line(if names.scene.is_empty() { "" } else { "readonly IScene _scene;" });
    for history in program.chart.states.iter().flat_map(|state| &state.histories) {
        out.line(&format!("Set {} = Set.None;", names.actions[*history as usize][3]));
    }
    event_named(out, program, names);
    let mut body = Text::default();
    for ((emit, hook), has_fields) in names.emits.iter().zip(&names.hooks).zip(have_fields(program)) {
        body.line(&format!(
            "if (hook == Hook.{emit}) this.{hook}?.Invoke({});",
            if has_fields { "fields" } else { "" }
        ));
    }
    out.method("void CallHook(Hook hook, Fields fields)", &body);
}

fn event_named(out: &mut Text, program: &Program, names: &Identifiers) {
    out.gap();
    out.block("public static Event EventNamed(string name)", |out| {
        out.line("name = name.Normalize();");
        let events = || program.events.iter().enumerate().skip(1);
        events().for_each(|(id, name)| {
            out.line(&format!("if (name == {}) return {};", string(name), names.event(id as u32)))
        });
        // The narrowest pattern first.
        let mut patterns: Vec<_> =
            events().filter(|(_, name)| name.ends_with(".*")).map(|(id, name)| (name.len(), id as u32)).collect();
        patterns.sort_unstable();
        for (_, id) in patterns.into_iter().rev() {
            let stem = string(program.events.name(id).trim_end_matches('*'));
            out.line(&format!(
                "if ((name + \".\").StartsWith({stem}, StringComparison.Ordinal)) return {};",
                names.event(id)
            ));
        }
        out.line(&format!("return {};", names.event(0)));
    });
}
