//! The few canvas calls that the renderer needs, in CSS pixels.

use std::f64::consts::TAU;

use stateyard::world::geometry::{Point, Rect};
use web_sys::CanvasRenderingContext2d;

/// `0xrrggbb`.
pub type Color = u32;

pub struct Theme {
    pub floor: Color,
    pub grid: Color,
    pub wall: Color,
    pub text: Color,
    pub muted: Color,
    pub bubble: Color,
}

pub const LIGHT: Theme =
    Theme { floor: 0xfffefb, grid: 0xefede6, wall: 0x9b978c, text: 0x22252b, muted: 0x5e626b, bubble: 0xffffff };
pub const DARK: Theme =
    Theme { floor: 0x1f232a, grid: 0x292e37, wall: 0x5b6373, text: 0xe8eaee, muted: 0xa3aab7, bubble: 0x343a46 };

pub struct Pen<'c> {
    pub context: &'c CanvasRenderingContext2d,
    /// Setting a style parses text, so one that is set already is skipped.
    fill: Option<Color>,
    stroke: Option<Color>,
}

fn with_css(color: Color, set: &dyn Fn(&str)) {
    let mut text = [b'#'; 7];
    for (index, digit) in text.iter_mut().enumerate().skip(1) {
        *digit = b"0123456789abcdef"[(color >> (24 - 4 * index) & 15) as usize];
    }
    set(str::from_utf8(&text).unwrap_or_default());
}

// A canvas call fails only on a negative radius, and then drawing nothing is right.
impl<'c> Pen<'c> {
    pub fn new(context: &'c CanvasRenderingContext2d, density: f64) -> Self {
        let _ = context.set_transform(density, 0.0, 0.0, density, 0.0, 0.0);
        context.set_font("600 11px system-ui, sans-serif");
        context.set_text_align("center");
        context.set_text_baseline("middle");
        context.set_line_join("round");
        context.set_line_cap("round");
        Pen { context, fill: None, stroke: None }
    }

    pub fn opacity(&mut self, opacity: f64) -> &mut Self {
        self.context.set_global_alpha(opacity);
        self
    }

    pub fn circle(&mut self, center: Point, radius: f64) -> &mut Self {
        self.context.begin_path();
        let _ = self.context.arc(center.x(), center.y(), radius, 0.0, TAU);
        self
    }

    pub fn line(&mut self, points: &[Point]) -> &mut Self {
        self.context.begin_path();
        for at in points {
            self.context.line_to(at.x(), at.y());
        }
        self
    }

    pub fn polygon(&mut self, points: &[Point]) -> &mut Self {
        self.line(points).context.close_path();
        self
    }

    pub fn rect(&mut self, rect: Rect, rounding: f64) -> &mut Self {
        self.context.begin_path();
        let _ =
            self.context.round_rect_with_f64(rect.min.x(), rect.min.y(), rect.size().x(), rect.size().y(), rounding);
        self
    }

    fn fill_with(&mut self, color: Color) {
        if self.fill.replace(color) != Some(color) {
            with_css(color, &|css| self.context.set_fill_style_str(css));
        }
    }

    fn stroke_with(&mut self, color: Color, width: f64) {
        if self.stroke.replace(color) != Some(color) {
            with_css(color, &|css| self.context.set_stroke_style_str(css));
        }
        self.context.set_line_width(width);
    }

    pub fn fill(&mut self, color: Color) -> &mut Self {
        self.fill_with(color);
        self.context.fill();
        self
    }

    pub fn stroke(&mut self, color: Color, width: f64) -> &mut Self {
        self.stroke_with(color, width);
        self.context.stroke();
        self
    }

    pub fn dashes(&mut self, color: Color, width: f64) -> &mut Self {
        let _ = self.context.set_line_dash(&js_sys::Array::of2(&3.into(), &5.into()));
        let _ = self.stroke(color, width).context.set_line_dash(&js_sys::Array::new());
        self
    }

    pub fn width_of(&self, text: &str) -> f64 {
        self.context.measure_text(text).map_or(0.0, |metrics| metrics.width())
    }

    /// Centred, with a halo that keeps it readable over lines and bodies.
    pub fn text(&mut self, text: &str, at: Point, color: Color, halo: Color) {
        self.stroke_with(halo, 3.0);
        let _ = self.context.stroke_text(text, at.x(), at.y());
        self.fill_with(color);
        let _ = self.context.fill_text(text, at.x(), at.y());
    }
}
