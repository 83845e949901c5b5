//! Testing another Life program.

use std::any::Any;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{Animation, Universe};
use crate::board::{Board, NpyReader, is_zero_and_other};
use crate::compare::{Comparison, NumberStream, Numbers, compare_cells, compare_numbers};
use crate::decode::sequence_of;
use crate::error::{Error, Result};
use crate::input::{FileKind, Input};
use crate::life::Rect;
use crate::options::{Edges, Options, Origin, Seed, Size, parse_rect};
use crate::recognize::BoardHints;
use crate::run::{Job, record_cells, record_numbers, record_plain_cells};
use crate::spelling::Argument;
use crate::verify::program::{self, Answer};
use crate::verify::{self, ProgramFrames, Verification, advice};

/// Panics unless each grid is the next generation of the one before, under Life with wrapped or
/// dead edges. It is the one line of a test; [`Verifier`] has more options.
///
/// A grid is a list of rows, and a cell is alive unless it is its type's default: `false` or `0`.
///
/// ```
/// let blinker = [
///     [[0, 0, 0], [1, 1, 1], [0, 0, 0]],
///     [[0, 1, 0], [0, 1, 0], [0, 1, 0]],
/// ];
/// lifegif::assert_life(blinker);
/// ```
///
/// # Panics
///
/// If a grid is wrong, with a message that names the cell and the likely cause. Also if there are
/// fewer than two grids, if they differ in size, or if no cell is ever alive.
#[track_caller]
pub fn assert_life<Grid, Row, Cell>(grids: impl IntoIterator<Item = Grid>)
where
    Grid: AsRef<[Row]>,
    Row: AsRef<[Cell]>,
    Cell: Default + PartialEq,
{
    match Verifier::default().verify_grids(grids) {
        Ok(verification) => verification.assert_ok(),
        Err(error) => panic!("{error}"),
    }
}

/// Judges another Life program, by running it or by the cells of its frames, whatever their look.
///
/// By default they are held to Life, one generation apart, with wrapped or dead edges.
///
/// ```no_run
/// use lifegif::{Edges, Verifier};
///
/// let verification = Verifier::default().edges(Edges::Wrap).verify("mine.gif")?;
/// verification.assert_ok();
/// # Ok::<(), lifegif::Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Verifier {
    options: Options,
    crop: Option<Rect>,
}

impl Verifier {
    /// Sets options by the names and in the text of the flags of `lifegif verify`.
    ///
    /// As on the command line, `pattern` and `board` read files, so do not pass them untrusted text.
    pub fn options<'a>(
        mut self,
        options: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self> {
        let mut layer = Vec::new();
        for (name, value) in options {
            if name == "crop" {
                self.crop = Some(parse_rect(value).map_err(|error| error.at(Argument::Crop))?);
            } else {
                layer.push((name, value));
            }
        }

        self.options.set_all(&layer, Origin::Flags)?;
        Ok(self)
    }

    /// Holds the frames to a rule such as `"B36/S23"` or `"highlife"`. One of more states takes a `.npy`.
    pub fn rule(mut self, rule: &str) -> Result<Self> {
        self.options.rule = Some(rule.parse()?);
        Ok(self)
    }

    /// Holds the frames to these edges. With [`Edges::Open`] the board is a window, and only cells
    /// whose neighbours are all in view are judged.
    pub fn edges(mut self, edges: Edges) -> Self {
        self.options.edges = Some(edges);
        self
    }

    /// Generations from one frame to the next.
    pub fn step(mut self, generations: u64) -> Self {
        self.options.step = Some(generations);
        self
    }

    /// Holds the first frame to be this universe, `skip` generations on. A pattern may be anywhere
    /// on the board.
    pub fn start(mut self, universe: Universe, skip: u64) -> Self {
        self.options = universe.0.over(self.options);
        self.options.skip = Some(skip);

        // The default universe is a soup too, though it names none.
        if !self.options.has_start() {
            self.options.seed = Some(Seed::default());
        }
        self
    }

    /// The board's size in cells, where a picture leaves that open or a step takes no other.
    pub fn size(mut self, width: u64, height: u64) -> Self {
        self.options.size = Some(Size { width, height });
        self
    }

    /// The board's pixels, where it cannot be found in a picture.
    pub fn crop(mut self, x: u32, y: u32, width: u32, height: u32) -> Self {
        self.crop = Some(Rect::new(x.into(), y.into(), width.into(), height.into()));
        self
    }

    /// Tests a step function on boards of lifegif's choice, and finds its mistake if it has one.
    ///
    /// It gets a list of rows, of `bool` or of 0 and 1, and returns the next board's rows or an
    /// [`Answer`]. A panic counts as a crash, and the panic hook prints each one as usual.
    /// A step that is right is called at most 20 times, unless
    /// a small [`size`](Self::size) needs more.
    ///
    /// ```
    /// use lifegif::{Cause, Verifier};
    ///
    /// let verification = Verifier::default().verify_step(|board: &[Vec<bool>]| board.to_vec())?;
    /// assert_eq!(verification.cause(), Some(Cause::Rule));
    /// # Ok::<(), lifegif::Error>(())
    /// ```
    pub fn verify_step<Cell, Next>(
        &self,
        mut step: impl FnMut(&[Vec<Cell>]) -> Next,
    ) -> Result<Verification>
    where
        Cell: From<bool>,
        Next: Into<Answer>,
    {
        if self.crop.is_some() {
            let cause = format!(
                "{} is for a picture, and not for a program that is run",
                Argument::Crop
            );
            return Err(Error::option(cause));
        }

        let mut answer = |board: &Board| {
            let stepped = catch_unwind(AssertUnwindSafe(|| step(&board.to_grid()).into()));
            stepped.unwrap_or_else(|panic| {
                Answer::Crash(format!("it panics: {}", message_of(&*panic)))
            })
        };
        program::verify(&mut answer, &self.options)
    }

