//! Outlines made of lines and Bézier curves, with whole numbers for coordinates.

use std::fmt::Write;

/// One pixel, in the coordinates of a path that has been fitted to pixels.
pub const PIXEL: i64 = 256;

/// SVG coordinates are written in hundredths of a pixel.
const SVG_STEPS: i64 = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

impl Point {
    pub fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }
}

/// What joins a path's next points to the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verb {
    /// Starts a contour. Every contour is closed by a straight line.
    Move,
    Line,
    Quadratic,
    Cubic,
}

impl Verb {
    pub const ALL: [Self; 4] = [Self::Move, Self::Line, Self::Quadratic, Self::Cubic];

    /// The control points and the end.
    pub fn point_count(self) -> usize {
        match self {
            Self::Move | Self::Line => 1,
            Self::Quadratic => 2,
            Self::Cubic => 3,
        }
    }

    /// SVG's letter for it, with relative coordinates.
    pub fn letter(self) -> char {
        match self {
            Self::Move => 'm',
            Self::Line => 'l',
            Self::Quadratic => 'q',
            Self::Cubic => 'c',
        }
    }
}

/// Closed contours. What they wind around is ink.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Path {
    verbs: Vec<Verb>,
    points: Vec<Point>,
}

impl Path {
    /// There must be as many points as the verb takes.
    pub fn push(&mut self, verb: Verb, points: &[Point]) {
        debug_assert_eq!(points.len(), verb.point_count());
        self.verbs.push(verb);
        self.points.extend(points);
    }

    pub fn add_rectangle(&mut self, top_left: Point, bottom_right: Point) {
        self.push(Verb::Move, &[top_left]);
        self.push(Verb::Line, &[Point::new(bottom_right.x, top_left.y)]);
        self.push(Verb::Line, &[bottom_right]);
        self.push(Verb::Line, &[Point::new(top_left.x, bottom_right.y)]);
    }

    /// Adds the contours of `other`, with each point moved by `place`.
    pub fn add(&mut self, other: &Self, place: impl Fn(Point) -> Point) {
        self.verbs.extend(&other.verbs);
        self.points.extend(other.points.iter().copied().map(place));
    }

    pub fn shift(&mut self, distance: Point) {
        for point in &mut self.points {
            point.x += distance.x;
            point.y += distance.y;
        }
    }

    /// Control points included. The ink lies within their bounds.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// Each verb with its points.
    pub fn segments(&self) -> impl Iterator<Item = (Verb, &[Point])> {
        let mut rest = self.points.as_slice();
        self.verbs.iter().map(move |&verb| {
            let (points, others) = rest.split_at(verb.point_count());
            rest = others;
            (verb, points)
        })
    }

    /// SVG path data, for a path that has been fitted to pixels. Filling closes its contours.
    pub fn to_svg(&self) -> String {
        let mut data = String::new();
        let mut pen = Point::default();

        for (verb, points) in self.segments() {
            let start = pen;
            let mut numbers = Vec::new();
            for point in points {
                // Rounding comes before subtracting, so that errors do not add up.
                pen.x = divide_rounded(point.x * SVG_STEPS, PIXEL);
                pen.y = divide_rounded(point.y * SVG_STEPS, PIXEL);
                numbers.push(pen.x - start.x);
                numbers.push(pen.y - start.y);
            }

            match (verb, numbers.as_slice()) {
                (Verb::Line, [0, 0]) => {}
                (Verb::Line, &[x, 0]) => write_command(&mut data, 'h', &[x]),
                (Verb::Line, &[0, y]) => write_command(&mut data, 'v', &[y]),
                _ => write_command(&mut data, verb.letter(), &numbers),
            }
        }
        data
    }
}

/// Writes a letter and its numbers, which are in hundredths, with no needless zero or blank.
fn write_command(data: &mut String, letter: char, numbers: &[i64]) {
    data.push(letter);
    for (index, &number) in numbers.iter().enumerate() {
        if number < 0 {
            data.push('-');
        } else if index > 0 {
            data.push(' ');
        }

        let whole = number.abs() / SVG_STEPS;
        let fraction = number.abs() % SVG_STEPS;
        if whole != 0 || fraction == 0 {
            let _ = write!(data, "{whole}");
        }
        if fraction != 0 {
            data.push_str(format!(".{fraction:02}").trim_end_matches('0'));
        }
    }
}

/// The nearest whole number, with halves rounded up. The divisor must be positive.
pub fn divide_rounded(dividend: i64, divisor: i64) -> i64 {
    (2 * dividend + divisor).div_euclid(2 * divisor)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn svg_data_is_relative_and_short() {
        let mut path = Path::default();
        path.add_rectangle(Point::new(128, 256), Point::new(832, 512));
        path.push(Verb::Quadratic, &[Point::new(0, 512), Point::new(128, 13)]);

        assert_eq!(path.to_svg(), "m.5 1h2.75v1h-2.75q-.5 0 0-1.95");
    }
}
