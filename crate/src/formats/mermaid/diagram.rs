//! A diagram as Mermaid sees it: boxes, which box holds which, and arrows.

use rustc_hash::FxHashMap;

use crate::definition::limits;
use crate::diagnostic::Error;
use crate::formats::draft::{too_deep, too_many_states};
use crate::formats::findings::Line;

pub type ShapeId = usize;

/// The diagram as a whole.
pub const TOP: ShapeId = 0;

/// Branches of one fork or join that are compared with one another.
pub const MOST_BRANCHES: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    State,
    Choice,
    Fork,
    Join,
    /// A part of a composite state, between `--` lines.
    Region,
    /// `[*]` before an arrow.
    Start,
    /// `[*]` after an arrow.
    End,
}

#[derive(Debug, Default)]
pub struct Shape {
    pub id: String,
    pub kind: Kind,
    pub parent: ShapeId,
    pub line: Line,
    /// From `state "title" as id`.
    pub title: Option<String>,
    /// Its descriptions and the lines of its notes, still escaped.
    pub remarks: Vec<String>,
    /// Its children are all active at once.
    pub is_parallel: bool,
    /// The `[*]` shapes inside it: the start, then the end.
    pub terminals: [Option<ShapeId>; 2],
}

#[derive(Clone, Debug)]
pub struct Arrow {
    pub from: ShapeId,
    pub to: ShapeId,
    /// Still escaped.
    pub label: String,
    pub line: Line,
}

#[derive(Debug, Default)]
pub struct Diagram {
    pub shapes: Vec<Shape>,
    pub arrows: Vec<Arrow>,
    /// What follows the marker in each of an export's comments.
    pub comments: Vec<(String, Line)>,
    ids: FxHashMap<String, ShapeId>,
}

impl Diagram {
    pub fn add(&mut self, id: &str, kind: Kind, parent: ShapeId, line: Line) -> Result<ShapeId, Error> {
        // Room for the shapes that become no state: starts, ends, regions and forks.
        if self.shapes.len() > 4 * limits::STATES + limits::ROWS {
            return Err(too_many_states(line));
        }
        self.shapes.push(Shape { id: id.to_owned(), kind, parent, line, ..Shape::default() });
        Ok(self.shapes.len() - 1)
    }

    pub fn find(&self, id: &str) -> Option<ShapeId> {
        self.ids.get(id).copied()
    }

    /// As in Mermaid, a state belongs to the last composite that mentions it, unless that lies inside it.
    pub fn mention(&mut self, id: &str, scope: ShapeId, line: Line) -> Result<ShapeId, Error> {
        let Some(shape) = self.find(id) else {
            self.ids.insert(id.to_owned(), self.shapes.len());
            return self.add(id, Kind::State, scope, line);
        };
        if self.lineage(scope).nth(2 * limits::STATE_DEPTH).is_some() {
            return Err(too_deep(line));
        }
        if scope != TOP && !self.lineage(scope).any(|ancestor| ancestor == shape) {
            self.shapes[shape].parent = scope;
        }
        Ok(shape)
    }

    /// The `[*]` of a composite or region.
    pub fn terminal(&mut self, scope: ShapeId, kind: Kind, line: Line) -> Result<ShapeId, Error> {
        let index = usize::from(kind == Kind::End);
        let shape = self.shapes[scope].terminals[index].map_or_else(|| self.add("", kind, scope, line), Ok)?;
        self.shapes[scope].terminals[index] = Some(shape);
        Ok(shape)
    }

    /// The shape and those around it, innermost first, without the top.
    pub fn lineage(&self, shape: ShapeId) -> impl Iterator<Item = ShapeId> {
        std::iter::successors(Some(shape), |&shape| Some(self.shapes[shape].parent)).take_while(|&shape| shape != TOP)
    }

    pub fn kind(&self, shape: ShapeId) -> Kind {
        self.shapes[shape].kind
    }

    /// Whether it is drawn as a point that is passed through.
    pub fn is_passing(&self, shape: ShapeId) -> bool {
        matches!(self.kind(shape), Kind::Choice | Kind::Fork | Kind::Join)
    }

    /// By shape, the shapes directly inside it.
    pub fn children(&self) -> Vec<Vec<ShapeId>> {
        let mut children = vec![Vec::new(); self.shapes.len()];
        (1..self.shapes.len()).for_each(|shape| children[self.shapes[shape].parent].push(shape));
        children
    }

    /// By shape, the arrows that leave it.
    pub fn exits(&self) -> Vec<Vec<usize>> {
        let mut exits = vec![Vec::new(); self.shapes.len()];
        self.arrows.iter().enumerate().for_each(|(index, arrow)| exits[arrow.from].push(index));
        exits
    }

    /// Whether the two lie in different regions of one parallel state.
    pub fn are_concurrent(&self, first: ShapeId, second: ShapeId) -> bool {
        let shared = self.lineage(first).find(|&outer| self.lineage(second).any(|other| other == outer));
        shared.is_some_and(|shared| shared != first && shared != second && self.shapes[shared].is_parallel)
    }
}
