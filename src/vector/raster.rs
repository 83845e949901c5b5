//! Filling a path with smooth edges, in integers.
//!
//! Each row of pixels is sampled along several horizontal lines, and along each of those the
//! covered length is exact. Contours may overlap, as those of variable fonts do.

use super::path::{PIXEL, Path, Point, Verb, divide_rounded};

/// Sample lines in each row of pixels.
const SAMPLES: i64 = 16;
const SAMPLE_SPACING: i64 = PIXEL / SAMPLES;

/// The most straight pieces that stand for one curve.
const MAX_PIECES: i64 = 64;

/// A straight piece of a contour that is not horizontal.
struct PolygonEdge {
    top: Point,
    bottom: Point,
    /// 1 if the contour runs down, and -1 if it runs up.
    winding: i32,
}

impl PolygonEdge {
    fn x_at(&self, y: i64) -> i64 {
        let across = self.bottom.x - self.top.x;
        let down = self.bottom.y - self.top.y;
        self.top.x + divide_rounded(across * (y - self.top.y), down)
    }
}

/// Where a sample line meets an edge.
struct Crossing {
    x: i64,
    winding: i32,
}

/// The coverage of each pixel from 0 to 255, row by row. What lies outside the box is cut off.
pub fn fill(path: &Path, width: usize, height: usize) -> Vec<u8> {
    let mut edges = edges_of(path);
    edges.sort_by_key(|edge| edge.top.y);
    let mut waiting = edges.iter().peekable();
    let mut active: Vec<&PolygonEdge> = Vec::new();
    let mut crossings = Vec::new();

    let mut values = Vec::with_capacity(width * height);
    // How much more of each pixel is covered than of the one to its left.
    let mut steps = vec![0; width + 2];

    for row in 0..height as i64 {
        for sample in 0..SAMPLES {
            let y = row * PIXEL + sample * SAMPLE_SPACING + SAMPLE_SPACING / 2;
            while let Some(edge) = waiting.next_if(|edge| edge.top.y <= y) {
                active.push(edge);
            }
            active.retain(|edge| edge.bottom.y > y);

            crossings.clear();
            for edge in &active {
                crossings.push(Crossing {
                    x: edge.x_at(y).clamp(0, width as i64 * PIXEL),
                    winding: edge.winding,
                });
            }
            add_spans(&mut crossings, &mut steps);
        }

        let mut covered = 0;
        for step in &steps[..width] {
            covered += step;
            values.push(divide_rounded(covered * 255, SAMPLES * PIXEL) as u8);
        }
        steps.fill(0);
    }
    values
}

/// Adds the stretches of one sample line that the contours wind around.
fn add_spans(crossings: &mut [Crossing], steps: &mut [i64]) {
    crossings.sort_unstable_by_key(|crossing| crossing.x);

    let mut winding = 0;
    for crossing in crossings {
        let was_ink = winding != 0;
        winding += crossing.winding;
        let change = i64::from(winding != 0) - i64::from(was_ink);

        let column = (crossing.x / PIXEL) as usize;
        let fraction = crossing.x % PIXEL;
        steps[column] += change * (PIXEL - fraction);
        steps[column + 1] += change * fraction;
    }
}

fn edges_of(path: &Path) -> Vec<PolygonEdge> {
    let mut edges = Vec::new();
    let mut contour_start = Point::default();
    let mut pen = Point::default();

    for (verb, points) in path.segments() {
        let end = points[points.len() - 1];
        match verb {
            Verb::Move => {
                add_line(&mut edges, pen, contour_start);
                contour_start = end;
            }
            Verb::Line => add_line(&mut edges, pen, end),
            Verb::Quadratic | Verb::Cubic => add_curve(&mut edges, &[&[pen], points].concat()),
        }
        pen = end;
    }
    add_line(&mut edges, pen, contour_start);
    edges
}

fn add_line(edges: &mut Vec<PolygonEdge>, from: Point, to: Point) {
    if from.y < to.y {
        edges.push(PolygonEdge {
            top: from,
            bottom: to,
            winding: 1,
        });
    } else if to.y < from.y {
        edges.push(PolygonEdge {
            top: to,
            bottom: from,
            winding: -1,
        });
    }
}

/// Adds a Bézier curve as straight pieces, which stray from it by far less than a pixel.
fn add_curve(edges: &mut Vec<PolygonEdge>, controls: &[Point]) {
    // The error falls with the square of the number of pieces.
    let mut bend = 0;
    for three in controls.windows(3) {
        let across = three[0].x - 2 * three[1].x + three[2].x;
        let down = three[0].y - 2 * three[1].y + three[2].y;
        bend = bend.max(across.abs() + down.abs());
    }
    let pieces = (1 + (bend / 8).isqrt()).min(MAX_PIECES);

    let mut previous = controls[0];
    for piece in 1..=pieces {
        let point = point_on_curve(controls, piece, pieces);
        add_line(edges, previous, point);
        previous = point;
    }
}

/// The point `step / steps` along a curve, by de Casteljau's algorithm with one division at the end.
fn point_on_curve(controls: &[Point], step: i64, steps: i64) -> Point {
    let mut points = [Point::default(); 4];
    points[..controls.len()].copy_from_slice(controls);

    let mut divisor = 1;
    for remaining in (1..controls.len()).rev() {
        for index in 0..remaining {
            let next = points[index + 1];
            let point = &mut points[index];
            point.x = point.x * (steps - step) + next.x * step;
            point.y = point.y * (steps - step) + next.y * step;
        }
        divisor *= steps;
    }
    Point::new(
        divide_rounded(points[0].x, divisor),
        divide_rounded(points[0].y, divisor),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rectangle_covers_its_share_of_each_pixel() {
        let mut path = Path::default();
        path.add_rectangle(Point::new(64, 128), Point::new(768, 512));

        assert_eq!(fill(&path, 3, 2), [96, 128, 128, 191, 255, 255]);
    }

    #[test]
    fn overlapping_contours_count_once() {
        let mut path = Path::default();
        path.add_rectangle(Point::new(0, 0), Point::new(128, 256));
        path.add_rectangle(Point::new(64, 0), Point::new(192, 256));

        assert_eq!(fill(&path, 1, 1), [191]);
    }

    #[test]
    fn a_parabola_covers_two_thirds_of_its_box() {
        let side = 60 * PIXEL;
        let mut path = Path::default();
        path.push(Verb::Move, &[Point::new(0, 0)]);
        path.push(
            Verb::Quadratic,
            &[Point::new(side / 2, 2 * side), Point::new(side, 0)],
        );

        let ink: usize = fill(&path, 60, 120).into_iter().map(usize::from).sum();
        assert!(ink.abs_diff(2400 * 255) < 2 * 255, "{ink}");
    }
}
