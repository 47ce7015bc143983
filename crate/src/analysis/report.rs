//! Diagnostics as a compiler prints them.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::locate::{Location, Remark, locate};

/// Bytes of a line that are kept on each side of the place, so that a document on one line costs no more than another.
const CONTEXT: usize = 400;

/// Each remark with its line of the JSON text, and a blank line between them.
pub fn report(text: &str, remarks: &[Remark], file: &str, color: bool) -> String {
    let renderer = if color { Renderer::styled() } else { Renderer::plain() };
    let render = |(remark, location)| renderer.render(&[excerpt(text, remark, &location, file)]);
    remarks.iter().zip(locate(text, remarks)).map(render).collect::<Vec<_>>().join("\n\n")
}

fn excerpt<'a>(text: &'a str, remark: &'a Remark, location: &Location, file: &'a str) -> Group<'a> {
    let place = location.bytes.start;
    let before = &text[text.floor_char_boundary(place.saturating_sub(CONTEXT))..place];
    let before = before.rsplit('\n').next().unwrap_or_default().trim_start_matches('\u{feff}');
    let after = text[place..text.floor_char_boundary(place + CONTEXT)].lines().next().unwrap_or_default();
    let marked = before.len()..before.len() + location.bytes.len().min(after.len());
    let label = (!remark.path.is_empty()).then_some(remark.path.as_str());
    let snippet = Snippet::source(format!("{before}{after}"))
        .line_start(location.line as usize)
        .annotation(AnnotationKind::Primary.span(marked).label(label));
    let level = if remark.severity == "warning" { Level::WARNING } else { Level::ERROR };
    // The renderer passes a help line through as it is, and names in it come from the document.
    let help = remark.help.iter().map(|help| Level::HELP.message(help.replace(char::is_control, "\u{fffd}")));
    let group = Group::with_title(level.primary_title(&remark.message).id(&remark.code));
    // The renderer counts the column itself, which it can't do on a line that has been cut.
    let group = if before.chars().count() + 1 == location.column as usize {
        group.element(snippet.path(file))
    } else {
        let origin = Origin::path(file).line(location.line as usize).char_column(location.column as usize);
        group.element(origin).element(snippet)
    };
    group.elements(help)
}
