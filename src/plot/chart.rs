//! Laying out a chart: its grid, its text and its curve.

use super::axes::{ChartAxis, label};
use super::series::{Bucket, Series, SeriesSample};
use crate::error::{Error, Result};
use crate::font::{TextLine, Typeface};
use crate::spelling::Opt;
use crate::vector::{PIXEL, Path, Point, Verb, divide_rounded};

// Lengths are in pixels.
pub const WIDTH: i64 = 720;
pub const HEIGHT: i64 = 400;
pub const CURVE_WIDTH: i64 = 2;

const MARGIN: i64 = 20;
/// The rows of the highest grid line and of the horizontal axis.
const TOP: i64 = 52;
const BOTTOM: i64 = HEIGHT - 64;
const TICK_LENGTH: i64 = 5;
/// Between a label and its axis.
const LABEL_GAP: i64 = 10;
/// The least room between two labels of generations.
const LABEL_SPACING: i64 = 20;
const LABEL_SIZE: usize = 13;
const TITLE_SIZE: usize = 15;

const POPULATION_TITLE: &str = "Population";
const GENERATION_TITLE: &str = "Generation";
const MAX_POPULATION_STEPS: u64 = 7;
const MAX_GENERATION_STEPS: u64 = 10;

// In percent.
const GRID_OPACITY: u32 = 12;
const AREA_OPACITY: u32 = 10;
const AXIS_OPACITY: u32 = 55;
const LABEL_OPACITY: u32 = 80;

/// An area that is filled with ink.
pub struct ChartShape {
    pub path: Path,
    /// In percent.
    pub opacity: u32,
}

/// A chart, in the coordinates of paths.
pub struct Chart {
    /// From the bottom up.
    pub shapes: Vec<ChartShape>,
    /// The corners of a line with round ends, drawn over the shapes. There are at least two.
    pub curve: Vec<Point>,
    /// The chart in words, for those who cannot see it.
    pub description: String,
}

/// Fails if the font lacks a character that a chart may need.
pub fn check_font(typeface: &Typeface) -> Result<()> {
    for text in [POPULATION_TITLE, GENERATION_TITLE, "0123456789,"] {
        typeface.set(text, LABEL_SIZE)?;
    }
    Ok(())
}

impl Chart {
    pub fn new(series: &Series, typeface: &Typeface) -> Result<Self> {
        let samples = series.samples();
        let mut whole = Bucket::of(samples.first().copied().unwrap_or_default());
        for &sample in &samples {
            whole.add(sample);
        }

        let layout = ChartLayout::new(whole, typeface)?;
        let curve = layout.curve(&samples, whole);
        let shapes = [
            (layout.grid(), GRID_OPACITY),
            (area_under(&curve), AREA_OPACITY),
            (layout.axis(), AXIS_OPACITY),
            (layout.labels(), LABEL_OPACITY),
            (layout.titles(typeface)?, 100),
        ];

        Ok(Self {
            shapes: shapes
                .map(|(path, opacity)| ChartShape { path, opacity })
                .into(),
            curve,
            description: describe(whole),
        })
    }
}

fn describe(whole: Bucket) -> String {
    format!(
        "Population from {} in generation {} to {} in generation {}, with a peak of {} in generation {}",
        whole.first.population,
        whole.first.generation,
        whole.last.population,
        whole.last.generation,
        whole.highest.population,
        whole.highest.generation,
    )
}

struct Tick {
    value: u64,
    label: TextLine,
}

/// The axes, and the columns between which the curve lies.
struct ChartLayout {
    populations: ChartAxis,
    population_ticks: Vec<Tick>,
    generations: ChartAxis,
    generation_ticks: Vec<Tick>,
    left: i64,
    right: i64,
}

impl ChartLayout {
    fn new(whole: Bucket, typeface: &Typeface) -> Result<Self> {
        let populations = ChartAxis::from_zero(whole.highest.population, MAX_POPULATION_STEPS);
        let population_ticks = ticks_of(&populations, typeface)?;

        // The labels of generations are centred on their ticks, and may stick out at either end.
        let last = whole.last.generation;
        let longest = typeface.set(&label(last, last), LABEL_SIZE)?.width() as i64;
        let left = MARGIN + (widest(&population_ticks) + LABEL_GAP).max(longest / 2);
        let right = WIDTH - MARGIN - longest / 2;
        if right - left < WIDTH / 4 {
            return Err(Error::option(format!(
                "the font's digits are too wide for a chart; choose another {}",
                Opt::Font
            )));
        }

        let steps_that_fit = ((right - left) / (longest + LABEL_SPACING)) as u64;
        let max_steps = steps_that_fit.clamp(2, MAX_GENERATION_STEPS);
        let generations = ChartAxis::spanning(whole.first.generation, last, max_steps);
        Ok(Self {
            populations,
            population_ticks,
            generation_ticks: ticks_of(&generations, typeface)?,
            generations,
            left,
            right,
        })
    }

