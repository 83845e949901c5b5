//! The paths of a hexagon's body, and of lines along its sides.

use super::honeycomb::{Honeycomb, row_pitch, tip_height};
use crate::render::Shape;
use crate::render::geometry::Geometry;
use crate::render::marks;
use crate::vector::{PIXEL, Path, Point, Verb, divide_rounded};

/// The column and row of the neighbour beyond each side, clockwise from the top right one.
pub const NEIGHBOURS: [(i64, i64); 6] = [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)];

/// A rounded corner takes so many sixteenths of each side that meets there.
const ROUNDED_SIXTEENTHS: i64 = 4;

/// How far the control points of a quarter circle are from its ends, in thousandths of the radius.
const CIRCLE_HANDLE: i64 = 552;

/// tan 30°, in thousandths.
const TAN_30: i64 = 577;

/// One cell's hexagon, in its place.
#[derive(Clone, Copy)]
pub struct Hexagon {
    pub centre: Point,
    /// Its width, in pixels.
    pub scale: u64,
    /// How far its top and bottom corners lie to the right of its centre.
    pub lean: i64,
}

impl Hexagon {
    /// As a drawing has it.
    pub fn exact(honeycomb: &Honeycomb, geometry: Geometry, column: i64, row: i64) -> Self {
        let middle = honeycomb.exact_left(column, row) + honeycomb.width() / 2;
        Self {
            centre: Point::new(middle - nudge(geometry), honeycomb.middle_of(row)),
            scale: honeycomb.scale.pixels,
            lean: 0,
        }
    }

    /// As a frame has it, with its upright sides between pixels, so that they are sharp. Where that
    /// moves a row, the corners lean by half a pixel to meet the next.
    pub fn snapped(honeycomb: &Honeycomb, geometry: Geometry, column: i64, row: i64) -> Self {
        let snap = |row: i64| honeycomb.exact_left(column, row).rem_euclid(PIXEL);

        let mut hexagon = Self::exact(honeycomb, geometry, column, row);
        hexagon.centre.x -= snap(row);
        hexagon.lean = snap(row) - snap(row + 1);
        hexagon
    }

    /// From its centre, clockwise from the top.
    fn corners(&self) -> [Point; 6] {
        let side = self.scale as i64 * PIXEL / 2;
        let shoulder = (row_pitch(self.scale) - tip_height(self.scale)) / 2;
        let tip = shoulder + tip_height(self.scale);
        [
            Point::new(self.lean, -tip),
            Point::new(side, -shoulder),
            Point::new(side, shoulder),
            Point::new(self.lean, tip),
            Point::new(-side, shoulder),
            Point::new(-side, -shoulder),
        ]
    }

    /// Adds the part that has the cell's colour.
    pub fn add_body(&self, path: &mut Path, geometry: Geometry) {
        let width = self.scale as i64;

        // Grid lines are drawn over the cells, so whole hexagons may run on beneath them.
        let mut inner_width = width;
        if !fills_hexagon(geometry) {
            inner_width -= i64::from(geometry.grid) + geometry.gap as i64;
        }
        let corners = self.corners().map(|corner| {
            let shrunk = part_way(Point::default(), corner, inner_width, width);
            self.placed(shrunk)
        });

        match geometry.shape {
            Shape::Square => add_polygon(path, &corners),
            Shape::Rounded => add_rounded_polygon(path, &corners),
            Shape::Circle => {
                // Rounding may have brought the next row nearer than the next column.
                let to_next_row = length(Point::new(width * PIXEL / 2, row_pitch(self.scale)));
                let diameter = to_next_row.min(width * PIXEL) - (width - inner_width) * PIXEL;
                add_circle(path, self.centre, diameter / 2);
            }
        }
    }

