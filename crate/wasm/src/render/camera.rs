//! Which part of the arena the canvas shows.

use stateyard::world::geometry::{Point, Rect, greater, lesser, point};

/// CSS pixels left round an arena that is fitted.
const MARGIN: f64 = 6.0;
const LEAST_ZOOM: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// As fractions of the arena, so that the view stays put when the arena is scaled.
    focus: Point,
    /// 1 fits the whole arena.
    zoom: f64,
    /// The canvas, in CSS pixels.
    pub canvas: Point,
}

impl Default for Camera {
    fn default() -> Self {
        Camera { focus: point(0.5, 0.5), zoom: 1.0, canvas: point(300.0, 150.0) }
    }
}

/// From arena units to CSS pixels.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub origin: Point,
    pub scale: f64,
}

impl View {
    pub fn to_screen(self, at: Point) -> Point {
        self.origin + at * self.scale
    }

    pub fn to_arena(self, at: Point) -> Point {
        (at - self.origin) * (1.0 / self.scale)
    }

    pub fn rect(self, rect: Rect) -> Rect {
        Rect { min: self.to_screen(rect.min), max: self.to_screen(rect.max) }
    }
}

impl Camera {
    pub fn zoom(&self) -> f64 {
        self.zoom
    }

    pub fn center(&self, arena: Point) -> Point {
        point(self.focus.x() * arena.x(), self.focus.y() * arena.y())
    }

    pub fn view(&self, arena: Point) -> View {
        let room = |side: f64| greater(side - 2.0 * MARGIN, 1.0);
        let scale = lesser(room(self.canvas.x()) / arena.x(), room(self.canvas.y()) / arena.y()) * self.zoom;
        View { origin: self.canvas * 0.5 - self.center(arena) * scale, scale }
    }

    /// The centre stays within the arena, so that it can never be lost from view.
    pub fn aim(&mut self, arena: Point, center: Point, zoom: f64) {
        if center.is_finite() && !zoom.is_nan() {
            let center = Rect::sized(Point::ZERO, arena).clamp(center);
            self.focus = point(center.x() / arena.x(), center.y() / arena.y());
            self.zoom = lesser(greater(zoom, LEAST_ZOOM), greater(greater(arena.x(), arena.y()) / 10.0, 4.0));
        }
    }

    pub fn pan(&mut self, arena: Point, by: Point) {
        self.aim(arena, self.view(arena).to_arena(self.canvas * 0.5 - by), self.zoom);
    }

    /// Keeps what is under `about` there.
    pub fn zoom_by(&mut self, arena: Point, factor: f64, about: Point) {
        let anchor = self.view(arena).to_arena(about);
        self.aim(arena, self.center(arena), self.zoom * factor);
        self.pan(arena, about - self.view(arena).to_screen(anchor));
    }
}
