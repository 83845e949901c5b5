//! The table of options.
//!
//! A row gives an option its variant of [`Opt`], its flag, its key in manifests and recipes, and its
//! field in [`Options`] and [`Settings`]. A new option's default must leave every picture as it was.
//!
//! [`row`](super::row) shows how to write one.

use super::board_source::BoardSource;
use super::fonts::FontSource;
use super::generate::option_table;
use super::placement::Placement;
use super::replay_source::ReplaySource;
use super::row::Stored::{Always, Never};
use super::rules::RuleFolder;
use super::sources::{ImageSource, PatternSource};
use super::values::{
    Brightness, ByteSize, Camera, Direction, Edges, FrameRate, Label, List, LiveText, Mark,
    Milliseconds, PlayTime, Probability, Ramp, Scale, Seed, Size, Stop, Text, Tint,
};
use crate::board::Coords;
use crate::encode::{DEFAULT_QUALITY, VideoEncoder};
use crate::font::TextScale;
use crate::life::{EngineChoice, Rect, RuleSpec};
use crate::limits::{
    DEFAULT_MAX_MEMORY, HOUR_IN_MILLISECONDS, MAX_CELLS, MAX_FRAMES, MAX_LIVE_LENGTH, MAX_PIXELS,
    MAX_TEXT_LENGTH, MAX_TIME, MAX_TITLE_LENGTH,
};
use crate::render::{Color, CountedCells, Lattice, Shape, Theme, TitlePlace};

