//! The canvas and the camera.

use stateyard::world::geometry::point;
use wasm_bindgen::prelude::*;
use web_sys::CanvasRenderingContext2d;

use super::raw::{RawWorld, optional_point};
use crate::render::Options;

#[wasm_bindgen]
impl RawWorld {
    pub fn set_colors(&mut self, machine: usize, colors: Vec<u32>) {
        self.renderer.colors.truncate(machine);
        self.renderer.colors.push(colors);
    }

    pub fn set_canvas(&mut self, width: f64, height: f64) {
        self.renderer.camera.canvas = point(width, height);
    }

    pub fn draw(&mut self, context: &CanvasRenderingContext2d, density: f64, flags: &[u8]) {
        let &[is_dark, is_calm, shows_routes, is_between] = flags else { return };
        let blend = if is_between == 1 { self.world.progress() } else { 1.0 };
        let options =
            Options { density, is_dark: is_dark == 1, is_calm: is_calm == 1, shows_routes: shows_routes == 1, blend };
        self.renderer.draw(&self.world, context, options);
    }

    /// The camera's centre and zoom; then where the arena's origin is on the canvas, and the pixels in a unit.
    pub fn view(&self) -> Vec<f64> {
        let (camera, arena) = (&self.renderer.camera, self.world.size());
        let (center, view) = (camera.center(arena), camera.view(arena));
        vec![center.x(), center.y(), camera.zoom(), view.origin.x(), view.origin.y(), view.scale]
    }

    pub fn aim(&mut self, x: f64, y: f64, zoom: f64) {
        self.renderer.camera.aim(self.world.size(), point(x, y), zoom);
    }

    pub fn pan(&mut self, x: f64, y: f64) {
        self.renderer.camera.pan(self.world.size(), point(x, y));
    }

    pub fn zoom(&mut self, factor: f64, x: Option<f64>, y: f64) {
        let camera = &mut self.renderer.camera;
        camera.zoom_by(self.world.size(), factor, optional_point(x, y).unwrap_or(camera.canvas * 0.5));
    }
}
