//! The starting cells, with their rule and edges.

use std::fmt;
use std::path::Path;

use super::Simulation;
use crate::board::{Board, Coords, save_grids};
use crate::error::{Error, Result};
use crate::input::Input;
use crate::life::CellsBuilder;
use crate::life::EngineChoice;
use crate::limits::DEFAULT_MAX_MEMORY;
use crate::options::{
    BoardSource, Brightness, Edges, ImageSource, List, LiveText, Options, PatternSource, Placement,
    Probability, ReplaySource, RuleFolder, Seed, Size, Text, Transform,
};
use crate::pattern::{BoardFile, Pattern, read_pattern};

/// Starting cells, a rule, and what lies beyond the edges.
///
/// Patterns start on the open plane. A board is a torus of its own size, and all else starts on
/// one of 64×64 cells.
#[derive(Clone, Default)]
#[must_use]
pub struct Universe(pub(super) Options);

impl Universe {
    /// A soup in which each cell is alive with chance `p`: the very cells that numpy gives for
    /// `np.random.seed(seed); np.random.choice([0, 1], size=(height, width), p=[1 - p, p])`.
    pub fn random(width: u64, height: u64, p: f64, seed: u32) -> Result<Self> {
        Self::default().size(width, height).soup(p, seed).checked()
    }

    /// A built-in pattern such as `"gosper-gun"`, or an apgcode such as `"xq4_153"`.
    pub fn named(name: &str) -> Result<Self> {
        PatternSource::from_name(name, DEFAULT_MAX_MEMORY).map(Self::of_pattern)
    }

    /// A pattern file: RLE, plaintext, Life 1.05 or 1.06, macrocell or MCell, gzipped or not, or
    /// a zip that holds one.
    pub fn open(file: impl Into<Input>) -> Result<Self> {
        PatternSource::from_file(&file.into(), None, DEFAULT_MAX_MEMORY).map(Self::of_pattern)
    }

    /// The contents of a pattern file.
    pub fn parse(contents: impl AsRef<[u8]>) -> Result<Self> {
        let pattern = read_pattern(contents.as_ref(), "the pattern", DEFAULT_MAX_MEMORY)?;
        Ok(Self::of_pattern(PatternSource::new(pattern)))
    }

    /// A board that another program saved: rows of text, CSV, JSON, `.npy`, PBM, or a picture with
    /// one pixel for each cell. It is the whole universe, and every cell stays in place.
    ///
    /// The file is read now. [`live`](Self::live) and [`coords`](Self::coords) may still change
    /// what it means, so a fault in its contents shows when the universe is first used.
    pub fn board(file: impl Into<Input>) -> Result<Self> {
        BoardSource::from_file(&file.into()).map(Self::of_board)
    }

    /// Another program's boards, to draw as they are: a `.npy` of shape (frames, rows, columns), or
    /// anything else that [`Verifier::verify`](super::Verifier::verify) reads.
    ///
    /// Two values are dead and alive, small whole numbers are states, and any others are levels
    /// along a ramp. An animation shows every board unless told otherwise, and nothing is stepped.
    /// The file is read when the universe is first used, and not again.
    pub fn replay(file: impl Into<Input>) -> Result<Self> {
        Ok(Self(Options {
            replay: Some(ReplaySource::from_file(file.into())?),
            ..Options::default()
        }))
    }

    /// The same for a program's own grids, each a list of rows of numbers or booleans. Convert
    /// 64-bit integers first, as with `as f64`.
    ///
    /// ```
    /// use lifegif::{Animation, Universe};
    ///
    /// let heat = [[[0.0, 1.0], [0.0, 0.0]], [[0.25, 0.5], [0.0, 0.25]]];
    /// assert_eq!(Animation::new(Universe::replay_grids(heat)?).render()?.count(), 2);
    /// # Ok::<(), lifegif::Error>(())
    /// ```
    pub fn replay_grids<Grid, Row, Cell>(grids: impl IntoIterator<Item = Grid>) -> Result<Self>
    where
        Grid: AsRef<[Row]>,
        Row: AsRef<[Cell]>,
        Cell: Copy + Into<f64>,
    {
        Self::replay(save_grids(grids)?)
    }

    /// A board from a program's own rows, which must all be as long. A cell is alive unless it is
    /// its type's default, such as `false` or 0.
    ///
    /// ```
    /// let blinker = lifegif::Universe::from_grid(&[[0, 0, 0], [1, 1, 1], [0, 0, 0]])?;
    /// assert_eq!(blinker.simulate()?.population(), 3);
    /// # Ok::<(), lifegif::Error>(())
    /// ```
    pub fn from_grid<T: Default + PartialEq>(rows: &[impl AsRef<[T]>]) -> Result<Self> {
        let board = BoardFile::from_board(&Board::from_grid(rows)?, DEFAULT_MAX_MEMORY)?;
        Ok(Self::of_board(BoardSource::new(board)))
    }

