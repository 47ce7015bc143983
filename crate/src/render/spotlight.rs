//! What the followed agent senses and intends: its ranges, view, path and target.

use super::frame::Frame;
use crate::definition::text::number_text;
use crate::world::AgentId;
use crate::world::geometry::{Point, point};
use crate::world::scene::Ring;

impl Frame<'_> {
    pub fn spotlight(&mut self) -> Option<()> {
        let world = self.world;
        let agent = world.followed()?;
        let ((group, slot), body) = (world.address(agent).ok()?, world.body(agent).ok()?);
        let (at, kind) = (self.place_of(agent), &world.setting.kinds[group]);
        let active = world.crowds[group].active(slot).ok().filter(|active| !active.ended)?;
        let color = self.color_of(group, active.first_leaf);

        let rings = self.rings(agent, group);
        if kind.body.field_of_view < 360.0 {
            let reach = rings.iter().map(|ring| ring.0).reduce(f64::max).unwrap_or(kind.body.radius * 10.0);
            let cone = self.cone(at, self.heading_of(agent), kind.body.field_of_view, reach);
            self.pen.opacity(0.16).polygon(&cone).fill(color);
        }
        for (radius, name) in &rings {
            let pixels = radius * self.view.scale;
            self.pen.opacity(0.045).circle(at, pixels).fill(color).opacity(0.8).dashes(color, 1.25).opacity(1.0);
            // On whichever side has the room.
            let side = if at.y() - pixels < 12.0 { 1.0 } else { -1.0 };
            let label = format!("{name}{}", number_text((radius * 10.0).round() / 10.0));
            if pixels > 32.0 {
                self.footnotes.push((label, at + point(0.0, pixels * side)));
            }
        }
        self.pen.opacity(1.0);

        let destination = Point::from(world.stage.agents.courses[agent as usize].destination);
        if destination.is_finite() {
            let mut stops = vec![at];
            let path = kind.terrain.path(body.position, kind.terrain.walls.nearest_free(destination));
            kind.terrain.walls.take_work();
            path.iter().for_each(|&stop| stops.push(self.view.to_screen(stop)));
            self.pen.opacity(0.55).line(&stops).stroke(color, 1.5).opacity(1.0);
            self.pen.circle(self.view.to_screen(destination), 2.5).fill(color);
        }

        let target = body.target.filter(|&target| world.stage.agents.is_alive(target))?;
        let reach = world.setting.kinds[world.address(target).ok()?.0].body.radius * self.view.scale + 5.0;
        for (x, y) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
            let corner = self.place_of(target) + point(x, y) * reach;
            self.pen.line(&[corner - point(x * 5.0, 0.0), corner, corner - point(0.0, y * 5.0)]).stroke(color, 1.5);
        }
        Some(())
    }

    /// The outline of what can be seen from a point of the screen: it stops at walls, as sight does.
    fn cone(&self, apex: Point, heading: Point, degrees: f64, reach: f64) -> Vec<Point> {
        const RAYS: u32 = 160;
        let (eye, sight) = (self.view.to_arena(apex), &self.world.setting.sight);
        let (mut ray, turn) =
            (heading.turned(Point::at_angle(-degrees / 2.0)), Point::at_angle(degrees / f64::from(RAYS)));
        let mut outline = vec![apex];
        for _ in 0..=RAYS {
            let share = sight.blocked_at(eye, eye + ray * reach).unwrap_or(1.0);
            outline.push(self.view.to_screen(sight.bounds.clamp(eye + ray * (reach * share))));
            ray = ray.turned(turn);
        }
        sight.take_work();
        outline
    }

    /// Each radius, with the names of all the rings that have it.
    fn rings(&self, agent: AgentId, group: usize) -> Vec<(f64, String)> {
        let mut rings: Vec<(f64, String)> = Vec::new();
        for ring in &self.world.scene().groups[group].rings {
            let (radius, name) = match ring {
                Ring::Fixed(radius) => (*radius, String::new()),
                Ring::Named(name) => (self.world.get(agent, name).map_or(0.0, |it| it.as_f64()), format!("{name} = ")),
            };
            match rings.iter_mut().find(|other| other.0 == radius) {
                Some(other) => other.1.push_str(&name),
                None if radius > 0.0 && radius < 1e7 => rings.push((radius, name)),
                None => {}
            }
        }
        rings
    }
}
