//! The floor, and what stands still on it.

use stateyard::world::built_ins::Trait;
use stateyard::world::geometry::{Point, Rect, point};

use super::frame::Frame;

/// More would not fit in a frame's time.
const MOST_BULLETS: usize = 2_000;

impl Frame<'_> {
    pub fn arena(&self) -> Rect {
        self.view.rect(Rect::sized(Point::ZERO, self.world.size()))
    }

    pub fn floor(&mut self) {
        let arena = self.arena();
        self.pen.context.clear_rect(0.0, 0.0, self.canvas.x(), self.canvas.y());
        self.pen.rect(arena, 4.0).fill(self.theme.floor);
        // Lines every 10 units, or 100 if those would be too close, give a feel for distances.
        let mut gap = self.view.scale * 10.0;
        while gap < 14.0 {
            gap *= 10.0;
        }
        for (start, end, side, is_upright) in [
            (arena.min.x(), arena.max.x(), self.canvas.x(), true),
            (arena.min.y(), arena.max.y(), self.canvas.y(), false),
        ] {
            let mut at = start + gap * (-start / gap).ceil().max(1.0);
            while at < end.min(side) - 1.0 {
                let ends = match is_upright {
                    true => [point(at, arena.min.y()), point(at, arena.max.y())],
                    false => [point(arena.min.x(), at), point(arena.max.x(), at)],
                };
                self.pen.line(&ends).stroke(self.theme.grid, 1.0);
                at += gap;
            }
        }
    }

    pub fn walls(&mut self) {
        let arena = self.arena();
        self.pen.opacity(0.45).rect(arena, 4.0).stroke(self.theme.wall, 1.0).opacity(1.0);
        for &wall in &self.picture.arena().walls {
            let Rect { min, max } = self.view.rect(wall);
            // The outline keeps a thin wall visible, and closes the seams between those that touch.
            let wall = Rect { min: arena.clamp(min), max: arena.clamp(max) };
            self.pen.rect(wall, 0.0).fill(self.theme.wall).stroke(self.theme.wall, 1.0);
        }
    }

    pub fn routes(&mut self) {
        let (compiled, theme) = (self.world.compiled(), self.theme);
        for (index, route) in self.picture.arena().routes.iter().enumerate() {
            if compiled.scene.pointer.route == Some(index) && !compiled.uses_route(index) && !self.options.shows_routes
            {
                continue;
            }
            let points: Vec<Point> = route.points.iter().map(|&at| self.view.to_screen(at)).collect();
            if let [at] = points[..] {
                let radius = (self.view.scale * 4.5).clamp(8.0, 60.0);
                self.pen.circle(at, radius).fill(theme.grid).dashes(theme.wall, 1.0);
                self.pen.text(&route.name, at, theme.muted, theme.grid);
                continue;
            }
            if self.options.shows_routes {
                self.pen.polygon(&points).dashes(theme.wall, 1.0);
                self.footnotes.push((route.name.clone(), points[0] - point(0.0, 14.0)));
            }
            for &at in &points {
                self.pen.circle(at, 3.0).fill(theme.floor).stroke(theme.wall, 1.25);
            }
        }
    }

    pub fn pointer(&mut self) {
        let at = self.view.to_screen(self.world.pointer());
        // Under a small player it would only blur the shape.
        let is_covered = self.picture.player().is_some_and(|player| self.place_of(player).distance(at) < 6.0);
        if !is_covered && self.world.compiled().uses(None, Trait::ShowsPointer) {
            for arm in [point(5.0, 0.0), point(0.0, 5.0)] {
                self.pen.line(&[at - arm, at + arm]).stroke(self.theme.muted, 1.25);
            }
        }
    }

    pub fn bullets(&mut self) {
        for (at, stride, group) in self.picture.bullets().take(MOST_BULLETS) {
            let tip = self.view.to_screen(at);
            let tail = tip - stride.unit().unwrap_or(Point::ZERO) * 9.0;
            let color = self.body_of(group).color.unwrap_or(self.theme.text);
            self.pen.opacity(0.3).line(&[tail, tip]).stroke(color, 3.0).opacity(1.0).circle(tip, 2.5).fill(color);
        }
    }
}