    /// Live cells, as (x, y).
    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64)>) -> Result<Self> {
        let mut builder = CellsBuilder::new(DEFAULT_MAX_MEMORY);
        for (x, y) in cells {
            builder.push(x, y, 1, 1)?;
        }

        let pattern = Pattern::from_cells(builder.finish());
        Ok(Self::of_pattern(PatternSource::new(pattern)))
    }

    /// One or more lines of text, centred and as large as fits, in the [font](super::Style::font) of the style.
    pub fn text(text: &str) -> Result<Self> {
        Self(Options {
            text: Some(Text::new(text)),
            ..Options::default()
        })
        .checked()
    }

    /// A PNG, JPEG, GIF or WebP picture, fitted to the universe. Its dark, opaque parts are alive.
    pub fn image(file: impl Into<Input>) -> Result<Self> {
        let image = ImageSource::from_file(&file.into())?;
        Ok(Self(Options {
            image: Some(image),
            ..Options::default()
        }))
    }

    fn of_pattern(source: PatternSource) -> Self {
        Self(Options {
            pattern: Some(source),
            ..Options::default()
        })
    }

    fn of_board(source: BoardSource) -> Self {
        Self(Options {
            board: Some(source),
            ..Options::default()
        })
    }

    fn checked(self) -> Result<Self> {
        self.0.resolve()?;
        Ok(self)
    }

    /// The size in cells. With open edges, that of the window onto the plane.
    pub fn size(mut self, width: u64, height: u64) -> Self {
        self.0.size = Some(Size { width, height });
        self
    }

    /// A rule string such as `"B36/S23"` or `"345/2/4:T80,60"`, or a name such as `"highlife"`.
    ///
    /// It may also be the name of a rule file or the path of one, which is read now. So do not pass
    /// untrusted text.
    pub fn rule(mut self, rule: &str) -> Result<Self> {
        self.0.set_rule(rule)?;
        Ok(self)
    }

    /// Adds a folder in which rule files are looked for. Call it before [`rule`](Self::rule).
    pub fn rule_dir(mut self, folder: impl AsRef<Path>) -> Self {
        List::push_to(&mut self.0.rule_dir, RuleFolder(folder.as_ref().into()));
        self
    }

    /// Whether a History or Super rule keeps all its states, and not only its live cells.
    pub fn history(mut self, history: bool) -> Self {
        self.0.history = Some(history);
        self
    }

    /// What lies beyond the edges.
    pub fn edges(mut self, edges: Edges) -> Self {
        self.0.edges = Some(edges);
        self
    }

    /// Surrounds a pattern, text or picture with soup.
    pub fn soup(mut self, p: f64, seed: u32) -> Self {
        self.0.p = Some(Probability(p));
        self.0.seed = Some(Seed::Number(seed));
        self
    }

    /// Like [`soup`](Self::soup), with the seed that stays busiest in an animation's frames.
    /// [`Summary::seed`](crate::Summary::seed) tells which that was. A later release may choose
    /// better, and with no frames to go by, [`simulate`](Self::simulate) fails.
    pub fn lively_soup(mut self, p: f64) -> Self {
        self.0.p = Some(Probability(p));
        self.0.seed = Some(Seed::Lively);
        self
    }

    /// Adds the pattern of another universe, with the top-left corner of its cells at (x, y) once the
    /// transforms are done, in order. Start from `Universe::default()` for a scene with no soup.
    ///
    /// Fails if `pattern` is a soup, text or image.
    pub fn place(
        mut self,
        x: i64,
        y: i64,
        pattern: &Self,
        transforms: &[Transform],
    ) -> Result<Self> {
        let Some(source) = pattern.0.pattern.clone() else {
            return Err(Error::option("only a pattern can be placed"));
        };

        let placement = Placement {
            x,
            y,
            transforms: transforms.to_vec(),
            source,
        };
        List::push_to(&mut self.0.place, placement);
        Ok(self)
    }

    /// The symbols that are alive in a board, where its file leaves that open.
    pub fn live(mut self, symbols: &str) -> Self {
        self.0.live = Some(LiveText(symbols.into()));
        self
    }

    /// Says that a board's file is a list of live cells. It needs a [`size`](Self::size).
    pub fn coords(mut self, order: Coords) -> Self {
        self.0.coords = Some(order);
        self
    }

    /// The brightness below which a picture's pixels are alive. 128 unless set.
    pub fn threshold(mut self, brightness: u8) -> Self {
        self.0.threshold = Some(Brightness(brightness));
        self
    }

    /// Whether it is a picture's bright parts that are alive, or a board picture's commoner colour.
    pub fn invert(mut self, invert: bool) -> Self {
        self.0.invert = Some(invert);
        self
    }

    /// What steps the cells. They are the same with each.
    pub fn engine(mut self, engine: EngineChoice) -> Self {
        self.0.engine = Some(engine);
        self
    }

    /// Makes the cells, to step and read without drawing anything.
    pub fn simulate(&self) -> Result<Simulation> {
        Simulation::new(&self.0)
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_tuple("Universe")
            .field(&self.0.pairs())
            .finish()
    }
}
