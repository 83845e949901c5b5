//! The table of options.
//!
//! A row gives an option its flag, its help, its key in manifests and recipes, and its field in
//! [`Options`] and [`Settings`]. A new option's default must leave every picture as it was.

use super::board_source::BoardSource;
use super::fonts::FontSource;
use super::generate::{Slot, option_table};
use super::placement::Placement;
use super::row::Group::{Cells, Files, Picture, Resources, Time};
use super::row::Stored::{Always, Never};
use super::row::Takes::{File, FreeText, Nothing};
use super::row::{Row, Takes};
use super::rules::RuleFolder;
use super::sources::{ImageSource, PatternSource};
use super::values::{
    Brightness, ByteSize, Camera, Direction, Edges, FrameRate, Label, List, LiveText, Mark,
    Milliseconds, PlayTime, Probability, Ramp, Scale, Seed, Size, Text, Value,
};
use crate::board::Coords;
use crate::encode::{DEFAULT_QUALITY, VideoEncoder};
use crate::life::{EngineChoice, Rect, RuleSpec};
use crate::limits::{DEFAULT_MAX_MEMORY, MAX_CELLS, MAX_FRAMES, MAX_PIXELS, MAX_TIME};
use crate::render::{Color, Lattice, Shape, Theme};

/// The side of a universe that needs a size and was given none.
pub const DEFAULT_SIDE: u64 = 64;
/// The density of a soup that has no other starting cells.
pub const DEFAULT_P: Probability = Probability(0.2);
/// The delay of a live display, which is watched and not scrolled past.
pub(super) const DEFAULT_LIVE_DELAY: Milliseconds = Milliseconds::whole(100);

const HOUR_IN_MILLISECONDS: u64 = 3_600_000;
const MAX_LIVE_LENGTH: u64 = 256;
const MAX_TEXT_LENGTH: u64 = 10_000;

