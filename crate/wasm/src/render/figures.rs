//! Agents as shapes, with their lamps, bars, labels and speech.

use stateyard::world::built_ins::Trait;
use stateyard::world::geometry::{Point, Rect, greater, point};
use stateyard::world::scene::Shape;
use stateyard::world::{AgentBody, AgentId, STEPS_PER_SECOND};

use super::frame::{Cover, Frame, state_name};
use super::pen::Color;

/// With more agents in view than this, only the followed one has text and bars.
const MOST_LABELS: usize = 80;
const PULSE_SECONDS: f64 = 0.45;
/// From one bar to the next, in CSS pixels.
const BAR_PITCH: f64 = 5.0;
const LAMP: Color = 0xffd23f;
const BARS: [Color; 4] = [0x22a55b, 0xf59e0b, 0x3b82f6, 0xa855f7];

struct Figure<'w> {
    agent: AgentId,
    group: usize,
    crowd_id: u32,
    body: AgentBody<'w>,
    bars: &'w [(String, f64)],
    /// In CSS pixels.
    at: Point,
    radius: f64,
    is_followed: bool,
}

impl Figure<'_> {
    /// From the centre to where bars and labels begin.
    fn clearance(&self) -> f64 {
        self.radius + if self.is_followed { 6.0 } else { 3.0 }
    }

    /// Just above the bars.
    fn top(&self) -> Point {
        self.at - point(0.0, self.clearance() + BAR_PITCH * self.bars.len() as f64)
    }
}

impl<'a> Frame<'a> {
    pub fn figures(&mut self, agents: &[AgentId]) {
        let lamps: Vec<bool> = (0..self.world.crowds().len()).map(|group| self.uses(group, Trait::ShowsLamp)).collect();
        let is_sparse = agents.len() <= MOST_LABELS;
        // The dead lie under the living, and the followed agent is on top.
        for layer in 0..3 {
            for &agent in agents {
                let is_followed = self.world.followed() == Some(agent);
                let own = if is_followed { 2 } else { u8::from(self.picture.is_alive(agent)) };
                if own == layer
                    && let Some(figure) = self.figure(agent)
                {
                    self.body(&figure, lamps[figure.group], is_sparse);
                }
            }
        }
        self.bullets();
        self.annotate(agents, is_sparse, Self::bars);
        self.bodies = self.taken.len();
        self.annotate(agents, is_sparse, Self::words);
    }

    /// The followed agent goes first, because text that would overlap other text is left out.
    fn annotate(&mut self, agents: &[AgentId], is_sparse: bool, draw: fn(&mut Self, &Figure) -> Option<()>) {
        for is_followed in [true, false] {
            for &agent in agents {
                if (self.world.followed() == Some(agent)) == is_followed
                    && (is_followed || is_sparse)
                    && let Some(figure) = self.figure(agent)
                {
                    draw(self, &figure);
                }
            }
        }
    }

