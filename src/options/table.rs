//! The table of options.
//!
//! A row gives an option its flag, its help, its key in manifests and recipes, and its field in
//! [`Options`] and [`Settings`]. A new option's default must leave every picture as it was.
//!
//! A row's help is whole sentences. `-h` shows the `common` rows, each with its first sentence.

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
            .help("Let the universe take this much memory, as 500MB or 4GiB.")
            .stored(Never);

    // So does this, since a pattern file may be a board.
    live: LiveText =>
        Row::new(Cells, "live", FreeText("CHARS"))
            .help("Treat these symbols in a board file as live cells, and all others as dead.")
            .range(1, MAX_LIVE_LENGTH)
            .stored(Never);

    pattern: PatternSource =>
        Row::new(Cells, "pattern", File("X"))
            .help("Start from a pattern. Give a file, - for standard input, a name from `lifegif \
                   list patterns`, an apgcode such as xq4_153, or RLE text such as 'bo$2bo$3o!'.");

    board: BoardSource =>
        Row::new(Cells, "board", File("FILE"))
            .help("Start from a whole grid of cells, each kept in its place. Give a file of text \
                   rows, CSV, JSON, .npy or PBM, a picture, or - for standard input.")
            .stored(Never);

    coords: Coords =>
        Row::new(Cells, "coords", Takes::Value("ORDER"))
            .help("Read the board as a list of live cells, in the order xy or yx and counted \
                   from 0. This needs --size.")
            .stored(Never);

    text: Text =>
        Row::new(Cells, "text", FreeText("WORDS"))
            .help("Start from live cells that spell these words. They are centred and as large \
                   as fits, and \\n breaks the line.")
            .range(0, MAX_TEXT_LENGTH)
            .list("\n");

    image: ImageSource =>
        Row::new(Cells, "image", File("FILE"))
            .help("Start from a PNG, JPEG, GIF or WebP picture, whose dark and opaque parts \
                   become live cells.")
            .stored(Never);

    threshold: Brightness = Brightness(128) =>
        Row::new(Cells, "threshold", Takes::Value("LEVEL"))
            .help("Make the parts of --image alive that are darker than this, as 0.5, 50% or 128.")
            .default_is("0.5");

    invert: bool = false =>
        Row::new(Cells, "invert", Nothing)
            .help("Make the bright parts of --image alive instead, or swap the two colours of a \
                   --board picture.");

    size: Size =>
        Row::new(Cells, "size", Takes::Value("N|WxH"))
            .help("Make the universe this many cells wide and high. With open edges, this is the \
                   part that is shown.")
            .common()
            .default_is("64")
            .range(1, MAX_CELLS)
            .list("x");

    p: Probability =>
        Row::new(Cells, "p", Takes::Value("P"))
            .help("Start each cell alive with this chance, as 0.2 or 20%. With a pattern, text \
                   or image, the random cells go around it.")
            .common()
            .default_is("0.2")
            .alias("density");

    seed: Seed =>
        Row::new(Cells, "seed", Takes::Value("N|random"))
            .help("Choose the random cells with this seed. They are those of np.random.seed(N) \
                   and then np.random.choice([0, 1], (H, W), p=[1 - P, P]).")
            .common()
            .default_is("0");

    // It comes before the rule, whose file is looked for there.
    rule_dir: List<RuleFolder> =>
        Row::new(Cells, "rule-dir", File("DIR"))
            .help("Look for rule files in this folder, after the pattern's own and before \
                   LIFEGIF_RULE_DIR and Golly's. Repeat it for more folders.")
            .range(0, 1000)
            .stored(Never);

    rule: RuleSpec =>
        Row::new(Cells, "rule", Takes::Value("R"))
            .help("Run another rule than Life's, as B36/S23 or highlife. `lifegif list rules` \
                   shows the names. A rule file's name or path works too.")
            .default_is("the pattern's, else B3/S23");

    history: bool = false =>
        Row::new(Cells, "history", Nothing)
            .help("Keep, draw and save the extra states of a rule such as LifeHistory or \
                   LifeSuper.");

    edges: Edges =>
        Row::new(Cells, "edges", Takes::Value("EDGES"))
            .help("Give the universe wrap, dead or open edges. With wrap, opposite edges are \
                   joined; with dead, nothing lives beyond them; with open, the universe is \
                   endless.")
            .common()
            .default_is("the rule's own grid; else open for patterns, and wrap for the rest");

    place: List<Placement> =>
        Row::new(Cells, "place", FreeText("X,Y[,HOW]=PATTERN"))
            .help("Add a pattern with its top-left corner at X,Y. HOW turns it (rot90, rot180, \
                   rot270), mirrors it (flip-x, flip-y) or runs it ahead (+GENERATIONS). Repeat \
                   it for more patterns.")
            .range(0, 10_000);

    auto: bool = false =>
        Row::new(Time, "auto", Nothing)
            .help("Choose the view, length, speed and scale automatically. Flags that you give \
                   are kept.")
            .common()
            .stored(Never);

    frames: u64 = 200 =>
        Row::new(Time, "frames", Takes::Value("N"))
            .help("Show this many frames.")
            .common()
            .default_is("200; endless for play")
            .range(1, MAX_FRAMES);

    until_stable: bool = false =>
        Row::new(Time, "until-stable", Nothing)
            .help("Stop once the cells repeat, or after --frames if that comes first.")
            .stored(Always);

    seamless: bool = false =>
        Row::new(Time, "seamless", Nothing)
            .help("Make a loop that repeats without a jump. It has as many frames as the cells \
                   take to repeat, in place of --frames.")
            .common()
            .stored(Always);

    skip: u64 = 0 =>
        Row::new(Time, "skip", Takes::Value("G"))
            .help("Run this many generations before the first frame. Numbers such as 2^30 and \
                   1e9 work too.")
            .range(0, MAX_TIME)
            .stored(Always);

    step: u64 = 1 =>
        Row::new(Time, "step", Takes::Value("K"))
            .help("Run this many generations from one frame to the next.")
            .range(1, MAX_TIME)
            .stored(Always);

    tween: u64 = 1 =>
        Row::new(Time, "tween", Takes::Value("N"))
            .help("Show each generation for this many frames, so that a moving camera glides.")
            .range(1, 1000)
            .stored(Always);

    direction: Direction = Direction::Forward =>
        Row::new(Time, "direction", Takes::Value("WAY"))
            .help("Play the frames forward or in reverse, or bounce there and back.")
            .stored(Always);

    delay: Milliseconds = Milliseconds::whole(200) =>
        Row::new(Time, "delay", Takes::Value("MS"))
            .help("Show each frame for this many milliseconds.")
            .default_is("200; 100 for play")
            .range(0, HOUR_IN_MILLISECONDS)
            .alias("interval");

    // The range is that of the delay which the rate stands for.
    fps: FrameRate =>
        Row::new(Time, "fps", Takes::Value("F"))
            .help("Show this many frames a second, in place of --delay.")
            .common()
            .range(0, HOUR_IN_MILLISECONDS);

    duration: PlayTime =>
        Row::new(Time, "duration", Takes::Value("TIME"))
            .help("Make the animation this long, as 6s or 1500ms. This sets the number of frames \
                   or, with --frames, the delay.")
            .common()
            .range(1, 24 * HOUR_IN_MILLISECONDS);

    hold_first: Milliseconds = Milliseconds::whole(0) =>
        Row::new(Time, "hold-first", Takes::Value("MS"))
            .help("Show the first frame for this many milliseconds more.")
            .range(0, HOUR_IN_MILLISECONDS)
            .stored(Always);

    hold_last: Milliseconds = Milliseconds::whole(0) =>
        Row::new(Time, "hold-last", Takes::Value("MS"))
            .help("Show the last frame for this many milliseconds more.")
            .range(0, HOUR_IN_MILLISECONDS)
            .stored(Always);

    plays: u32 = 0 =>
        Row::new(Time, "plays", Takes::Value("N"))
            .help("Play the animation this many times, or for ever with 0.")
            .stored(Always);

    scale: Scale =>
        Row::new(Picture, "scale", Takes::Value("N|1/N"))
            .help("Draw each cell N pixels wide, or zoom out with 1/N.")
            .common()
            .default_is("what fits in 512 pixels, from 1 to 32")
            .range(1, 1 << 14);

    view: Rect =>
        Row::new(Picture, "view", FreeText("X,Y,W,H"))
            .help("Show only this rectangle of cells, whose top-left corner is X,Y.")
            .default_is("the universe, or all that a pattern reaches")
            .list(",");

    margin: u32 = 2 =>
        Row::new(Picture, "margin", Takes::Value("CELLS"))
            .help("Leave this many cells around a pattern when the view is fitted to it.")
            .stored(Always);

    follow: bool = false =>
        Row::new(Picture, "follow", Nothing)
            .help("Move the view to keep the pattern in the middle.")
            .stored(Always);

    camera: Camera = Camera::Fit =>
        Row::new(Picture, "camera", FreeText("HOW"))
            .help("Choose what is in view. With fit, it is everything; core lets escaping \
                   spaceships go; track moves with the pattern; zoom zooms out as it grows; \
                   DX,DY/P moves DX cells right and DY down every P generations.");

    theme: Theme = Theme::Dark =>
        Row::new(Picture, "theme", Takes::Value("NAME"))
            .help("Use a set of colours from `lifegif list themes`. In an SVG, auto is light or \
                   dark to match the page.")
            .common()
            .look();

    alive: Color =>
        Row::new(Picture, "alive", Takes::Color)
            .help("Draw live cells in this CSS colour.")
            .look();

    dead: Color =>
        Row::new(Picture, "dead", Takes::Color)
            .help("Draw the background in this CSS colour, which may be transparent.")
            .look();

    // `none` turns a theme's own grid off, so it is not the same as leaving the option out.
    grid: Option<Color> =>
        Row::new(Picture, "grid", Takes::Color)
            .help("Draw lines of this colour between cells. Give none to remove a theme's lines.")
            .look()
            .decoration();

    lattice: Lattice = Lattice::Square =>
        Row::new(Picture, "lattice", Takes::Value("KIND"))
            .help("Lay cells out as squares (square) or as hexagons (hex), which suit a rule \
                   such as B2/S34H.")
            .look()
            .decoration();

    shape: Shape = Shape::Square =>
        Row::new(Picture, "shape", Takes::Value("SHAPE"))
            .help("Draw each cell in this shape: square, rounded or circle.")
            .stored(Always)
            .look()
            .decoration();

    gap: u32 = 0 =>
        Row::new(Picture, "gap", Takes::Value("PX"))
            .help("Leave this many pixels of background between cells.")
            .stored(Always)
            .look()
            .decoration();

    trail: u32 = 0 =>
        Row::new(Picture, "trail", Takes::Value("N"))
            .help("Fade each cell out over this many generations after it dies.")
            .stored(Always)
            .look();

    age: bool = false =>
        Row::new(Picture, "age", Nothing)
            .help("Colour each live cell by how long it has lived.")
            .stored(Always)
            .look();

    caption: Text =>
        Row::new(Picture, "caption", FreeText("TEXT"))
            .help("Write this text below the picture. {generation} and {population} stand for \
                   those numbers.")
            .range(0, MAX_TEXT_LENGTH)
            .list("\n")
            .look()
            .decoration();

    font: FontSource =>
        Row::new(Picture, "font", File("FONT"))
            .help("Write all text in this font: pixel, sans, or a TrueType or OpenType file.")
            .default_is("pixel for --text and --caption if it has their characters, else sans")
            .look();

    ramp: Ramp =>
        Row::new(Picture, "ramp", Takes::Value("A,B,..."))
            .help("Use these colours for states 1, 2 and so on, if the rule has more than two \
                   states. Otherwise use them for --age.")
            .range(1, 255)
            .list(",")
            .look();

    mark: List<Mark> =>
        Row::new(Picture, "mark", FreeText("X,Y[,W,H][=COLOR]"))
            .help("Outline this cell or rectangle of cells, in orange unless a colour is given. \
                   Repeat it for more marks.")
            .range(0, 10_000)
            .look()
            .decoration();

    label: List<Label> =>
        Row::new(Picture, "label", FreeText("X,Y=TEXT"))
            .help("Write this text with its top-left corner at that cell. Repeat it for more \
                   labels.")
            .range(0, 1000)
            .look()
            .decoration();

    counts: bool = false =>
        Row::new(Picture, "counts", Nothing)
            .help("Write on each cell how many live neighbours it has. This needs a scale of 12 \
                   or more.")
            .look()
            .decoration();

    changes: bool = false =>
        Row::new(Picture, "changes", Nothing)
            .help("Colour the cells that are about to be born, and those about to die.")
            .look()
            .decoration();

    sheet: u32 =>
        Row::new(Picture, "sheet", Takes::Value("COLUMNS"))
            .help("Lay all the frames out in one still picture, this many to a row.")
            .range(1, 10_000)
            .decoration();

    border: bool = false =>
        Row::new(Picture, "border", Nothing)
            .help("Draw the grid's lines along the top and left edges too.")
            .decoration();

    padding: u32 = 0 =>
        Row::new(Picture, "padding", Takes::Value("PX"))
            .help("Leave this many pixels of background around everything.")
            .range(0, 1 << 14)
            .decoration();

    pixels: Size =>
        Row::new(Picture, "pixels", Takes::Value("WxH"))
            .help("Make the whole picture exactly this size. Cells are as large as fit.")
            .common()
            .range(1, MAX_PIXELS)
            .list("x")
            .decoration();

    optimize: bool = false =>
        Row::new(Files, "optimize", Nothing)
            .help("Take longer to make a smaller file that shows the same. Equal frames may be \
                   merged.")
            .stored(Always);

    max_bytes: ByteSize =>
        Row::new(Files, "max-bytes", Takes::Value("SIZE"))
            .help("Keep each file within this size, as 500k, 5MB or 2MiB. lifegif optimises it, \
                   then lowers the scale, then cuts frames.")
            .stored(Never);

    no_recipe: bool = false =>
        Row::new(Files, "no-recipe", Nothing)
            .help("Do not store the recipe, which is the list of flags that make the picture, \
                   inside it.")
            .stored(Never);

    quality: u32 = DEFAULT_QUALITY.into() =>
        Row::new(Files, "quality", Takes::Value("Q"))
            .help("Encode video at this quality, from 1 to 100.")
            .range(1, 100)
            .stored(Never);

    video_encoder: VideoEncoder = VideoEncoder::BuiltIn =>
        Row::new(Files, "video-encoder", Takes::Value("NAME"))
            .help("Encode MP4 with the builtin encoder or with ffmpeg.")
            .stored(Never);

    engine: EngineChoice = EngineChoice::Auto =>
        Row::new(Resources, "engine", Takes::Value("NAME"))
            .help("Compute generations by this method: auto, direct or hashlife. All give the \
                   same cells.")
            .stored(Never);

    threads: u32 = 0 =>
        Row::new(Resources, "threads", Takes::Value("N"))
            .help("Compress frames on this many threads.")
            .default_is("all cores")
            .stored(Never);
}