    /// Is each frame of a file the next generation of the one before?
    ///
    /// The file is a GIF, APNG, WebP, video, folder of PNGs, `.npy`, or text with one board after
    /// another. The path `-` is standard input. A wrong frame is a value, not an error.
    pub fn verify(&self, file: impl Into<Input>) -> Result<Verification> {
        let states = verify::rule_of(&self.options)?.rule.states();
        let source = self.read(file.into(), verify::size_of_start(&self.options), states)?;
        verify::verify(source, &self.options)
    }

    /// The same for a program's own grids. See [`assert_life`] for what a grid is.
    pub fn verify_grids<Grid, Row, Cell>(
        &self,
        grids: impl IntoIterator<Item = Grid>,
    ) -> Result<Verification>
    where
        Grid: AsRef<[Row]>,
        Row: AsRef<[Cell]>,
        Cell: Default + PartialEq,
    {
        verify::verify(verify::read_grids(grids)?, &self.options)
    }

    /// Compares the cells of two such files. Repeated frames count as one. If either is an array
    /// of more than 0 and one other number, their very numbers are compared.
    ///
    /// Of this verifier's options only the size counts, and the crop, which is for `actual`.
    pub fn diff(&self, expected: impl Into<Input>, actual: impl Into<Input>) -> Result<Comparison> {
        let uncropped = Self {
            crop: None,
            ..self.clone()
        };
        let expected = self.look_at(expected.into())?;
        let actual = self.look_at(actual.into())?;
        if expected.has_other_numbers || actual.has_other_numbers {
            return compare_numbers(uncropped.numbers_in(expected)?, self.numbers_in(actual)?);
        }

        let mut expected = uncropped.read(expected.file, None, 2)?;
        let mut actual = self.read(actual.file, Some(expected.size()), 2)?;
        compare_cells(&mut expected.recording, &mut actual.recording)
    }

    /// Compares the cells that an animation shows with those of such a file.
    pub fn compare(&self, expected: &Animation, actual: impl Into<Input>) -> Result<Comparison> {
        let options = &expected.0;
        let mut job = Job::default();
        let actual = self.look_at(actual.into())?;
        if actual.has_other_numbers {
            let expected = record_numbers(&mut job, options, &actual.file)?;
            return compare_numbers(expected, self.numbers_in(actual)?);
        }

        let actual = actual.file;
        let mut expected = record_cells(&mut job, options, &actual)?;
        let mut actual = self.read(actual, Some(Size::of_boards(&expected)), 2)?;

        // Another program's boards know nothing of a picture's size, marks or labels.
        if expected.size() != actual.recording.size()
            && let Ok(plain) = record_plain_cells(&mut job, options)
            && plain.size() == actual.recording.size()
        {
            expected = plain;
        }
        let size = Size::of_boards(&expected);

        let mut comparison = compare_cells(&mut expected, &mut actual.recording)?;
        let Some(difference) = comparison.differences().first() else {
            return Ok(comparison);
        };

        if difference.frame() == Some(0) {
            for line in advice::about_seed(options) {
                comparison.advise(&line);
            }
        } else if size != actual.size() && advice::is_size_swapped(options, actual.size()) {
            comparison.advise(&advice::size_order());
        }
        Ok(comparison)
    }

    /// Finds out whether a file is an array of more than live and dead cells.
    fn look_at(&self, file: Input) -> Result<ComparedFile> {
        let mut file = file.or_stdin();
        let mut has_other_numbers = false;

        if self.options.live.is_none() && sequence_of(&file).is_none() {
            let opened = file.open()?;
            let is_array = opened.kind == FileKind::Npy;
            file = opened.into_rereadable()?;
            has_other_numbers = is_array && !is_zero_and_other(NpyReader::open(&file)?)?;
        }
        Ok(ComparedFile {
            file,
            has_other_numbers,
        })
    }

    fn numbers_in(&self, compared: ComparedFile) -> Result<NumberStream<'static>> {
        let file = compared.file;
        if sequence_of(&file).is_none() && file.open()?.kind == FileKind::Npy {
            return Ok(Numbers::of_array(NpyReader::open(&file)?));
        }
        Ok(Numbers::of_recording(self.read(file, None, 2)?.recording))
    }

    /// An array may have so many `states`.
    fn read(&self, file: Input, likely_size: Option<Size>, states: u16) -> Result<ProgramFrames> {
        let settings = self.options.resolve()?;
        if self.crop.is_some_and(|crop| crop.area() == 0) {
            return Err(Error::option(format!(
                "{} needs a width and a height above 0",
                Argument::Crop
            )));
        }

        let hints = BoardHints {
            size: settings.size,
            crop: self.crop,
            likely_size,
        };
        verify::read_file(
            file,
            &hints,
            settings.live.as_ref().map(|symbols| symbols.0.as_str()),
            states,
        )
    }
}

fn message_of(panic: &(dyn Any + Send)) -> &str {
    match panic.downcast_ref::<String>() {
        Some(message) => message,
        None => panic.downcast_ref::<&str>().unwrap_or(&"no message"),
    }
}

struct ComparedFile {
    file: Input,
    has_other_numbers: bool,
}

impl fmt::Debug for Verifier {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Verifier")
            .field("options", &self.options.pairs())
            .field("crop", &self.crop)
            .finish()
    }
}