    /// Numbers lie in the middle of the pixels of their grid lines.
    fn point_of(&self, sample: SeriesSample) -> Point {
        let across = self
            .generations
            .offset(sample.generation, self.right - self.left);
        let up = self.populations.offset(sample.population, BOTTOM - TOP);
        Point::new(
            self.left * PIXEL + PIXEL / 2 + across,
            BOTTOM * PIXEL + PIXEL / 2 - up,
        )
    }

    fn column_of(&self, generation: u64) -> i64 {
        let across = self.generations.offset(generation, self.right - self.left);
        self.left + divide_rounded(across, PIXEL)
    }

    fn row_of(&self, population: u64) -> i64 {
        let up = self.populations.offset(population, BOTTOM - TOP);
        BOTTOM - divide_rounded(up, PIXEL)
    }

    /// The first and last samples, and the lowest and highest in each column of pixels.
    fn curve(&self, samples: &[SeriesSample], whole: Bucket) -> Vec<Point> {
        let share_column = |one: &SeriesSample, other: &SeriesSample| {
            self.column_of(one.generation) == self.column_of(other.generation)
        };

        let mut corners = vec![whole.first, whole.last];
        for column in samples.chunk_by(share_column) {
            let mut bucket = Bucket::of(column[0]);
            for &sample in column {
                bucket.add(sample);
            }
            corners.extend([bucket.lowest, bucket.highest]);
        }
        corners.sort_unstable();
        corners.dedup();

        // A line of no length shows as a dot.
        if corners.len() == 1 {
            corners.push(whole.first);
        }
        corners
            .into_iter()
            .map(|sample| self.point_of(sample))
            .collect()
    }

    fn grid(&self) -> Path {
        let mut path = Path::default();
        for tick in &self.population_ticks[1..] {
            self.add_row(&mut path, self.row_of(tick.value));
        }
        path
    }

    fn axis(&self) -> Path {
        let mut path = Path::default();
        self.add_row(&mut path, BOTTOM);
        for tick in &self.generation_ticks {
            let x = self.column_of(tick.value);
            path.add_rectangle(corner(x, BOTTOM), corner(x + 1, BOTTOM + 1 + TICK_LENGTH));
        }
        path
    }

    fn add_row(&self, path: &mut Path, y: i64) {
        path.add_rectangle(corner(self.left, y), corner(self.right + 1, y + 1));
    }

    fn labels(&self) -> Path {
        let mut path = Path::default();
        for Tick { value, label } in &self.population_ticks {
            let x = self.left - LABEL_GAP - label.width() as i64;
            let baseline = self.row_of(*value) + (label.cap_height() as i64 + 1) / 2;
            add_text(&mut path, label, x, baseline);
        }
        for Tick { value, label } in &self.generation_ticks {
            let x = self.column_of(*value) - (label.width() as i64 - 1) / 2;
            let baseline = BOTTOM + 2 + LABEL_GAP + label.cap_height() as i64;
            add_text(&mut path, label, x, baseline);
        }
        path
    }

    fn titles(&self, typeface: &Typeface) -> Result<Path> {
        let mut path = Path::default();

        let above = typeface.set(POPULATION_TITLE, TITLE_SIZE)?;
        add_text(&mut path, &above, MARGIN, TOP - MARGIN);

        let below = typeface.set(GENERATION_TITLE, TITLE_SIZE)?;
        let x = (self.left + self.right - below.width() as i64) / 2;
        add_text(&mut path, &below, x, HEIGHT - MARGIN + 2);
        Ok(path)
    }
}

fn ticks_of(axis: &ChartAxis, typeface: &Typeface) -> Result<Vec<Tick>> {
    let values = axis.ticks();
    let most = values.last().copied().unwrap_or_default();

    let mut ticks = Vec::new();
    for value in values {
        let label = typeface.set(&label(value, most), LABEL_SIZE)?;
        ticks.push(Tick { value, label });
    }
    Ok(ticks)
}

fn widest(ticks: &[Tick]) -> i64 {
    let widths = ticks.iter().map(|tick| tick.label.width());
    widths.max().unwrap_or_default() as i64
}

/// The top left corner of a pixel.
fn corner(x: i64, y: i64) -> Point {
    Point::new(x * PIXEL, y * PIXEL)
}

fn add_text(path: &mut Path, text: &TextLine, left: i64, baseline: i64) {
    let origin = corner(left, baseline - text.baseline() as i64);
    path.add(text.path(), |point| {
        Point::new(origin.x + point.x, origin.y + point.y)
    });
}

fn area_under(curve: &[Point]) -> Path {
    let floor = BOTTOM * PIXEL + PIXEL / 2;

    let mut path = Path::default();
    path.push(Verb::Move, &[Point::new(curve[curve.len() - 1].x, floor)]);
    path.push(Verb::Line, &[Point::new(curve[0].x, floor)]);
    for &point in curve {
        path.push(Verb::Line, &[point]);
    }
    path
}
