//! The squares of a grid.

use wide::f64x2;

use crate::engine::{TO_LOW_BITS, both};
use crate::world::geometry::{Point, Rect, greater, point};

/// How points map to cells. Those outside go in the cells at the edge.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cells {
    origin: f64x2,
    pub side: f64,
    per_unit: f64,
    pub columns: usize,
    /// The last column and row.
    last: f64x2,
    pub count: usize,
}

impl Cells {
    /// About `count` square cells that cover a box.
    pub fn covering(area: Rect, count: f64) -> Cells {
        let size = area.size();
        // The second term keeps the cells few when everyone stands in a line.
        let side = greater(greater(1e-6, (size.x() * size.y() / count).sqrt()), greater(size.x(), size.y()) / count);
        let last = point((size.x() / side).floor(), (size.y() / side).floor());
        let (columns, rows) = (last.x() as usize + 1, last.y() as usize + 1);
        Cells { origin: area.min.into(), side, per_unit: 1.0 / side, columns, last: last.into(), count: columns * rows }
    }

    #[inline(always)]
    pub fn column_and_row(&self, at: Point) -> (usize, usize) {
        let cells = (f64x2::from(at) - self.origin) * both(self.per_unit);
        // Adding `TO_LOW_BITS` rounds each to a whole number in the low half of its bits. A cast is slower.
        let [x, _, y, _]: [u32; 4] = bytemuck::cast(cells.fast_max(both(0.0)).fast_min(self.last) + both(TO_LOW_BITS));
        (x as usize, y as usize)
    }
}