    /// Adds a line along a side, which is numbered as in [`NEIGHBOURS`].
    ///
    /// The line is a rectangle, just long enough to make a sharp corner with the next side's.
    pub fn add_side(&self, path: &mut Path, side: usize, thickness: i64) {
        let corners = self.corners();
        let from = self.placed(corners[side]);
        let to = self.placed(corners[(side + 1) % 6]);

        // A brick's slanted sides may have no length.
        let direction = Point::new(to.x - from.x, to.y - from.y);
        let side_length = length(direction).max(1);
        let across = part_way(Point::default(), direction, thickness / 2, side_length);
        let beyond = part_way(Point::default(), across, TAN_30, 1000);

        let start = Point::new(from.x - beyond.x, from.y - beyond.y);
        let end = Point::new(to.x + beyond.x, to.y + beyond.y);
        let left_of = |point: Point| Point::new(point.x + across.y, point.y - across.x);
        let right_of = |point: Point| Point::new(point.x - across.y, point.y + across.x);
        add_polygon(
            path,
            &[left_of(start), left_of(end), right_of(end), right_of(start)],
        );
    }

    fn placed(&self, point: Point) -> Point {
        Point::new(self.centre.x + point.x, self.centre.y + point.y)
    }
}

/// Whether the bodies of neighbouring cells leave no background between them.
pub fn fills_hexagon(geometry: Geometry) -> bool {
    geometry.gap == 0 && geometry.shape == Shape::Square
}

/// The geometry in which a body is the whole of its hexagon.
pub fn whole(geometry: Geometry) -> Geometry {
    Geometry {
        gap: 0,
        shape: Shape::Square,
        ..geometry
    }
}

/// How far all hexagons move to the left, so that an upright line or gap takes whole pixels.
fn nudge(geometry: Geometry) -> i64 {
    if geometry.grid || geometry.gap % 2 == 1 {
        PIXEL / 2
    } else {
        0
    }
}

/// Of a mark's outline around hexagons of this scale, in pixels.
pub fn mark_thickness(scale: u64) -> i64 {
    marks::thickness(scale as usize)
}

/// The same, made a pixel thicker if its upright sides would otherwise be blurred.
pub fn sharp_mark_thickness(scale: u64, geometry: Geometry) -> i64 {
    let thickness = mark_thickness(scale) * PIXEL;
    let is_sharp = (thickness / 2 + nudge(geometry)) % PIXEL == 0;
    if is_sharp || thickness == PIXEL {
        thickness
    } else {
        thickness + PIXEL
    }
}

fn length(vector: Point) -> i64 {
    (vector.x * vector.x + vector.y * vector.y).isqrt()
}

/// The point `part / whole` of the way from one to another. It rounds towards `from`, so that
/// mirror images stay mirror images.
fn part_way(from: Point, to: Point, part: i64, whole: i64) -> Point {
    Point::new(
        from.x + (to.x - from.x) * part / whole,
        from.y + (to.y - from.y) * part / whole,
    )
}

fn add_polygon(path: &mut Path, corners: &[Point]) {
    path.push(Verb::Move, &corners[..1]);
    for &corner in &corners[1..] {
        path.push(Verb::Line, &[corner]);
    }
}

fn add_rounded_polygon(path: &mut Path, corners: &[Point; 6]) {
    for (index, &corner) in corners.iter().enumerate() {
        let towards = |other: usize| part_way(corner, corners[other % 6], ROUNDED_SIXTEENTHS, 16);

        let verb = if index == 0 { Verb::Move } else { Verb::Line };
        path.push(verb, &[towards(index + 5)]);
        path.push(Verb::Quadratic, &[corner, towards(index + 1)]);
    }
}

fn add_circle(path: &mut Path, centre: Point, radius: i64) {
    let handle = divide_rounded(radius * CIRCLE_HANDLE, 1000);
    let placed = |point: Point| Point::new(centre.x + point.x, centre.y + point.y);

    let mut quarter = [
        Point::new(radius, handle),
        Point::new(handle, radius),
        Point::new(0, radius),
    ];
    path.push(Verb::Move, &[placed(Point::new(radius, 0))]);
    for _ in 0..4 {
        path.push(Verb::Cubic, &quarter.map(placed));
        quarter = quarter.map(|point| Point::new(-point.y, point.x));
    }
}
