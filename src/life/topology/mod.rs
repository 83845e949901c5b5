//! Bounded grids: their size, and how their edges are joined.

mod notation;

use super::Rect;

/// How the edges of a grid are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// Not at all: cells outside are dead.
    Plane,
    /// Opposite edges meet. Crossing the top or bottom moves a cell by `shift_x`, and crossing a
    /// side by `shift_y`. At most one of them is not 0.
    Torus { shift_x: i64, shift_y: i64 },
    /// One pair of edges meets reversed: top and bottom if `twist_x`, else the sides. If that pair
    /// is `shifted` and its length is even, it meets one cell further along.
    Klein { twist_x: bool, shifted: bool },
    /// Both pairs meet reversed.
    Cross,
    /// The top meets the left side and the bottom meets the right.
    Sphere,
}

/// A place on a grid or just outside it, counted from the top left cell.
#[derive(Clone, Copy)]
pub struct GridPoint {
    pub x: i64,
    pub y: i64,
}

impl Surface {
    /// The ordinary torus, with no shift.
    pub const TORUS: Self = Self::Torus {
        shift_x: 0,
        shift_y: 0,
    };

    /// The cell that lies at `outside`, a place next to a grid of this size, once the edges are
    /// joined. `None` if they are not.
    #[inline]
    pub(super) fn joined_cell(
        self,
        outside: GridPoint,
        width: i64,
        height: i64,
    ) -> Option<GridPoint> {
        let GridPoint { mut x, mut y } = outside;

        // -1 before the grid, 0 within it and 1 after it.
        let beyond_x = x.div_euclid(width);
        let beyond_y = y.div_euclid(height);
        let crosses_side = beyond_x != 0;
        let crosses_top_or_bottom = beyond_y != 0;

        match self {
            Self::Plane => return None,
            Self::Torus { shift_x, shift_y } => {
                x += beyond_y * shift_x;
                y += beyond_x * shift_y;
            }
            Self::Klein { twist_x, shifted } => {
                if twist_x && crosses_top_or_bottom {
                    x = reversed(x, width) - i64::from(shifted && width % 2 == 0);
                } else if !twist_x && crosses_side {
                    y = reversed(y, height) - i64::from(shifted && height % 2 == 0);
                }
            }
            // A corner cell is its own diagonal neighbour.
            Self::Cross | Self::Sphere if crosses_side && crosses_top_or_bottom => {
                x -= beyond_x;
                y -= beyond_y;
            }
            Self::Cross if crosses_top_or_bottom => x = reversed(x, width),
            Self::Cross => y = reversed(y, height),
            // The nearest cell, reflected in the diagonal.
            Self::Sphere => {
                x = outside.y - beyond_y;
                y = outside.x - beyond_x;
            }
        }

        Some(GridPoint {
            x: x.rem_euclid(width),
            y: y.rem_euclid(height),
        })
    }
}

/// The same place on an edge, counted from its other end.
fn reversed(place: i64, length: i64) -> i64 {
    length - 1 - place
}

/// A surface with its size. A side of 0 is endless.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Topology {
    pub surface: Surface,
    pub width: u64,
    pub height: u64,
}

impl Topology {
    /// Whether neither side is endless.
    pub fn is_finite(&self) -> bool {
        self.width != 0 && self.height != 0
    }

    /// The same kind of grid in another size, if it can have that size. An endless one keeps its
    /// own.
    pub fn resized(self, width: u64, height: u64) -> Option<Self> {
        if self.surface == Surface::Sphere && width != height {
            return None;
        }
        if !self.is_finite() {
            return Some(self);
        }

        Some(Self {
            width,
            height,
            ..self
        })
    }

    /// Where Golly puts this grid: around the origin. Along an endless side it covers `content`.
    pub fn area(&self, content: Rect) -> Rect {
        let left = -((self.width / 2) as i64);
        let top = -((self.height / 2) as i64);
        let mut area = Rect::new(left, top, self.width, self.height);

        if self.width == 0 {
            area.left = content.left;
            area.right = content.right;
        }
        if self.height == 0 {
            area.top = content.top;
            area.bottom = content.bottom;
        }
        area
    }
}