option_table! {
    // It comes first because reading a pattern already needs it.
    max_memory: ByteSize = ByteSize(DEFAULT_MAX_MEMORY) =>
        Row::new(Resources, "max-memory", Takes::Value("SIZE"))
            .help("The most memory that the universe may take")
            .stored(Never);

    // So does this, since a pattern file may be a board.
    live: LiveText =>
        Row::new(Cells, "live", FreeText("CHARS"))
            .help("The symbols that are alive in a board, where its file leaves that open")
            .range(1, MAX_LIVE_LENGTH)
            .stored(Never);

    pattern: PatternSource =>
        Row::new(Cells, "pattern", File("X"))
            .help("A pattern file, - for standard input, a built-in name, an apgcode or RLE itself");

    board: BoardSource =>
        Row::new(Cells, "board", File("FILE"))
            .help("The whole universe, from rows of text, CSV, JSON, .npy, PBM or a picture; \
                   - for standard input")
            .stored(Never);

    coords: Coords =>
        Row::new(Cells, "coords", Takes::Value("ORDER"))
            .help("The board is a list of live cells, as xy or yx, counted from 0; needs --size")
            .stored(Never);

    text: Text =>
        Row::new(Cells, "text", FreeText("WORDS"))
            .help("Cells from text, centred and as large as fits; \\n breaks the line")
            .range(0, MAX_TEXT_LENGTH)
            .list("\n");

    image: ImageSource =>
        Row::new(Cells, "image", File("FILE"))
            .help("Cells from the dark, opaque parts of a PNG, JPEG, GIF or WebP picture")
            .stored(Never);

    threshold: Brightness = Brightness(128) =>
        Row::new(Cells, "threshold", Takes::Value("LEVEL"))
            .help("Brightness below which the image is alive, as 0.5, 50% or 128")
            .default_is("0.5");

    invert: bool = false =>
        Row::new(Cells, "invert", Nothing)
            .help("Make the image's bright parts alive instead, or swap a board picture's colours");

    size: Size =>
        Row::new(Cells, "size", Takes::Value("N|WxH"))
            .help("The universe in cells; with open edges, the window onto it")
            .default_is("64")
            .range(1, MAX_CELLS)
            .list("x");

    p: Probability =>
        Row::new(Cells, "p", Takes::Value("P"))
            .help("Chance that a cell starts alive, as 0.2 or 20%; around a pattern, text or \
                   image, adds soup")
            .default_is("0.2")
            .alias("density");

    seed: Seed =>
        Row::new(Cells, "seed", Takes::Value("N|random"))
            .help("Seed of the soup, which is numpy's for the same seed")
            .default_is("0");

    // It comes before the rule, whose file is looked for there.
    rule_dir: List<RuleFolder> =>
        Row::new(Cells, "rule-dir", File("DIR"))
            .help("Where NAME.rule is looked for, after the pattern's own folder and before \
                   LIFEGIF_RULE_DIR and Golly's. Repeatable")
            .range(0, 1000)
            .stored(Never);

    rule: RuleSpec =>
        Row::new(Cells, "rule", Takes::Value("R"))
            .help("A rule string, a name such as highlife, or the name or path of a rule file")
            .default_is("the pattern's, else B3/S23");

    history: bool = false =>
        Row::new(Cells, "history", Nothing)
            .help("Keep, draw and save all the states of a History or Super rule");

    edges: Edges =>
        Row::new(Cells, "edges", Takes::Value("EDGES"))
            .help("wrap, dead or open")
            .default_is("the rule's suffix; else open for patterns, wrap for the rest");

    place: List<Placement> =>
        Row::new(Cells, "place", FreeText("X,Y[,HOW]=PATTERN"))
            .help("Add a pattern with its top-left corner there; HOW is rot90, rot180, rot270, \
                   flip-x, flip-y or +GENERATIONS. Repeatable")
            .range(0, 10_000);

    auto: bool = false =>
        Row::new(Time, "auto", Nothing)
            .help("Choose the camera, loop, frames, step, speed and scale that show this start best")
            .stored(Never);

    frames: u64 = 200 =>
        Row::new(Time, "frames", Takes::Value("N"))
            .help("Number of frames")
            .default_is("200; endless for play")
            .range(1, MAX_FRAMES);

    until_stable: bool = false =>
        Row::new(Time, "until-stable", Nothing)
            .help("Stop once the cells repeat; --frames is the cap")
            .stored(Always);

    seamless: bool = false =>
        Row::new(Time, "seamless", Nothing)
            .help("Find the cycle and show exactly one turn of it, in place of --frames")
            .stored(Always);

    skip: u64 = 0 =>
        Row::new(Time, "skip", Takes::Value("G"))
            .help("Generations before the first frame; also as 2^30 or 1e9")
            .range(0, MAX_TIME)
            .stored(Always);

    step: u64 = 1 =>
        Row::new(Time, "step", Takes::Value("K"))
            .help("Generations from one frame to the next")
            .range(1, MAX_TIME)
            .stored(Always);

    tween: u64 = 1 =>
        Row::new(Time, "tween", Takes::Value("N"))
            .help("Frames for each generation, for a smooth pan")
            .range(1, 1000)
            .stored(Always);

    direction: Direction = Direction::Forward =>
        Row::new(Time, "direction", Takes::Value("WAY"))
            .help("forward, reverse or bounce")
            .stored(Always);

    delay: Milliseconds = Milliseconds::whole(200) =>
        Row::new(Time, "delay", Takes::Value("MS"))
            .help("Milliseconds for each frame")
            .default_is("200; 100 for play")
            .range(0, HOUR_IN_MILLISECONDS)
            .alias("interval");

    // The range is that of the delay which the rate stands for.
    fps: FrameRate =>
        Row::new(Time, "fps", Takes::Value("F"))
            .help("Frames a second, in place of --delay")
            .range(0, HOUR_IN_MILLISECONDS);

    duration: PlayTime =>
        Row::new(Time, "duration", Takes::Value("TIME"))
            .help("Length of one play, as 6s or 1500ms: sets the frames or, with --frames, the delay")
            .range(1, 24 * HOUR_IN_MILLISECONDS);

    hold_first: Milliseconds = Milliseconds::whole(0) =>
        Row::new(Time, "hold-first", Takes::Value("MS"))
            .help("Extra time on the first frame")
            .range(0, HOUR_IN_MILLISECONDS)
            .stored(Always);

    hold_last: Milliseconds = Milliseconds::whole(0) =>
        Row::new(Time, "hold-last", Takes::Value("MS"))
            .help("Extra time on the last frame")
            .range(0, HOUR_IN_MILLISECONDS)
            .stored(Always);

    plays: u32 = 0 =>
        Row::new(Time, "plays", Takes::Value("N"))
            .help("Total plays; 0 is for ever")
            .stored(Always);

    scale: Scale =>
        Row::new(Picture, "scale", Takes::Value("N|1/N"))
            .help("Pixels for each cell; 1/N zooms out")
            .default_is("up to 512 pixels across, within 1 to 32")
            .range(1, 1 << 14);

    view: Rect =>
        Row::new(Picture, "view", FreeText("X,Y,W,H"))
            .help("The cells to show")
            .default_is("the universe, or all that a pattern reaches")
            .list(",");

    margin: u32 = 2 =>
        Row::new(Picture, "margin", Takes::Value("CELLS"))
            .help("Space around a view that is fitted to a pattern")
            .stored(Always);

    follow: bool = false =>
        Row::new(Picture, "follow", Nothing)
            .help("Keep the pattern centred")
            .stored(Always);

    camera: Camera = Camera::Fit =>
        Row::new(Picture, "camera", FreeText("HOW"))
            .help("fit all; core leaves out escaping ships; track moves with a ship or engine; \
                   zoom zooms out as it grows; DX,DY/P moves at that speed");

    theme: Theme = Theme::Dark =>
        Row::new(Picture, "theme", Takes::Value("NAME"))
            .help("A set of colours; see `lifegif list themes`. In SVG, auto follows the page")
            .look();

    alive: Color =>
        Row::new(Picture, "alive", Takes::Color)
            .help("CSS colour of live cells")
            .look();

    dead: Color =>
        Row::new(Picture, "dead", Takes::Color)
            .help("CSS colour of the background, or transparent")
            .look();

    // `none` turns a theme's own grid off, so it is not the same as leaving the option out.
    grid: Option<Color> =>
        Row::new(Picture, "grid", Takes::Color)
            .help("Lines between cells, or none")
            .look()
            .decoration();

    lattice: Lattice = Lattice::Square =>
        Row::new(Picture, "lattice", Takes::Value("KIND"))
            .help("square, or hex to draw hexagons, as a rule such as B2/S34H has them")
            .look()
            .decoration();

    shape: Shape = Shape::Square =>
        Row::new(Picture, "shape", Takes::Value("SHAPE"))
            .help("square, rounded or circle")
            .stored(Always)
            .look()
            .decoration();

    gap: u32 = 0 =>
        Row::new(Picture, "gap", Takes::Value("PX"))
            .help("Pixels of background between cells")
            .stored(Always)
            .look()
            .decoration();

    trail: u32 = 0 =>
        Row::new(Picture, "trail", Takes::Value("N"))
            .help("Dead cells fade over N generations")
            .stored(Always)
            .look();

    age: bool = false =>
        Row::new(Picture, "age", Nothing)
            .help("Live cells take colour from their age")
            .stored(Always)
            .look();

    caption: Text =>
        Row::new(Picture, "caption", FreeText("TEXT"))
            .help("A strip below the picture; {generation} and {population} are filled in")
            .range(0, MAX_TEXT_LENGTH)
            .list("\n")
            .look()
            .decoration();

    font: FontSource =>
        Row::new(Picture, "font", File("FONT"))
            .help("For all text: pixel, sans, or a TrueType or OpenType file")
            .default_is("pixel for --text and --caption if it has their characters, else sans")
            .look();

    ramp: Ramp =>
        Row::new(Picture, "ramp", Takes::Value("A,B,..."))
            .help("Colours for states 1, 2, ... of a rule with more than two, or else for --age")
            .range(1, 255)
            .list(",")
            .look();

    mark: List<Mark> =>
        Row::new(Picture, "mark", FreeText("X,Y[,W,H][=COLOR]"))
            .help("An outline around those cells, #ff8c00 unless given. Repeatable")
            .range(0, 10_000)
            .look()
            .decoration();

    label: List<Label> =>
        Row::new(Picture, "label", FreeText("X,Y=TEXT"))
            .help("Text whose top-left corner is at that cell. Repeatable")
            .range(0, 1000)
            .look()
            .decoration();

    counts: bool = false =>
        Row::new(Picture, "counts", Nothing)
            .help("Each cell shows its number of live neighbours; needs a scale of 12 or more")
            .look()
            .decoration();

    changes: bool = false =>
        Row::new(Picture, "changes", Nothing)
            .help("Colour the cells that are about to be born, and those about to die")
            .look()
            .decoration();

    sheet: u32 =>
        Row::new(Picture, "sheet", Takes::Value("COLUMNS"))
            .help("One still picture of all the frames in rows, each over its generation or caption")
            .range(1, 10_000)
            .decoration();

    border: bool = false =>
        Row::new(Picture, "border", Nothing)
            .help("Close the grid along the top and left")
            .decoration();

    padding: u32 = 0 =>
        Row::new(Picture, "padding", Takes::Value("PX"))
            .help("Background around everything")
            .range(0, 1 << 14)
            .decoration();

    pixels: Size =>
        Row::new(Picture, "pixels", Takes::Value("WxH"))
            .help("The exact size of the whole picture; the scale is the largest that fits")
            .range(1, MAX_PIXELS)
            .list("x")
            .decoration();

    optimize: bool = false =>
        Row::new(Files, "optimize", Nothing)
            .help("Spend time for the smallest lossless file; may merge equal frames")
            .stored(Always);

    max_bytes: ByteSize =>
        Row::new(Files, "max-bytes", Takes::Value("SIZE"))
            .help("Fit into 500k, 5MB or 2MiB: optimise, then lower the scale, then cut frames")
            .stored(Never);

    no_recipe: bool = false =>
        Row::new(Files, "no-recipe", Nothing)
            .help("Leave the recipe out of the picture")
            .stored(Never);

    quality: u32 = DEFAULT_QUALITY.into() =>
        Row::new(Files, "quality", Takes::Value("Q"))
            .help("Quality of video, from 1 to 100")
            .range(1, 100)
            .stored(Never);

    video_encoder: VideoEncoder = VideoEncoder::BuiltIn =>
        Row::new(Files, "video-encoder", Takes::Value("NAME"))
            .help("What encodes MP4: builtin or ffmpeg")
            .stored(Never);

    engine: EngineChoice = EngineChoice::Auto =>
        Row::new(Resources, "engine", Takes::Value("NAME"))
            .help("What steps the cells: auto, direct or hashlife. The cells are the same with each")
            .stored(Never);

    threads: u32 = 0 =>
        Row::new(Resources, "threads", Takes::Value("N"))
            .help("Threads to compress on")
            .default_is("all cores")
            .stored(Never);
}
