//! One frame, from the floor up.

use stateyard::world::built_ins::Trait;
use stateyard::world::geometry::{Point, Rect, point};
use stateyard::world::scene::Body;
use stateyard::world::{AgentId, Picture, World};
use stateyard::{Program, StateHandle};
use web_sys::CanvasRenderingContext2d;

use super::pen::{Color, DARK, LIGHT, Pen, Theme};
use super::{Camera, View};

/// With more agents in view than this, shapes would not fit in a frame's time.
const MOST_SHAPES: usize = 500;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Device pixels for each CSS pixel.
    pub density: f64,
    pub is_dark: bool,
    pub is_calm: bool,
    pub shows_routes: bool,
    /// How far the moment drawn is from the step before the last to the last, from 0 to 1.
    pub blend: f64,
}

#[derive(Debug, Default)]
pub struct Renderer {
    pub camera: Camera,
    /// By machine, then by state in document order.
    pub colors: Vec<Vec<Color>>,
    pixels: Vec<u8>,
}

pub(super) struct Frame<'a> {
    pub pen: Pen<'a>,
    pub world: &'a World,
    pub picture: Picture<'a>,
    pub view: View,
    pub canvas: Point,
    pub theme: &'a Theme,
    pub options: Options,
    colors: &'a [Vec<Color>],
    /// Where there are bodies, and then where there is text.
    pub taken: Vec<Rect>,
    /// How many of those are bodies.
    pub bodies: usize,
    /// Text that is written last, so that it gives way to labels.
    pub footnotes: Vec<(String, Point)>,
}

/// What text may be written over. Other text never is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cover {
    Nothing,
    Bodies,
}

/// The name of a state that the program's own crowd has given.
pub fn state_name(program: &Program, state: u32) -> &str {
    StateHandle::from_index(program, state).and_then(|state| state.name(program)).unwrap_or_default()
}

impl Renderer {
    pub fn draw(&mut self, world: &World, context: &CanvasRenderingContext2d, options: Options) {
        let (canvas, view) = (self.camera.canvas, self.camera.view(world.size()));
        let (pen, theme) = (Pen::new(context, options.density), if options.is_dark { &DARK } else { &LIGHT });
        let mut frame = Frame {
            pen,
            world,
            picture: world.picture(options.blend),
            view,
            canvas,
            theme,
            options,
            colors: &self.colors,
            taken: Vec::new(),
            bodies: 0,
            footnotes: Vec::new(),
        };
        let mut agents = frame.agents_in_view();
        if agents.len() > MOST_SHAPES {
            frame.pixels(&mut self.pixels);
            agents.clear();
            agents.extend(world.followed());
        } else {
            self.pixels = Vec::new();
            frame.floor();
        }
        frame.spotlight();
        frame.walls();
        frame.routes();
        frame.pointer();
        frame.figures(&agents);
        for (text, at) in std::mem::take(&mut frame.footnotes) {
            frame.caption(&text, at, theme.muted, Cover::Nothing);
        }
    }
}

impl Frame<'_> {
    /// It stops at one more than can be drawn as shapes.
    fn agents_in_view(&self) -> Vec<AgentId> {
        let (world, mut agents) = (self.world, Vec::new());
        for (index, group) in world.scene().groups.iter().enumerate() {
            let seen = Rect::sized(Point::ZERO, self.canvas).grown(group.body.radius * self.view.scale * 3.0);
            for &agent in self.picture.agents_of(index) {
                if world.has(agent) && seen.encloses(self.place_of(agent)) {
                    agents.push(agent);
                    if agents.len() > MOST_SHAPES {
                        return agents;
                    }
                }
            }
        }
        agents
    }

    /// On the screen.
    #[inline(always)]
    pub fn place_of(&self, agent: AgentId) -> Point {
        self.view.to_screen(self.picture.position(agent))
    }

    pub fn colors_of(&self, group: usize) -> &[Color] {
        self.colors.get(self.world.scene().groups[group].machine).map_or(&[], Vec::as_slice)
    }

    pub fn color_of(&self, group: usize, state: u32) -> Color {
        self.colors_of(group).get((state as usize).wrapping_sub(1)).copied().unwrap_or(self.theme.muted)
    }

    pub fn body_of(&self, group: usize) -> Body {
        self.world.scene().groups[group].body
    }

    /// Whether the group's machine uses a built-in with this trait.
    pub fn uses(&self, group: usize, wanted: Trait) -> bool {
        self.world.compiled().uses(Some(self.world.scene().groups[group].machine), wanted)
    }

    /// The box for a line of text, moved onto the canvas if it would be cut off at an edge.
    pub fn text_box(&self, text: &str, at: Point) -> Rect {
        let half = point(self.pen.width_of(text) / 2.0 + 1.0, 6.0);
        let inside = Rect { min: half, max: self.canvas - half }.grown(-5.0).clamp(at);
        let at = if (inside - at).length() < half.x() + 20.0 { inside } else { at };
        Rect { min: at - half, max: at + half }
    }

    /// Takes the space, if it is free.
    pub fn claim(&mut self, space: Rect, cover: Cover) -> bool {
        let apart = |other: &Rect| {
            other.max.x() < space.min.x()
                || space.max.x() < other.min.x()
                || other.max.y() < space.min.y()
                || space.max.y() < other.min.y()
        };
        let is_free = self.taken[if cover == Cover::Bodies { self.bodies } else { 0 }..].iter().all(apart);
        if is_free {
            self.taken.push(space);
        }
        is_free
    }

    pub fn caption(&mut self, text: &str, at: Point, color: Color, cover: Cover) -> bool {
        let space = self.text_box(text, at);
        let is_free = self.claim(space, cover);
        if is_free {
            self.pen.text(text, space.at(0.5, 0.5), color, self.theme.floor);
        }
        is_free
    }
}
