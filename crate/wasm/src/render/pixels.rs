//! A crowd as dots in one image, which costs a small part of what shapes do.

use stateyard::world::built_ins::Trait;
use stateyard::world::geometry::{Point, Rect};
use wasm_bindgen::Clamped;
use web_sys::ImageData;

use super::frame::Frame;
use super::pen::Color;

/// Red, green, blue and alpha.
type Pixel = [u8; 4];

fn pixel(color: Color) -> Pixel {
    (color << 8 | 0xff).to_be_bytes()
}

impl Frame<'_> {
    /// Replaces the whole canvas with the floor and a dot for each agent.
    pub fn pixels(&mut self, bytes: &mut Vec<u8>) {
        let density = self.options.density;
        let (width, height) =
            ((self.canvas.x() * density).round() as usize, (self.canvas.y() * density).round() as usize);
        let length = width.saturating_mul(height).saturating_mul(4);
        if bytes.try_reserve_exact(length.saturating_sub(bytes.len())).is_err() {
            return;
        }
        bytes.resize(length, 0);
        bytes.fill(0);
        let (image, _) = bytes.as_chunks_mut();

        let (screen, arena) = (Rect::sized(Point::ZERO, self.canvas), self.arena());
        let Rect { min, max } = Rect { min: screen.clamp(arena.min), max: screen.clamp(arena.max) }.scaled(density);
        let (left, right) = ((min.x() as usize).min(width), (max.x() as usize).min(width));
        let (top, bottom) = (min.y() as usize, (max.y() as usize).min(height));
        if top < bottom {
            let first = top * width + left..top * width + right;
            image[first.clone()].fill(pixel(self.theme.floor));
            for row in top + 1..bottom {
                image.copy_within(first.clone(), row * width + left);
            }
        }
        for group in 0..self.world.crowds().len() {
            self.dots(image, width, height, group);
        }
        if let Ok(data) = ImageData::new_with_u8_clamped_array(Clamped(bytes), width as u32) {
            let _ = self.pen.context.put_image_data(&data, 0.0, 0.0);
        }
    }

    fn dots(&self, image: &mut [Pixel], width: usize, height: usize, group: usize) {
        let (world, density, colors) = (self.world, self.options.density, self.colors_of(group));
        let radius = self.body_of(group).radius * self.view.scale * density;
        let side = ((radius * 1.8 + 0.5) as usize).clamp(1, 24);
        let is_painted = self.uses(group, Trait::Paints);
        let (reach_x, reach_y) = (width as f64 - side as f64, height as f64 - side as f64);
        let mut ids = self.picture.agents_of(group).iter();
        // Not `zip`, whose `next` is a call in a build for size.
        for active in world.crowds()[group].active_sets() {
            let (Some(active), Some(&agent)) = (active, ids.next()) else { continue };
            let at = self.place_of(agent) * density;
            let (x, y) = (at.x() - side as f64 / 2.0, at.y() - side as f64 / 2.0);
            if !(x >= 0.0 && y >= 0.0 && x < reach_x && y < reach_y) {
                continue;
            }
            let paint = if is_painted { self.picture.paint(agent) } else { None };
            let state = colors.get((active.first_leaf as usize).wrapping_sub(1));
            let dot = pixel(paint.unwrap_or(*state.unwrap_or(&self.theme.muted)));
            let mut start = y as usize * width + x as usize;
            for _ in 0..side {
                for pixel in &mut image[start..start + side] {
                    *pixel = dot;
                }
                start += width;
            }
        }
    }
}
