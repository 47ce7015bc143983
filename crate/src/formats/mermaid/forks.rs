//! A fork whose branches run side by side up to a join is a parallel state, with a region for each branch.

use super::diagram::{Arrow, Diagram, Kind, MOST_BRANCHES, ShapeId, TOP};
use crate::diagnostic::Error;
use crate::diagnostic::catalogue::formats as say;
use crate::formats::findings::Findings;

/// Arrows followed in all, so that many forks in one large diagram stay quick.
const STEPS: usize = 2_000_000;

/// Replaces each part of a composite that has no `--`, and each empty part, by what it holds.
pub fn dissolve_regions(diagram: &mut Diagram) {
    let children = diagram.children();
    for composite in 1..children.len() {
        let is_region = |&shape: &ShapeId| diagram.kind(shape) == Kind::Region;
        let is_filled = |&region: &ShapeId| children[region].iter().any(|&child| diagram.kind(child) != Kind::Start);
        let regions: Vec<ShapeId> = children[composite].iter().copied().filter(is_region).collect();
        let is_parallel =
            diagram.shapes[composite].is_parallel && regions.iter().filter(|it| is_filled(it)).count() > 1;
        let dissolved: Vec<ShapeId> = regions.into_iter().filter(|region| !is_parallel || !is_filled(region)).collect();
        diagram.shapes[composite].is_parallel = is_parallel;
        for region in dissolved {
            children[region].iter().for_each(|&child| diagram.shapes[child].parent = composite);
            // As a start that no arrow leaves, it becomes nothing.
            diagram.shapes[region].kind = Kind::Start;
        }
    }
}

/// Whether the fork's arrows lead into different regions that exist already, so that one row can enter them all.
pub fn enters_regions(diagram: &Diagram, exits: &[usize]) -> bool {
    let targets: Vec<ShapeId> = exits.iter().map(|&arrow| diagram.arrows[arrow].to).collect();
    let is_apart = |(index, &target): (usize, &ShapeId)| {
        targets[..index].iter().all(|&other| diagram.are_concurrent(other, target))
    };
    (2..=MOST_BRANCHES).contains(&targets.len()) && targets.iter().enumerate().all(is_apart)
}

pub fn make_parallel(diagram: &mut Diagram, findings: &mut Findings) -> Result<(), Error> {
    let mut forks = Forks { exits: diagram.exits(), steps: 0, owners: Vec::new(), diagram };
    // An inner fork is usually written after the one around it, and must be one state before that is looked at.
    let all: Vec<ShapeId> =
        (1..forks.exits.len()).rev().filter(|&shape| forks.diagram.kind(shape) == Kind::Fork).collect();
    for fork in all {
        if forks.exits[fork].len() < 2 || enters_regions(forks.diagram, &forks.exits[fork]) {
            continue;
        }
        let (name, line) = (forks.diagram.shapes[fork].id.clone(), forks.diagram.shapes[fork].line);
        match forks.branches(fork) {
            Some((branches, join)) => forks.split(fork, &branches, join, findings)?,
            None => {
                findings.note(line, say::mermaid_fork_is_choice(&name));
                forks.diagram.shapes[fork].kind = Kind::Choice;
            }
        }
    }
    Ok(())
}

struct Forks<'d> {
    diagram: &'d mut Diagram,
    exits: Vec<Vec<usize>>,
    steps: usize,
    /// By shape: the last fork and branch that reached it.
    owners: Vec<(ShapeId, usize)>,
}

impl Forks<'_> {
    /// The states of each branch, and the join that they all lead to, if the fork has that shape.
    fn branches(&mut self, fork: ShapeId) -> Option<(Vec<Vec<ShapeId>>, Option<ShapeId>)> {
        let diagram = &*self.diagram;
        let scope = diagram.shapes[fork].parent;
        self.owners.resize(diagram.shapes.len(), (TOP, 0));
        let (mut branches, mut joins) = (Vec::new(), Vec::new());
        for (index, &first) in self.exits[fork].iter().enumerate() {
            let (mut branch, mut join, mut arrows) = (Vec::new(), None, vec![first]);
            while let Some(arrow) = arrows.pop() {
                self.steps += 1;
                let to = diagram.arrows[arrow].to;
                let is_inside = diagram.shapes[to].parent == scope && diagram.kind(to) != Kind::End;
                if self.steps > STEPS
                    || to == fork
                    || (arrow == first && (!is_inside || diagram.kind(to) == Kind::Join))
                {
                    return None;
                } else if diagram.kind(to) == Kind::Join {
                    (*join.get_or_insert(to) == to).then_some(())?;
                } else if is_inside && self.owners[to].0 != fork {
                    self.owners[to] = (fork, index);
                    branch.push(to);
                    arrows.extend(&self.exits[to]);
                } else if is_inside && self.owners[to].1 != index {
                    return None;
                }
            }
            branches.push(branch);
            joins.push(join);
        }
        joins.iter().all(|join| *join == joins[0]).then_some((branches, joins[0]))
    }

    fn split(
        &mut self,
        fork: ShapeId,
        branches: &[Vec<ShapeId>],
        join: Option<ShapeId>,
        findings: &mut Findings,
    ) -> Result<(), Error> {
        let diagram = &mut *self.diagram;
        (diagram.shapes[fork].kind, diagram.shapes[fork].is_parallel) = (Kind::State, true);
        for (branch, first) in branches.iter().zip(std::mem::take(&mut self.exits[fork])) {
            let line = diagram.arrows[first].line;
            let region = diagram.add("", Kind::Region, fork, line)?;
            diagram.arrows[first].from = diagram.terminal(region, Kind::Start, line)?;
            for &shape in branch {
                diagram.shapes[shape].parent = region;
                for &arrow in &self.exits[shape] {
                    if Some(diagram.arrows[arrow].to) == join {
                        diagram.arrows[arrow].to = diagram.terminal(region, Kind::End, line)?;
                        // Without a label, the state before the join would count as finished at once.
                        if diagram.arrows[arrow].label.is_empty() {
                            diagram.arrows[arrow].label = format!(
                                "{} done",
                                diagram.shapes[shape].title.as_ref().unwrap_or(&diagram.shapes[shape].id)
                            );
                        }
                    }
                }
            }
        }
        self.exits.resize(diagram.shapes.len(), Vec::new());
        let line = diagram.shapes[fork].line;
        if let Some(join) = join {
            diagram.shapes[join].kind = Kind::Choice;
            self.exits[fork].push(diagram.arrows.len());
            diagram.arrows.push(Arrow { from: fork, to: join, label: String::new(), line });
        }

        findings.note(line, say::mermaid_fork_is_parallel(&diagram.shapes[fork].id));
        Ok(())
    }
}
