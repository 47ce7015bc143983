//! What the followed agent senses and intends: its ranges, view, path and target.

use stateyard::internals::number_text;
use stateyard::world::AgentId;
use stateyard::world::geometry::{Point, point};
use stateyard::world::scene::Ring;

use super::frame::Frame;

impl Frame<'_> {
    pub fn spotlight(&mut self) -> Option<()> {
        let world = self.world;
        let agent = world.followed()?;
        let ((group, crowd_id), body) = (world.address(agent).ok()?, world.body(agent).ok()?);
        let (at, look) = (self.place_of(agent), self.body_of(group));
        let active = world.crowds()[group].active(crowd_id).ok().filter(|active| !active.ended)?;
        let color = self.color_of(group, active.first_leaf);

        let rings = self.rings(agent, group);
        if look.field_of_view < 360.0 {
            let reach = rings.iter().map(|ring| ring.0).reduce(f64::max).unwrap_or(look.radius * 10.0);
            let cone = self.cone(at, self.picture.heading(agent), look.field_of_view, reach);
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

        if let Some((destination, path)) = self.picture.way(agent) {
            let mut stops = vec![at];
            path.iter().for_each(|&stop| stops.push(self.view.to_screen(stop)));
            self.pen.opacity(0.55).line(&stops).stroke(color, 1.5).opacity(1.0);
            self.pen.circle(self.view.to_screen(destination), 2.5).fill(color);
        }

        let target = body.target.filter(|&target| self.picture.is_alive(target))?;
        let reach = self.body_of(world.address(target).ok()?.0).radius * self.view.scale + 5.0;
        for (x, y) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
            let corner = self.place_of(target) + point(x, y) * reach;
            self.pen.line(&[corner - point(x * 5.0, 0.0), corner, corner - point(0.0, y * 5.0)]).stroke(color, 1.5);
        }
        Some(())
    }

    /// The outline of what can be seen from a point of the screen: it stops at walls, as sight does.
    fn cone(&self, apex: Point, heading: Point, degrees: f64, reach: f64) -> Vec<Point> {
        const RAYS: u32 = 160;
        let eye = self.view.to_arena(apex);
        let (mut ray, turn) =
            (heading.turned(Point::at_angle(-degrees / 2.0)), Point::at_angle(degrees / f64::from(RAYS)));
        let mut outline = vec![apex];
        for _ in 0..=RAYS {
            outline.push(self.view.to_screen(self.picture.end_of_sight(eye, ray, reach)));
            ray = ray.turned(turn);
        }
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
