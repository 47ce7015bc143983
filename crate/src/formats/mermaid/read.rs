//! A state diagram as a machine.

use super::arrows::Arrows;
use super::states::Reading;
use super::{forks, syntax};
use crate::diagnostic::Error;
use crate::formats::draft::Draft;

pub fn read(text: &str) -> Result<Draft, Error> {
    let mut draft = Draft::default();
    // Text that was copied from a web page has non-breaking spaces.
    let mut diagram = syntax::parse(&text.replace('\u{a0}', " "), &mut draft.findings)?;
    let is_export = !diagram.comments.is_empty();
    forks::dissolve_regions(&mut diagram);
    if !is_export {
        forks::make_parallel(&mut diagram, &mut draft.findings)?;
    }
    draft.in_scene = is_export;
    let mut draft = Arrows::read(Reading::of_states(&diagram, draft, is_export)?)?;
    draft.declare_unknown(!is_export);
    Ok(draft)
}
