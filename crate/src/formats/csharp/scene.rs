//! The interface through which a game gives the machine a scene's senses and actions.

use super::names::{Identifiers, as_written, scope};
use super::text::Text;
use crate::compile::{Form, Type};
use crate::formats::code::built_ins::describe;
use crate::formats::code::senses::Use;

fn type_name(kind: Option<Type>, absent: &'static str) -> &'static str {
    kind.map_or(absent, |kind| ["double", "bool", "object", "Place"][kind as usize])
}

pub fn interface(out: &mut Text, uses: &[Use], names: &Identifiers) {
    if uses.is_empty() {
        return;
    }
    out.gap();
    out.line("/// <summary>A point in your world, in your own units.</summary>");
    out.line("public struct Place { public double X, Y; }");
    out.gap();
    out.line(
        "/// <summary>What the machine senses and does. An agent is any object of yours, or null for nobody.</summary>",
    );
    out.block("public interface IScene", |out| {
        for it in uses {
            let (wanted, help) = describe(it.form, &it.name);
            let mut taken = scope("");
            let parameters = it.arguments.iter().enumerate().map(|(index, (label, kind))| {
                let usual = if it.form == Form::Call { wanted.get(index).copied() } else { None };
                let fallback = ["value", "value", "agent", "place"][kind.map_or(0, |kind| kind as usize)];
                let name = label.as_deref().or(usual).unwrap_or(fallback);
                let name = if name == "event" { "eventName" } else { name };
                format!("{} {}", type_name(*kind, "string"), taken.claim(&as_written(name), "_"))
            });
            let parameters = format!("({});", parameters.collect::<Vec<_>>().join(", "));
            out.gap();
            if !help.is_empty() {
                out.comment(help);
            }
            let rest = if it.form == Form::Name { " { get; }" } else { &parameters };
            out.line(&format!("{} {}{rest}", type_name(it.returns, "void"), names.scene[&it.own_key()]));
        }
    });
}
