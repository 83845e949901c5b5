//! The two kinds of area that lifegif's paths cover. Lengths are in pixels.

use crate::encode::svg::{Cap, Contour, ContourPoint};

/// An area that can be filled a row at a time.
pub trait FillArea {
    fn bounds(&self) -> Bounds;

    /// Adds the parts of the horizontal line at `y` that are inside. They do not overlap.
    fn add_spans(&self, y: f64, spans: &mut Vec<ShapeSpan>);
}

/// A part of a horizontal line.
pub struct ShapeSpan {
    pub left: f64,
    pub right: f64,
}

#[derive(Clone, Copy)]
pub struct Bounds {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Bounds {
    fn around<'a>(points: impl IntoIterator<Item = &'a ContourPoint>) -> Self {
        let mut bounds = Self {
            left: f64::INFINITY,
            top: f64::INFINITY,
            right: f64::NEG_INFINITY,
            bottom: f64::NEG_INFINITY,
        };
        for point in points {
            bounds.left = bounds.left.min(point.x);
            bounds.top = bounds.top.min(point.y);
            bounds.right = bounds.right.max(point.x);
            bounds.bottom = bounds.bottom.max(point.y);
        }
        bounds
    }

    fn grown(self, sideways: f64, vertically: f64) -> Self {
        Self {
            left: self.left - sideways,
            top: self.top - vertically,
            right: self.right + sideways,
            bottom: self.bottom + vertically,
        }
    }
}

/// A rectangle whose corners may be round. Every stroke that lifegif writes covers one.
pub struct RoundedBox {
    bounds: Bounds,
    radius: f64,
}

impl RoundedBox {
    /// What a stroke covers. None unless it is a dot, a level or upright line, or a rectangle that
    /// the stroke is wide enough to fill.
    pub fn of_stroke(contour: &Contour<'_>, width: f64, cap: Cap) -> Option<Self> {
        let core = Bounds::around(&contour.points);
        let is_level = core.top == core.bottom;
        let is_upright = core.left == core.right;

        let is_line = contour.points.len() == 2 && !contour.is_closed && (is_level || is_upright);
        let is_filled_loop =
            cap == Cap::Round && is_rectangle(contour) && core.right - core.left <= width;
        if !is_line && !is_filled_loop {
            return None;
        }

        let half = width / 2.0;
        let bounds = match cap {
            Cap::Butt if is_level => core.grown(0.0, half),
            Cap::Butt => core.grown(half, 0.0),
            Cap::Square | Cap::Round => core.grown(half, half),
        };
        let radius = if cap == Cap::Round { half } else { 0.0 };
        Some(Self { bounds, radius })
    }

    /// What a filled path covers, if that is one rectangle.
    pub fn of_fill(contours: &[Contour<'_>]) -> Option<Self> {
        match contours {
            [only] if is_rectangle(only) => Some(Self {
                bounds: Bounds::around(&only.points),
                radius: 0.0,
            }),
            _ => None,
        }
    }

    /// Whether it covers each pixel wholly or not at all.
    pub fn is_whole_pixels(&self) -> bool {
        let bounds = self.bounds;
        let edges = [bounds.left, bounds.top, bounds.right, bounds.bottom];
        self.radius == 0.0 && edges.iter().all(|edge| edge.fract() == 0.0)
    }
}

/// Whether a contour is a closed rectangle, whose first side is level.
fn is_rectangle(contour: &Contour<'_>) -> bool {
    let [a, b, c, d] = contour.points[..] else {
        return false;
    };
    contour.is_closed && a.y == b.y && b.x == c.x && c.y == d.y && d.x == a.x
}

impl FillArea for RoundedBox {
    fn bounds(&self) -> Bounds {
        self.bounds
    }

    fn add_spans(&self, y: f64, spans: &mut Vec<ShapeSpan>) {
        let from_edge = (y - self.bounds.top).min(self.bounds.bottom - y);
        if from_edge < 0.0 {
            return;
        }

        let radius = self.radius;
        let depth_in_corner = (radius - from_edge).max(0.0);
        let indent = radius - (radius * radius - depth_in_corner * depth_in_corner).sqrt();
        spans.push(ShapeSpan {
            left: self.bounds.left + indent,
            right: self.bounds.right - indent,
        });
    }
}

/// All that some contours wind around.
pub struct ShapeOutline<'a> {
    /// Sorted by their tops. A path of hexagons has thousands, and a line meets few of them.
    contours: Vec<(Bounds, &'a [ContourPoint])>,
    /// The height of the tallest.
    tallest: f64,
}

/// Where an edge crosses a horizontal line.
struct ShapeCrossing {
    x: f64,
    /// 1 if the edge goes down, and -1 if it goes up.
    direction: i64,
}

impl<'a> ShapeOutline<'a> {
    pub fn new(contours: &'a [Contour<'a>]) -> Self {
        let mut bounded = Vec::new();
        let mut tallest: f64 = 0.0;
        for Contour { points, .. } in contours {
            let bounds = Bounds::around(points);
            tallest = tallest.max(bounds.bottom - bounds.top);
            bounded.push((bounds, &points[..]));
        }

        bounded.sort_by(|(a, _), (b, _)| a.top.total_cmp(&b.top));
        Self {
            contours: bounded,
            tallest,
        }
    }

    /// From left to right.
    fn crossings(&self, y: f64) -> Vec<ShapeCrossing> {
        let mut crossings = Vec::new();

        // The extra pixel is room for rounding errors.
        let is_above = |(bounds, _): &(Bounds, _)| bounds.top < y - self.tallest - 1.0;
        let first = self.contours.partition_point(is_above);

        for &(bounds, points) in &self.contours[first..] {
            if y < bounds.top {
                break;
            }
            if y > bounds.bottom {
                continue;
            }

            let mut from = points[points.len() - 1];
            for &to in points {
                if (from.y <= y) != (to.y <= y) {
                    let share = (y - from.y) / (to.y - from.y);
                    crossings.push(ShapeCrossing {
                        x: from.towards(to, share).x,
                        direction: if to.y > from.y { 1 } else { -1 },
                    });
                }
                from = to;
            }
        }

        crossings.sort_by(|a, b| a.x.total_cmp(&b.x));
        crossings
    }
}

impl FillArea for ShapeOutline<'_> {
    fn bounds(&self) -> Bounds {
        Bounds::around(self.contours.iter().flat_map(|&(_, points)| points))
    }

    fn add_spans(&self, y: f64, spans: &mut Vec<ShapeSpan>) {
        let mut winding = 0;
        for pair in self.crossings(y).windows(2) {
            winding += pair[0].direction;
            if winding != 0 {
                spans.push(ShapeSpan {
                    left: pair[0].x,
                    right: pair[1].x,
                });
            }
        }
    }
}