option_table! {
    // It comes first because reading a pattern already needs it.
    MaxMemory("max-memory", "SIZE") => max_memory: ByteSize = ByteSize(DEFAULT_MAX_MEMORY),
        group: Running, auto: Ignores, needs: [], displaces: [],
        help: "Let the universe take this much memory, as 500MB or 4GiB."
        .stored(Never);

    // So does this, since a pattern file may be a board.
    Live("live", "CHARS") => live: LiveText,
        group: Cells, auto: Studies, needs: [Symbols], displaces: [],
        help: "Treat these symbols in a board file as live cells, and all others as dead."
        .range(1, MAX_LIVE_LENGTH)
        .stored(Never);

    Pattern("pattern", "X") => pattern: PatternSource,
        group: Cells, auto: Studies, needs: [], displaces: [],
        help: "Start from a pattern. Give a file, - for standard input, a name from `lifegif list \
               patterns`, an apgcode such as xq4_153, or RLE text such as 'bo$2bo$3o!'.";

    Board("board", "FILE") => board: BoardSource,
        group: Cells, auto: Studies, needs: [], displaces: [],
        help: "Start from a whole grid of cells, each kept in its place. Give a file of text \
               rows, CSV, JSON, .npy or PBM, a picture, or - for standard input."
        .stored(Never);

    Replay("replay", "FILE") => replay: ReplaySource,
        group: Cells, auto: Studies, needs: [], displaces: [],
        help: "Draw another program's boards as they are, and step nothing. Give a .npy of \
               shape (frames, rows, columns), anything else that verify reads, or - for standard \
               input."
        .stored(Never);

    Coords("coords", "ORDER") => coords: Coords,
        group: Cells, auto: Studies, needs: [CellList], displaces: [],
        help: "Read the board as a list of live cells, in the order xy or yx and counted from 0. \
               This needs --size."
        .stored(Never);

    Text("text", "WORDS") => text: Text,
        group: Cells, auto: Studies, needs: [], displaces: [],
        help: "Start from live cells that spell these words. They are centred and as large as \
               fits, and \\n breaks the line."
        .range(0, MAX_TEXT_LENGTH)
        .list("\n");

    Image("image", "FILE") => image: ImageSource,
        group: Cells, auto: Studies, needs: [], displaces: [],
        help: "Start from a PNG, JPEG, GIF or WebP picture, whose dark and opaque parts become \
               live cells."
        .stored(Never);

    Threshold("threshold", "LEVEL") => threshold: Brightness = Brightness(128),
        group: Cells, auto: Studies, needs: [Image], displaces: [],
        help: "Make the parts of --image alive that are darker than this, as 0.5, 50% or 128."
        .default_is("0.5");

    Invert("invert", "BOOL") => invert: bool = false,
        group: Cells, auto: Studies, needs: [TwoColors], displaces: [],
        help: "Make the bright parts of --image alive instead, or swap the two colours of a \
               --board or --replay picture.";

    Size("size", "N|WxH") => size: Size,
        group: Cells, auto: Studies, needs: [], displaces: [],
        help: "Make the universe this many cells wide and high. With open edges, this is the part \
               that is shown."
        .common()
        .default_is("64")
        .range(1, MAX_CELLS)
        .list("x");

    P("p", "P") => p: Probability,
        group: Cells, auto: Studies, needs: [], displaces: [],
        help: "Start each cell alive with this chance, as 0.2 or 20%. With a pattern, text or \
               image, the random cells go around it."
        .common()
        .default_is("0.2")
        .alias("density");

    Seed("seed", "N|random|lively") => seed: Seed,
        group: Cells, auto: Studies, needs: [Soup], displaces: [],
        help: "Choose the random cells with this seed. They are those of np.random.seed(N) and \
               then np.random.choice([0, 1], (H, W), p=[1 - P, P]). With lively, up to 256 \
               seeds are tried, for the soup that stays busiest in the frames shown."
        .common()
        .default_is("0");

    // It comes before the rule, whose file is looked for there.
    RuleDir("rule-dir", "DIR") => rule_dir: List<RuleFolder>,
        group: Cells, auto: Ignores, needs: [], displaces: [],
        help: "Look for rule files in this folder, after the pattern's own and before \
               LIFEGIF_RULE_DIR and Golly's. Repeat it for more folders."
        .range(0, 1000)
        .stored(Never);

    Rule("rule", "R") => rule: RuleSpec,
        group: Cells, auto: Studies, needs: [], displaces: [],
        help: "Run another rule than Life's, as B36/S23 or highlife. `lifegif list rules` shows \
               the names. A rule file's name or path works too."
        .default_is("the pattern's, else B3/S23");

    History("history", "BOOL") => history: bool = false,
        group: Cells, auto: Chooses, needs: [Marking], displaces: [],
        help: "Keep, draw and save the extra states of a rule such as LifeHistory or LifeSuper.";

    Edges("edges", "EDGES") => edges: Edges,
        group: Cells, auto: Studies, needs: [], displaces: [],
        help: "Give the universe wrap, dead or open edges. With wrap, opposite edges are joined; \
               with dead, nothing lives beyond them; with open, the universe is endless."
        .common()
        .default_is("the rule's own grid; else open for patterns, and wrap for the rest");

    Place("place", "X,Y[,HOW]=PATTERN") => place: List<Placement>,
        group: Cells, auto: Studies, needs: [], displaces: [],
        help: "Add a pattern with its top-left corner at X,Y. HOW turns it (rot90, rot180, \
               rot270), mirrors it (flip-x, flip-y) or runs it ahead (+GENERATIONS). Repeat it \
               for more patterns."
        .range(0, 10_000);

    Auto("auto", "BOOL") => auto: bool = false,
        group: Time, auto: Ignores, needs: [Stepping], displaces: [],
        help: "Choose the view, length, speed and scale for you. Flags that you give are kept."
        .common()
        .stored(Never);

    Frames("frames", "N") => frames: u64 = 200,
        group: Time, auto: Chooses, needs: [FreeLength], displaces: [Duration],
        help: "Show this many frames."
        .common()
        .default_is("200; all of a recording; endless for play")
        .range(1, MAX_FRAMES);

    UntilStable("until-stable", "BOOL") => until_stable: bool = false,
        group: Time, auto: Heeds, needs: [SeveralFrames], displaces: [],
        help: "Stop once the cells repeat, or after --frames if that comes first."
        .stored(Always);

    Seamless("seamless", "BOOL") => seamless: bool = false,
        group: Time, auto: Chooses, needs: [], displaces: [Crossfade],
        help: "Make a loop that repeats without a jump. It has as many frames as the cells take \
               to repeat, in place of --frames."
        .common()
        .stored(Always);

    Crossfade("crossfade", "TIME") => crossfade: PlayTime,
        group: Time, auto: Heeds, needs: [SeveralFrames], displaces: [Seamless],
        help: "Make any run loop without a jump. Over this much of its end, as 1s or 500ms, it \
               fades into the generations that lead up to its first frame."
        .range(0, HOUR_IN_MILLISECONDS);

    Skip("skip", "G") => skip: u64 = 0,
        group: Time, auto: Chooses, needs: [], displaces: [],
        help: "Run this many generations before the first frame. Numbers such as 2^30 and 1e9 \
               work too."
        .range(0, MAX_TIME)
        .stored(Always);

    Step("step", "K") => step: u64 = 1,
        group: Time, auto: Chooses, needs: [SeveralFrames], displaces: [],
        help: "Run this many generations from one frame to the next."
        .range(1, MAX_TIME)
        .stored(Always);

    Tween("tween", "N") => tween: u64 = 1,
        group: Time, auto: Chooses, needs: [SeveralFrames], displaces: [],
        help: "Show each generation for this many frames, so that a moving camera glides."
        .range(1, 1000)
        .stored(Always);

    // A recipe's scale suits another view, and its delay whole generations.
    Stop("stop", "'KEY=VALUE ...'") => stop: List<Stop>,
        group: Time, auto: Heeds, needs: [], displaces: [Scale, Delay],
        help: "Add a stop to a tour, whose camera moves and zooms smoothly from each to the next. \
               The keys are generation, view (X,Y,W,H or fit), move and hold (times such as 2s), \
               and last a caption. With --sheet, each stop is a panel."
        .range(0, 1000);

    Direction("direction", "WAY") => direction: Direction = Direction::Forward,
        group: Time, auto: Heeds, needs: [SeveralFrames], displaces: [],
        help: "Play the frames forward or in reverse, or bounce there and back."
        .stored(Always);

    Delay("delay", "MS") => delay: Milliseconds = Milliseconds::whole(200),
        group: Time, auto: Chooses, needs: [Pixels, Times], displaces: [],
        help: "Show each frame for this many milliseconds."
        .default_is("200; 100 for play")
        .range(0, HOUR_IN_MILLISECONDS)
        .alias("interval");

    // The range is that of the delay which the rate stands for.
    Fps("fps", "F") => fps: FrameRate,
        group: Time, auto: Heeds, needs: [Pixels, Times], displaces: [],
        help: "Show this many frames a second, in place of --delay."
        .common()
        .range(0, HOUR_IN_MILLISECONDS);

    Duration("duration", "TIME") => duration: PlayTime,
        group: Time, auto: Heeds, needs: [], displaces: [Frames],
        help: "Make the animation this long, as 6s or 1500ms. This sets the number of frames or, \
               with --frames, the delay."
        .common()
        .range(1, 24 * HOUR_IN_MILLISECONDS);

    HoldFirst("hold-first", "MS") => hold_first: Milliseconds = Milliseconds::whole(0),
        group: Time, auto: Chooses, needs: [Pixels, Times], displaces: [],
        help: "Show the first frame for this many milliseconds more."
        .range(0, HOUR_IN_MILLISECONDS)
        .stored(Always);

    HoldLast("hold-last", "MS") => hold_last: Milliseconds = Milliseconds::whole(0),
        group: Time, auto: Chooses, needs: [Pixels, Times], displaces: [],
        help: "Show the last frame for this many milliseconds more."
        .range(0, HOUR_IN_MILLISECONDS)
        .stored(Always);

    Plays("plays", "N") => plays: u32 = 0,
        group: Time, auto: Ignores, needs: [Pixels, Times, PlayCount], displaces: [],
        help: "Play the animation this many times, or for ever with 0."
        .stored(Always);

    Scale("scale", "N|1/N") => scale: Scale,
        group: Picture, auto: Chooses, needs: [Pixels, FreeScale], displaces: [],
        help: "Draw each cell N pixels wide, or zoom out with 1/N."
        .common()
        .default_is("what fits in 512 pixels, from 1 to 32")
        .range(1, 1 << 14);

    View("view", "X,Y,W,H") => view: Rect,
        group: Picture, auto: Chooses, needs: [View], displaces: [],
        help: "Show only this rectangle of cells, whose top-left corner is X,Y."
        .default_is("the universe, or all that a pattern reaches")
        .list(",");

    Margin("margin", "CELLS") => margin: u32 = 2,
        group: Picture, auto: Heeds, needs: [View, FittedView], displaces: [],
        help: "Leave this many cells around a pattern when the view is fitted to it."
        .stored(Always);

    Follow("follow", "BOOL") => follow: bool = false,
        group: Picture, auto: Heeds, needs: [View, NoLoop], displaces: [Camera],
        help: "Move the view to keep the pattern in the middle."
        .stored(Always);

    // A new camera sees other cells, which the recipe's scale may not suit.
    Camera("camera", "HOW") => camera: Camera = Camera::Fit,
        group: Picture, auto: Chooses, needs: [View, FreeView], displaces: [Follow, Scale],
        help: "Choose what is in view. With fit, it is everything; core lets escaping spaceships \
               go; track moves with the pattern; zoom zooms out in steps as it grows, and \
               glide smoothly; DX,DY/P moves DX cells right and DY down every P generations.";

    Theme("theme", "NAME") => theme: Theme = Theme::Dark,
        group: Picture, auto: Ignores, needs: [Pixels], displaces: [],
        help: "Use a set of colours from `lifegif list themes`. In an SVG, auto is light or dark \
               to match the page."
        .common()
        .look();

    Alive("alive", "COLOR") => alive: Color,
        group: Picture, auto: Ignores, needs: [Pixels], displaces: [],
        help: "Draw live cells in this CSS colour. Any colour can be light-dark(A, B), which is A \
               in a light theme and B in a dark one."
        .look();

    Dead("dead", "COLOR") => dead: Color,
        group: Picture, auto: Ignores, needs: [Pixels], displaces: [],
        help: "Draw dead cells and the background in this CSS colour, which may be transparent."
        .look();

    // `none` undoes what a recipe says.
    Background("background", "COLOR") => background: Option<Color>,
        group: Picture, auto: Ignores, needs: [Pixels, Page], displaces: [],
        help: "Draw gaps, padding and all beyond the board's edges in this colour. Dead cells \
               then show as tiles."
        .look()
        .decoration();

    // `none` turns a theme's own grid off, so it is not the same as leaving the option out.
    Grid("grid", "COLOR") => grid: Option<Color>,
        group: Picture, auto: Chooses, needs: [Pixels], displaces: [],
        help: "Draw lines of this colour between cells. Give none to remove a theme's lines."
        .look()
        .decoration();

    Lattice("lattice", "KIND") => lattice: Lattice = Lattice::Square,
        group: Picture, auto: Heeds, needs: [Pixels], displaces: [],
        help: "Lay cells out as squares (square) or as hexagons (hex), which suit a rule such as \
               B2/S34H."
        .look()
        .decoration();

    Shape("shape", "SHAPE") => shape: Shape = Shape::Square,
        group: Picture, auto: Heeds, needs: [Pixels], displaces: [],
        help: "Draw each cell in this shape: square, rounded or circle."
        .stored(Always)
        .look()
        .decoration();

    Gap("gap", "PX") => gap: u32 = 0,
        group: Picture, auto: Heeds, needs: [Pixels], displaces: [],
        help: "Leave this many pixels of background between cells."
        .stored(Always)
        .look()
        .decoration();

    Trail("trail", "N") => trail: u32 = 0,
        group: Picture, auto: Heeds, needs: [Past], displaces: [],
        help: "Fade each cell out over this many generations after it dies."
        .stored(Always)
        .look();

    Age("age", "BOOL") => age: bool = false,
        group: Picture, auto: Heeds, needs: [Past], displaces: [],
        help: "Colour each live cell by how long it has lived."
        .stored(Always)
        .look();

    Caption("caption", "TEXT") => caption: Text,
        group: Picture, auto: Heeds, needs: [Pixels], displaces: [],
        help: "Write this text below the picture. {generation} and {population} stand for those \
               numbers."
        .range(0, MAX_TEXT_LENGTH)
        .list("\n")
        .look()
        .decoration();

    Title("title", "TEXT") => title: Text,
        group: Picture, auto: Ignores, needs: [Pixels], displaces: [],
        help: "Write this text large, over the cells. \\n starts a further line, which is smaller."
        .range(0, MAX_TITLE_LENGTH)
        .list("\n")
        .look()
        .decoration();

    TitleAt("title-at", "WHERE") => title_at: TitlePlace = TitlePlace::Center,
        group: Picture, auto: Ignores, needs: [Pixels, Title], displaces: [],
        help: "Put the title at the center, top, bottom, left or right, or in a corner such as \
               top-left."
        .look()
        .decoration();

    FontScale("font-scale", "F") => font_scale: TextScale = TextScale::USUAL,
        group: Picture, auto: Heeds, needs: [Pixels, StylableText], displaces: [],
        help: "Make titles, captions and labels this many times their usual size."
        .look()
        .decoration();

    Font("font", "FONT") => font: FontSource,
        group: Picture, auto: Heeds, needs: [Pixels, Text], displaces: [],
        help: "Write all text in this font: pixel, sans, or a TrueType or OpenType file."
        .default_is("pixel for --text and --caption if it has their characters, else sans")
        .look();

    FontColor("font-color", "COLOR") => font_color: Color,
        group: Picture, auto: Ignores, needs: [Pixels, StylableText], displaces: [],
        help: "Write titles, captions and labels in this colour."
        .look()
        .decoration();

    Ramp("ramp", "A,B,...") => ramp: Ramp,
        group: Picture, auto: Ignores, needs: [Pixels, Shades], displaces: [],
        help: "Use these colours for states 1, 2 and so on, if the rule has more than two states. \
               Otherwise use them for --age."
        .range(1, 255)
        .list(",")
        .look();

    Mark("mark", "X,Y[,W,H][=COLOR]") => mark: List<Mark>,
        group: Picture, auto: Heeds, needs: [Pixels], displaces: [],
        help: "Outline this cell or rectangle of cells, in orange unless a colour is given. \
               Repeat it for more marks."
        .range(0, 10_000)
        .look()
        .decoration();

    Shade("shade", "X,Y[,W,H][=COLOR]") => shade: List<Tint>,
        group: Picture, auto: Heeds, needs: [Pixels], displaces: [],
        help: "Tint this cell or rectangle of cells. Repeat it for more of them."
        .range(0, 10_000)
        .look()
        .decoration();

    Label("label", "X,Y=TEXT") => label: List<Label>,
        group: Picture, auto: Heeds, needs: [Pixels], displaces: [],
        help: "Write this text with its top-left corner at that cell. Repeat it for more labels."
        .range(0, 1000)
        .look()
        .decoration();

    Counts("counts", "BOOL|marked") => counts: CountedCells = CountedCells::None,
        group: Picture, auto: Heeds, needs: [Pixels], displaces: [],
        help: "Write on each cell how many live neighbours it has. This needs a scale of 12 or \
               more. With marked, only cells that have a --mark of their own show it."
        .look()
        .decoration();

    Changes("changes", "BOOL") => changes: bool = false,
        group: Picture, auto: Heeds, needs: [Pixels], displaces: [],
        help: "Colour the cells that are about to be born, and those about to die."
        .look()
        .decoration();

    Sheet("sheet", "COLUMNS") => sheet: u32,
        group: Picture, auto: Heeds, needs: [Pixels], displaces: [Crossfade],
        help: "Lay all the frames out in one still picture, this many to a row."
        .range(1, 10_000)
        .decoration();

    Border("border", "BOOL") => border: bool = false,
        group: Picture, auto: Heeds, needs: [Pixels, Grid], displaces: [],
        help: "Draw the grid's lines along the top and left edges too."
        .decoration();

    Padding("padding", "PX") => padding: u32 = 0,
        group: Picture, auto: Heeds, needs: [Pixels], displaces: [],
        help: "Leave this many pixels of background around everything."
        .range(0, 1 << 14)
        .decoration();

    Pixels("pixels", "WxH") => pixels: Size,
        group: Picture, auto: Heeds, needs: [Pixels], displaces: [Scale],
        help: "Make the whole picture exactly this size. Cells are as large as fit."
        .common()
        .range(1, MAX_PIXELS)
        .list("x")
        .decoration();

    Fill("fill", "BOOL") => fill: bool = false,
        group: Picture, auto: Chooses, needs: [View, ExactSize], displaces: [],
        help: "Widen the view until cells reach every side of --pixels. With no --size, the \
               universe of --text or --image takes the picture's shape."
        .decoration();

    Optimize("optimize", "BOOL") => optimize: bool = false,
        group: Outputs, auto: Ignores, needs: [Pixels, Lossless], displaces: [],
        help: "Take longer to make a smaller file that shows the same. Equal frames may be \
               merged."
        .stored(Always);

    MaxBytes("max-bytes", "SIZE") => max_bytes: ByteSize,
        group: Outputs, auto: Ignores, needs: [Output], displaces: [],
        help: "Keep each file within this size, as 500k, 5MB or 2MiB. lifegif optimises it, then \
               lowers the scale, then cuts frames."
        .stored(Never);

    NoRecipe("no-recipe", "BOOL") => no_recipe: bool = false,
        group: Outputs, auto: Ignores, needs: [Pixels, Recipe], displaces: [],
        help: "Do not store the recipe, which is the list of flags that make the picture, inside \
               it."
        .stored(Never);

    Quality("quality", "Q") => quality: u32 = DEFAULT_QUALITY.into(),
        group: Outputs, auto: Ignores, needs: [CompressedVideo], displaces: [],
        help: "Encode video at this quality, from 1 to 100."
        .range(1, 100);

    VideoEncoder("video-encoder", "NAME") => video_encoder: VideoEncoder = VideoEncoder::BuiltIn,
        group: Outputs, auto: Ignores, needs: [Mp4], displaces: [],
        help: "Encode MP4 with the builtin encoder or with ffmpeg."
        .stored(Never);

    Engine("engine", "NAME") => engine: EngineChoice = EngineChoice::Auto,
        group: Running, auto: Ignores, needs: [Stepping, HashLife], displaces: [],
        help: "Compute generations by this method: auto, direct or hashlife. All give the same \
               cells."
        .stored(Never);

    Threads("threads", "N") => threads: u32 = 0,
        group: Running, auto: Ignores, needs: [], displaces: [],
        help: "Compress frames on this many threads."
        .default_is("all cores")
        .stored(Never);
}
