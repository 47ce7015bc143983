//! Points and boxes. Only `+ - * /` and `sqrt` are used, which give the same bits on every platform.

use std::ops::{Add, Mul, Sub};

use wide::f64x2;

use crate::engine::both;

/// In wasm, `fast_min` and `fast_max` are exact. Elsewhere they leave NaN and the sign of a zero to the processor.
const IS_WASM: bool = cfg!(target_arch = "wasm32");

/// A point or a direction. y grows downward. It is one SIMD vector, packed so that it adds no padding to an agent's data.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, packed(8))]
pub struct Point(f64x2);

/// The point that far right of the origin, and that far below it.
pub const fn point(x: f64, y: f64) -> Point {
    Point(f64x2::from_array([x, y]))
}

impl Point {
    /// The origin: the top left of an arena.
    pub const ZERO: Point = point(0.0, 0.0);

    /// Rightward.
    pub fn x(self) -> f64 {
        self.0.to_array()[0]
    }

    /// Downward.
    pub fn y(self) -> f64 {
        self.0.to_array()[1]
    }

    /// The unit vector at this many degrees clockwise from east.
    pub fn at_angle(degrees: f64) -> Point {
        point(libm::cos(degrees.to_radians()), libm::sin(degrees.to_radians()))
    }

    /// Its angle, clockwise from east.
    pub fn radians(self) -> f64 {
        libm::atan2(self.y(), self.x())
    }

    /// The dot product.
    pub fn dot(self, other: Point) -> f64 {
        let products = Point(self.0 * other.0);
        products.x() + products.y()
    }

    /// Positive if `other` is clockwise from here.
    pub fn cross(self, other: Point) -> f64 {
        self.x() * other.y() - self.y() * other.x()
    }

    /// Cheaper than `length`, for comparing.
    pub fn length_squared(self) -> f64 {
        self.dot(self)
    }

    /// Its distance from the origin.
    pub fn length(self) -> f64 {
        self.length_squared().sqrt()
    }

    /// In a straight line.
    #[inline(always)]
    pub fn distance(self, other: Point) -> f64 {
        (other - self).length()
    }

    /// `None` for a vector too short to have a direction.
    #[inline(always)]
    pub fn unit(self) -> Option<Point> {
        let length = self.length();
        if length > 1e-9 { Some(self * (1.0 / length)) } else { None }
    }

    /// Turned by the angle of a unit vector.
    pub fn turned(self, by: Point) -> Point {
        point(self.x() * by.x() - self.y() * by.y(), self.x() * by.y() + self.y() * by.x())
    }

    /// At most `length` of the way to `other`, and exactly there if that is enough.
    #[inline(always)]
    pub fn toward(self, other: Point, length: f64) -> Point {
        let distance = self.distance(other);
        if distance <= length { other } else { self + (other - self) * (length / distance) }
    }

    /// [`lesser`] along each axis.
    pub fn least(self, other: Point) -> Point {
        Point(if IS_WASM { self.0.fast_min(other.0) } else { other.0.simd_lt(self.0).select(other.0, self.0) })
    }

    /// [`greater`] along each axis.
    pub fn greatest(self, other: Point) -> Point {
        Point(if IS_WASM { self.0.fast_max(other.0) } else { self.0.simd_lt(other.0).select(other.0, self.0) })
    }

    /// Itself or zero, with no branch.
    pub fn or_zero(self, is_kept: bool) -> Point {
        Point(self.0 & both(f64::from_bits(u64::from(is_kept).wrapping_neg())))
    }

    /// Whether neither part is infinite or NaN.
    pub fn is_finite(self) -> bool {
        self.x().is_finite() && self.y().is_finite()
    }

    /// In single precision, as headings are kept.
    pub fn narrow(self) -> [f32; 2] {
        [self.x() as f32, self.y() as f32]
    }
}

impl From<[f32; 2]> for Point {
    fn from([x, y]: [f32; 2]) -> Self {
        point(x.into(), y.into())
    }
}

impl From<Point> for [f64; 2] {
    fn from(at: Point) -> Self {
        at.0.to_array()
    }
}

impl From<Point> for f64x2 {
    fn from(at: Point) -> Self {
        at.0
    }
}

impl From<f64x2> for Point {
    fn from(lanes: f64x2) -> Self {
        Point(lanes)
    }
}

impl Add for Point {
    type Output = Point;
    fn add(self, other: Point) -> Point {
        Point(self.0 + other.0)
    }
}

impl Sub for Point {
    type Output = Point;
    fn sub(self, other: Point) -> Point {
        Point(self.0 - other.0)
    }
}

impl Mul<f64> for Point {
    type Output = Point;
    fn mul(self, factor: f64) -> Point {
        Point(self.0 * both(factor))
    }
}

/// The smaller number. `f64::min` also sorts out NaN, which makes it a library call in wasm.
pub fn lesser(a: f64, b: f64) -> f64 {
    if b < a { b } else { a }
}

/// The larger number; see [`lesser`].
pub fn greater(a: f64, b: f64) -> f64 {
    if b > a { b } else { a }
}

/// A box with its sides along the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: Point,
    /// The bottom right corner.
    pub max: Point,
}

impl Rect {
    /// Inside out, so that including any point gives just that point.
    pub const NOTHING: Rect =
        Rect { min: point(f64::INFINITY, f64::INFINITY), max: point(f64::NEG_INFINITY, f64::NEG_INFINITY) };

    /// From its top left corner, with this width and height.
    pub fn sized(corner: Point, size: Point) -> Rect {
        Rect { min: corner, max: corner + size }
    }

    /// The square that reaches this far from its centre along each axis.
    pub fn around(center: Point, reach: f64) -> Rect {
        Rect { min: center, max: center }.grown(reach)
    }

    /// Its width and height.
    pub fn size(self) -> Point {
        self.max - self.min
    }

    /// With each side moved out that far, or in if it is negative.
    #[inline(always)]
    pub fn grown(self, by: f64) -> Rect {
        Rect { min: self.min - point(by, by), max: self.max + point(by, by) }
    }

    /// With both corners multiplied.
    pub fn scaled(self, factor: f64) -> Rect {
        Rect { min: self.min * factor, max: self.max * factor }
    }

    /// The smallest box that holds this one and the point.
    #[inline(always)]
    pub fn including(self, at: Point) -> Rect {
        Rect { min: self.min.least(at), max: self.max.greatest(at) }
    }

    /// The point of this box that is nearest to `at`.
    #[inline(always)]
    pub fn clamp(self, at: Point) -> Point {
        at.greatest(self.min).least(self.max)
    }

    /// Inside, or on a side.
    #[inline(always)]
    pub fn holds(self, at: Point) -> bool {
        (self.min.0.simd_le(at.0) & at.0.simd_le(self.max.0)).to_bitmask() == 0b11
    }

    /// Strictly inside: a point on a side is not.
    pub fn encloses(self, at: Point) -> bool {
        self.min.x() < at.x() && at.x() < self.max.x() && self.min.y() < at.y() && at.y() < self.max.y()
    }

    /// The point at these fractions of the width and the height.
    pub fn at(self, across: f64, down: f64) -> Point {
        self.min + point(self.size().x() * across, self.size().y() * down)
    }
}
