//! The floor, and what stands still on it.

use super::frame::Frame;
use crate::world::built_ins::Parameter;
use crate::world::geometry::{Point, Rect, point};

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
        for &wall in &self.world.setting.arena.walls {
            let Rect { min, max } = self.view.rect(wall);
            // The outline keeps a thin wall visible, and closes the seams between those that touch.
            let wall = Rect { min: arena.clamp(min), max: arena.clamp(max) };
            self.pen.rect(wall, 0.0).fill(self.theme.wall).stroke(self.theme.wall, 1.0);
        }
    }

    pub fn routes(&mut self) {
        let (setting, theme) = (&self.world.setting, self.theme);
        for (index, route) in setting.arena.routes.iter().enumerate() {
            let mut sites = setting.compiled().sites.iter();
            let is_walked =
                sites.any(|site| site.index as usize == index && site.built_in.parameters.contains(&Parameter::Route));
            if setting.compiled().scene.pointer.route == Some(index) && !is_walked && !self.options.shows_routes {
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
        let (at, stage) = (self.view.to_screen(self.world.pointer()), &self.world.stage);
        // Under a small player it would only blur the shape.
        let is_covered = stage.agents.is_alive(stage.player) && self.place_of(stage.player).distance(at) < 6.0;
        if !is_covered && self.uses(None, "pointer") {
            for arm in [point(5.0, 0.0), point(0.0, 5.0)] {
                self.pen.line(&[at - arm, at + arm]).stroke(self.theme.muted, 1.25);
            }
        }
    }

    pub fn bullets(&mut self) {
        for bullet in self.world.stage.bullets.iter().take(2_000) {
            let tip = self.view.to_screen(bullet.at - bullet.stride * (1.0 - self.options.blend));
            let tail = tip - bullet.stride.unit().unwrap_or(Point::ZERO) * 9.0;
            let color = self.world.setting.kinds[bullet.group as usize].body.color.unwrap_or(self.theme.text);
            self.pen.opacity(0.3).line(&[tail, tip]).stroke(color, 3.0).opacity(1.0).circle(tip, 2.5).fill(color);
        }
    }
}
