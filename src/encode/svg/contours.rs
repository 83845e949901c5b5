//! Reading path data, as far as lifegif writes it: `M`, and the relative `m l h v q c z`.

/// A curve is read as this many straight lines.
const CURVE_SEGMENTS: u32 = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ContourPoint {
    pub x: f64,
    pub y: f64,
}

impl ContourPoint {
    fn moved(self, dx: f64, dy: f64) -> Self {
        Self {
            x: self.x + dx,
            y: self.y + dy,
        }
    }

    /// The point that lies `share` of the way to `other`.
    pub fn towards(self, other: Self, share: f64) -> Self {
        self.moved((other.x - self.x) * share, (other.y - self.y) * share)
    }
}

/// What is drawn from one move to the next.
#[derive(Debug)]
pub struct Contour<'a> {
    /// The corners, from where the move ends. Curves are flattened.
    pub points: Vec<ContourPoint>,
    /// Whether it ends in `z`.
    pub is_closed: bool,
    /// Its commands after the move, which mean the same wherever it starts.
    pub commands: &'a str,
}

/// None if the data is broken, or has other commands.
pub fn parse_contours(data: &str) -> Option<Vec<Contour<'_>>> {
    let mut scanner = Scanner { rest: data };
    let mut contours = Vec::new();
    let mut pen = ContourPoint::default();

    while let Some(letter) = scanner.letter() {
        let start = match letter {
            'M' => scanner.point_from(ContourPoint::default())?,
            'm' => scanner.point_from(pen)?,
            _ => return None,
        };

        let length = scanner.rest.find(['M', 'm']).unwrap_or(scanner.rest.len());
        let (commands, rest) = scanner.rest.split_at(length);
        scanner.rest = rest;

        let contour = parse_contour(start, commands)?;
        pen = if contour.is_closed {
            start
        } else {
            *contour.points.last()?
        };
        contours.push(contour);
    }
    Some(contours)
}

fn parse_contour(start: ContourPoint, commands: &str) -> Option<Contour<'_>> {
    let mut scanner = Scanner { rest: commands };
    let mut points = vec![start];
    let mut is_closed = false;

    while let Some(letter) = scanner.letter() {
        if is_closed {
            return None;
        }

        let pen = *points.last()?;
        match letter {
            'h' => points.push(pen.moved(scanner.number()?, 0.0)),
            'v' => points.push(pen.moved(0.0, scanner.number()?)),
            'l' => points.push(scanner.point_from(pen)?),
            'q' => add_curve(&mut points, &scanner.curve_from(pen, 2)?),
            'c' => add_curve(&mut points, &scanner.curve_from(pen, 3)?),
            'z' => is_closed = true,
            _ => return None,
        }
    }

    Some(Contour {
        points,
        is_closed,
        commands,
    })
}

/// Adds points along the Bézier curve that has these control points, by De Casteljau's algorithm.
fn add_curve(points: &mut Vec<ContourPoint>, controls: &[ContourPoint]) {
    let mut level = Vec::new();

    for segment in 1..=CURVE_SEGMENTS {
        let share = f64::from(segment) / f64::from(CURVE_SEGMENTS);
        controls.clone_into(&mut level);

        for count in (1..controls.len()).rev() {
            for index in 0..count {
                level[index] = level[index].towards(level[index + 1], share);
            }
        }
        points.push(level[0]);
    }
}

struct Scanner<'a> {
    rest: &'a str,
}

impl Scanner<'_> {
    /// The next character that is not white space.
    fn letter(&mut self) -> Option<char> {
        let mut characters = self.rest.trim_ascii_start().chars();
        let letter = characters.next()?;
        self.rest = characters.as_str();
        Some(letter)
    }

    fn number(&mut self) -> Option<f64> {
        let text = self.rest.trim_ascii_start();
        let bytes = text.as_bytes();

        // A second decimal point starts the next number.
        let mut length = usize::from(bytes.first() == Some(&b'-'));
        length += count_digits(&bytes[length..]);
        if bytes.get(length) == Some(&b'.') {
            length += 1 + count_digits(&bytes[length + 1..]);
        }

        let (number, rest) = text.split_at(length);
        self.rest = rest;
        number.parse().ok()
    }

    fn point_from(&mut self, origin: ContourPoint) -> Option<ContourPoint> {
        let dx = self.number()?;
        let dy = self.number()?;
        Some(origin.moved(dx, dy))
    }

    /// The control points of a curve of this degree, from its start to its end.
    fn curve_from(&mut self, start: ContourPoint, degree: usize) -> Option<Vec<ContourPoint>> {
        let mut controls = vec![start];
        for _ in 0..degree {
            controls.push(self.point_from(start)?);
        }
        Some(controls)
    }
}

fn count_digits(bytes: &[u8]) -> usize {
    bytes
        .iter()
        .take_while(|byte| byte.is_ascii_digit())
        .count()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn corners(contour: &Contour<'_>) -> Vec<[f64; 2]> {
        contour.points.iter().map(|p| [p.x, p.y]).collect()
    }

    #[test]
    fn a_move_starts_from_the_end_of_an_open_contour_and_the_start_of_a_closed_one() {
        let contours = parse_contours("M1 .5h2m1-1v3zm.5.5l1 1").unwrap();

        assert_eq!(corners(&contours[0]), [[1.0, 0.5], [3.0, 0.5]]);
        assert_eq!(corners(&contours[1]), [[4.0, -0.5], [4.0, 2.5]]);
        assert_eq!(corners(&contours[2]), [[4.5, 0.0], [5.5, 1.0]]);
    }

    #[test]
    fn curves_pass_through_their_known_midpoints() {
        let contours = parse_contours("M0 0q4 8 8 0M0 0c0 8 8 8 8 0").unwrap();

        assert_eq!(corners(&contours[0])[4], [4.0, 4.0]);
        assert_eq!(corners(&contours[1])[4], [4.0, 6.0]);
    }

    #[test]
    fn other_data_is_refused() {
        for data in [
            "h1", "M1", "M0 0h", "M0 0a1 1", "M0 0zh1", "M0 0h1 2", "M0 0hé",
        ] {
            assert!(parse_contours(data).is_none(), "{data}");
        }
    }
}