    fn figure(&self, agent: AgentId) -> Option<Figure<'a>> {
        let world = self.world;
        let ((group, crowd_id), body) = (world.address(agent).ok()?, world.body(agent).ok()?);
        let is_followed = world.followed() == Some(agent);
        let least = if is_followed { 4.0 } else { 2.0 };
        let radius = greater(self.body_of(group).radius * self.view.scale, least);
        let bars = if self.picture.is_alive(agent) { &world.scene().groups[group].bars[..] } else { &[] };
        Some(Figure { agent, group, crowd_id, body, bars, at: self.place_of(agent), radius, is_followed })
    }

    fn body(&mut self, figure: &Figure, has_lamp: bool, is_sparse: bool) -> Option<()> {
        let &Figure { group, crowd_id, at, radius, body, .. } = figure;
        let (world, theme) = (self.world, self.theme);
        let (crowd, look) = (&world.crowds()[group], self.body_of(group));
        let active = crowd.active(crowd_id).ok()?;
        let color = self.color_of(group, active.first_leaf);
        let heading = self.picture.heading(figure.agent);
        let local = |along: f64, aside: f64| at + point(along, aside).turned(heading) * radius;

        if body.is_lit {
            for reach in [2.6, 2.0, 1.5] {
                self.pen.opacity(0.16).circle(at, radius * reach).fill(LAMP);
            }
        }
        if !self.options.is_calm && (is_sparse || figure.is_followed) {
            let since = crowd.time_since_change(crowd_id).ok()?;
            let age = (since + self.options.blend / STEPS_PER_SECOND) / PULSE_SECONDS;
            if age < 1.0 && since < crowd.time() {
                self.pen.opacity(0.8 * (1.0 - age)).circle(at, radius + 2.0 + 16.0 * age.sqrt()).stroke(color, 2.5);
            }
        }
        self.pen.opacity(if active.ended { 0.5 } else { 1.0 });
        if figure.is_followed {
            self.pen
                .circle(at, radius * if look.shape == Shape::Circle { 1.0 } else { 1.3 } + 3.5)
                .stroke(theme.text, 1.5);
        }
        match look.shape {
            Shape::Circle => self.pen.circle(at, radius),
            Shape::Arrow => {
                self.pen.polygon(&[local(1.25, 0.0), local(-0.9, 0.9), local(-0.45, 0.0), local(-0.9, -0.9)])
            }
            Shape::Square => {
                self.pen.polygon(&[local(0.88, 0.88), local(-0.88, 0.88), local(-0.88, -0.88), local(0.88, -0.88)])
            }
            Shape::Diamond => {
                self.pen.polygon(&[local(1.25, 0.0), local(0.0, 1.0), local(-1.1, 0.0), local(0.0, -1.0)])
            }
            Shape::Slab => {
                self.pen.polygon(&[local(0.22, 1.0), local(-0.22, 1.0), local(-0.22, -1.0), local(0.22, -1.0)])
            }
        };
        self.pen.fill(body.color.unwrap_or(color));
        if radius > 3.0 {
            match look.color.or(body.color.map(|_| color)) {
                Some(rim) => self.pen.stroke(rim, (radius * 0.28).clamp(1.5, 3.5)),
                None => self.pen.stroke(theme.floor, 1.0),
            };
            // A second region shows as a core in its own state's colour.
            if let Some(second) = crowd.leaves(crowd_id).ok()?.nth(1) {
                let core = self.color_of(group, second);
                self.pen.circle(at, radius * 0.5).fill(core).stroke(theme.floor, 1.0);
            }
            if has_lamp {
                self.pen.circle(at, radius * 0.55).fill(if body.is_lit { 0xfff3b0 } else { 0x2b2f38 });
            } else if matches!(look.shape, Shape::Circle | Shape::Square | Shape::Diamond) && !active.ended {
                self.pen.polygon(&[local(0.8, 0.0), local(0.25, 0.35), local(0.25, -0.35)]).fill(0xffffff);
            }
        }
        self.pen.opacity(1.0);
        Some(())
    }

    /// Also keeps text off them and the body.
    fn bars(&mut self, figure: &Figure) -> Option<()> {
        let &Figure { agent, at, radius, .. } = figure;
        let (world, bars) = (self.world, figure.bars);
        let mut space = Rect::around(at, radius);
        space.min = space.min - point(0.0, BAR_PITCH * bars.len() as f64);
        self.taken.push(space);
        let width = (radius * 2.2).clamp(14.0, 44.0);
        let mut corner = figure.top() + point(-width / 2.0, BAR_PITCH - 3.0);
        for (index, (name, full)) in bars.iter().enumerate() {
            let share = (world.get(agent, name).ok()?.as_f64() / full).clamp(0.0, 1.0);
            self.pen.opacity(0.35).rect(Rect::sized(corner, point(width, 3.0)), 1.5).fill(self.theme.wall).opacity(1.0);
            self.pen.rect(Rect::sized(corner, point(width * share, 3.0)), 1.5).fill(BARS[index % BARS.len()]);
            corner = corner + point(0.0, BAR_PITCH);
        }
        Some(())
    }

    fn words(&mut self, figure: &Figure) -> Option<()> {
        let &Figure { group, crowd_id, at, body, .. } = figure;
        let (crowd, theme, top) = (&self.world.crowds()[group], self.theme, figure.top());
        let mut label = String::new();
        for leaf in crowd.leaves(crowd_id).ok()?.take(4) {
            label.push_str(if label.is_empty() { "" } else { " · " });
            label.extend(state_name(crowd.program(), leaf).chars().take(32));
        }
        // A label hides no body, so in a bunch only those at its edge have one, and the followed agent.
        let below = at + point(0.0, figure.clearance() + 7.0);
        let _ = self.caption(&label, below, theme.text, Cover::Nothing)
            || (body.speech.is_none() && self.caption(&label, top - point(0.0, 7.0), theme.text, Cover::Nothing))
            || (figure.is_followed && self.caption(&label, below, theme.text, Cover::Bodies));
        self.speech(figure, &body.speech?.chars().take(80).collect::<String>());
        Some(())
    }

    /// Above the speaker, or beside it if that hides nobody.
    fn speech(&mut self, figure: &Figure, speech: &str) {
        let (theme, above) = (self.theme, figure.top() - point(0.0, 15.0));
        let aside = figure.clearance() + 10.0 + self.pen.width_of(speech) / 2.0;
        for (middle, outward, cover) in [
            (above, point(0.0, -1.0), Cover::Nothing),
            (figure.at + point(aside, -5.0), point(1.0, 0.0), Cover::Nothing),
            (figure.at - point(aside, 5.0), point(-1.0, 0.0), Cover::Nothing),
            (above, point(0.0, -1.0), Cover::Bodies),
        ] {
            let bubble = self.text_box(speech, middle).grown(4.0);
            if self.claim(bubble, cover) {
                self.pen.rect(bubble, 6.0).fill(theme.bubble).stroke(theme.wall, 1.0);
                let (root, across) =
                    (bubble.grown(-1.0).clamp(figure.at - point(0.0, 5.0)), outward.turned(point(0.0, 4.0)));
                self.pen
                    .line(&[root - across, root - outward * 5.0, root + across])
                    .fill(theme.bubble)
                    .stroke(theme.wall, 1.0);
                return self.pen.text(speech, bubble.at(0.5, 0.5), theme.text, theme.bubble);
            }
        }
    }
}
