//! A machine as one C# class, in the language version that Unity takes.
//!
//! Which row wins and what it leaves and enters is not worked out here: `passes` prints the engine's own decisions and
//! plans. `runtime.cs` holds the clock and the queues, and the tests run it against the engine.

mod behaviour;
mod declarations;
mod expressions;
mod names;
mod passes;
mod scene;
mod text;

use super::findings::Findings;
use super::source::Source;
use crate::diagnostic::catalogue::formats as say;
use text::Text;

const RUNTIME: &str = include_str!("runtime.cs");

pub(super) fn write(source: &Source, findings: &mut Findings) -> String {
    let mut names = names::Identifiers::new(&source.program, &source.senses.used);
    let (behaviour, locals) = behaviour::print(&source.program, &names);
    let Some((passes, sets)) = passes::print(&source.program, &mut names, &locals, findings) else {
        return String::new();
    };
    let mut out = Text::default();
    declarations::head(&mut out, &source.program, &names);
    out.block(&format!("public sealed class {}", names.class), |out| {
        declarations::public(out, &source.program, &names);
        scene::interface(out, &source.senses.used, &names);
        out.section("What states and rows do", &behaviour);
        out.section("The table, for each set of active states: the first row that matches wins", &passes);
        declarations::private(out, &source.program, &names, &locals, &sets);
        out.verbatim(RUNTIME);
    });
    if !source.senses.used.is_empty() {
        findings.note(None, say::csharp_scene(&names.class));
    }
    out.finish()
}
