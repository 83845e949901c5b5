//! The public API as it was released. If this stops compiling, users' programs do too.
//!
//! Lines are added with each release, and never changed or removed.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::ControlFlow;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use lifegif::*;

/// Compiles only if the type has these traits, and each function can be called with its signature.
macro_rules! released {
    (
        impl $type:ident: [$($bound:tt)*] {
            $(fn $name:ident $(<$life:lifetime>)? ($($argument:ident: $kind:ty),* $(,)?) $(-> $result:ty)?;)*
        }
    ) => {
        #[allow(dead_code)]
        const _: () = {
            fn has_traits<T: $($bound)*>() {}
            fn check_traits() {
                has_traits::<$type>();
            }

            $(fn $name $(<$life>)? ($($argument: $kind),*) $(-> $result)? {
                $type::$name($($argument),*)
            })*
        };
    };
}

/// The traits that the compiler gives to a type of plain data.
trait Plain: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Plain for T {}

released! {
    impl Animation: [Plain + Clone + Default + Debug] {
        fn new(universe: Universe) -> Animation;
        fn options<'a>(this: Animation, options: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Animation>;
        fn frames(this: Animation, frames: u64) -> Animation;
        fn skip(this: Animation, generations: u64) -> Animation;
        fn step(this: Animation, generations: u64) -> Animation;
        fn delay(this: Animation, delay: Duration) -> Animation;
        fn fps(this: Animation, fps: f64) -> Animation;
        fn hold_first(this: Animation, time: Duration) -> Animation;
        fn hold_last(this: Animation, time: Duration) -> Animation;
        fn plays(this: Animation, plays: u32) -> Animation;
        fn direction(this: Animation, direction: Direction) -> Animation;
        fn until_stable(this: Animation, stop: bool) -> Animation;
        fn seamless(this: Animation, seamless: bool) -> Animation;
        fn tween(this: Animation, frames: u32) -> Animation;
        fn view(this: Animation, x: i64, y: i64, width: u64, height: u64) -> Animation;
        fn margin(this: Animation, cells: u32) -> Animation;
        fn follow(this: Animation, follow: bool) -> Animation;
        fn style(this: Animation, style: Style) -> Animation;
        fn optimize(this: Animation, optimize: bool) -> Animation;
        fn max_bytes(this: Animation, bytes: u64) -> Animation;
        fn embed_recipe(this: Animation, embed: bool) -> Animation;
        fn quality(this: Animation, quality: u8) -> Animation;
        fn video_encoder(this: Animation, encoder: VideoEncoder) -> Animation;
        fn threads(this: Animation, threads: u32) -> Animation;
        fn max_memory(this: Animation, bytes: u64) -> Animation;
        fn universe(this: &Animation) -> Universe;
        fn save(this: &Animation, path: impl AsRef<Path>) -> Result<Summary>;
        fn export<'a>(this: &Animation) -> Export<'a>;
        fn render(this: &Animation) -> Result<Frames>;
        fn compare(this: &Animation, golden: impl AsRef<Path>) -> Result<Comparison>;
        fn assert_golden(this: &Animation, golden: impl AsRef<Path>);
    }
}

released! {
    impl Asset: [Plain + Clone + Debug] {
        fn path(this: &Asset) -> &Path;
        fn animation(this: &Asset) -> &Animation;
        fn is_video(this: &Asset) -> bool;
    }
}

released! {
    impl Behavior: [Plain + Copy + Debug + Eq + Display] {
        fn kind(this: &Behavior) -> BehaviorKind;
        fn period(this: &Behavior) -> u64;
        fn displacement(this: &Behavior) -> (i64, i64);
        fn settles_after(this: &Behavior) -> u64;
        fn speed(this: &Behavior) -> Option<String>;
    }
}

released! {
    impl BehaviorKind: [Plain + Copy + Debug + Eq + Hash] {
        fn name(this: BehaviorKind) -> &'static str;
    }
}

released! {
    impl Clip: [Plain + Clone + Debug] {
        fn new(width: u32, height: u32) -> Clip;
        fn plays(this: Clip, plays: u32) -> Clip;
        fn push(this: &mut Clip, rgba: &[u8], duration: Duration) -> Result<()>;
        fn compare(this: &Clip, golden: impl AsRef<Path>) -> Result<Comparison>;
        fn assert_golden(this: &Clip, golden: impl AsRef<Path>);
    }
}

released! {
    impl Color: [Plain + Copy + Debug + Eq + Hash + FromStr<Err = Error> + Display] {
        fn rgb(red: u8, green: u8, blue: u8) -> Color;
        fn rgba(this: Color) -> [u8; 4];
    }
}

released! {
    impl Comparison: [Plain + Clone + Display + Debug] {
        fn is_match(this: &Comparison) -> bool;
        fn differences(this: &Comparison) -> &[Difference];
        fn frames(this: &Comparison) -> u64;
        fn save_diff_image(this: &Comparison, path: impl AsRef<Path>) -> Result<bool>;
    }
}

released! {
    impl Difference: [Plain + Clone + Debug + Eq + Display] {
        fn kind(this: &Difference) -> DifferenceKind;
        fn frame(this: &Difference) -> Option<u64>;
        fn generation(this: &Difference) -> Option<u64>;
        fn count(this: &Difference) -> Option<u64>;
        fn first(this: &Difference) -> Option<(i64, i64)>;
    }
}

released! {
    impl DifferenceKind: [Plain + Copy + Debug + Eq + Hash] {
        fn name(this: DifferenceKind) -> &'static str;
    }
}

released! {
    impl Direction: [Plain + Copy + Debug + Default + Eq + Hash] {}
}

released! {
    impl Edges: [Plain + Copy + Debug + Eq + Hash] {}
}

released! {
    impl Error: [Plain + Display + Debug + std::error::Error] {
        fn kind(this: &Error) -> ErrorKind;
    }
}

released! {
    impl ErrorKind: [Plain + Copy + Debug + Eq + Hash] {}
}

released! {
    impl Export: [Unpin + Debug] {
        fn file<'a>(this: Export<'a>, path: impl AsRef<Path>) -> Export<'a>;
        fn file_or<'a>(this: Export<'a>, path: impl AsRef<Path>, format: Format) -> Export<'a>;
        fn golden<'a>(this: Export<'a>, path: impl AsRef<Path>) -> Export<'a>;
        fn stdout<'a>(this: Export<'a>, format: Format) -> Export<'a>;
        fn save_state<'a>(this: Export<'a>, path: impl AsRef<Path>) -> Export<'a>;
        fn stats<'a>(this: Export<'a>, path: impl AsRef<Path>) -> Export<'a>;
        fn on_progress<'a>(this: Export<'a>, callback: impl FnMut(Progress) -> ControlFlow<()> + 'a) -> Export<'a>;
        fn run<'a>(this: Export<'a>) -> Result<Summary>;
        fn play<'a>(this: Export<'a>, window: Option<(u32, u32)>, show: impl FnMut(&Frame) -> ControlFlow<()>,
    ) -> Result<Summary>;
    }
}

released! {
    impl Format: [Plain + Copy + Debug + Eq + Hash + FromStr<Err = Error> + Display] {
        fn name(this: Format) -> &'static str;
    }
}

released! {
    impl Frame: [Send + Sync + Unpin + Clone + Debug] {
        fn generation(this: &Frame) -> u64;
        fn population(this: &Frame) -> u64;
        fn duration(this: &Frame) -> Duration;
        fn width(this: &Frame) -> u32;
        fn height(this: &Frame) -> u32;
        fn to_rgba(this: &Frame) -> Vec<u8>;
        fn pixel(this: &Frame, x: u32, y: u32) -> Option<[u8; 4]>;
        fn background(this: &Frame) -> [u8; 4];
        fn is_alive(this: &Frame, x: u32, y: u32) -> bool;
    }
}

released! {
    impl Frames: [Send + Sync + Unpin + Iterator<Item = Result<Frame>> + Debug] {}
}

released! {
    impl Manifest: [Plain + Clone + Debug] {
        fn open(path: impl AsRef<Path>) -> Result<Manifest>;
        fn assets(this: &Manifest) -> &[Asset];
    }
}

released! {
    impl NamedPattern: [Plain + Copy + Debug + Eq] {
        fn all() -> impl Iterator<Item = NamedPattern>;
        fn name(this: NamedPattern) -> &'static str;
        fn description(this: NamedPattern) -> &'static str;
        fn discoverer(this: NamedPattern) -> Option<&'static str>;
    }
}

released! {
    impl NamedRule: [Plain + Copy + Debug + Eq] {
        fn all() -> impl Iterator<Item = NamedRule>;
        fn name(this: NamedRule) -> &'static str;
        fn rule(this: NamedRule) -> &'static str;
        fn description(this: NamedRule) -> &'static str;
    }
}

released! {
    impl Picture: [Plain + Clone + Debug] {
        fn find(path: impl AsRef<Path>) -> Result<Option<Picture>>;
        fn open(path: impl AsRef<Path>) -> Result<Picture>;
        fn is_at(path: impl AsRef<Path>) -> bool;
        fn width(this: &Picture) -> u32;
        fn height(this: &Picture) -> u32;
        fn plays(this: &Picture) -> Option<u32>;
        fn measure(this: &Picture) -> Result<(u64, Duration)>;
        fn has_recipe(this: &Picture) -> bool;
        fn lacks_cells(this: &Picture) -> bool;
        fn animation(this: &Picture) -> Result<Animation>;
        fn options(this: &Picture) -> Result<Vec<(&'static str, String)>>;
        fn arguments(this: &Picture) -> Result<Vec<String>>;
    }
}

released! {
    impl Progress: [Plain + Copy + Debug + Default + Eq] {
        fn done(this: &Progress) -> u64;
        fn total(this: &Progress) -> Option<u64>;
        fn counts_frames(this: &Progress) -> bool;
    }
}

released! {
    impl Rect: [Plain + Copy + Debug + Eq + Hash] {
        fn x(this: &Rect) -> i64;
        fn y(this: &Rect) -> i64;
        fn width(this: &Rect) -> u64;
        fn height(this: &Rect) -> u64;
    }
}

released! {
    impl Shape: [Plain + Copy + Debug + Default + Eq + Hash] {}
}

released! {
    impl Simulation: [Plain + Clone + Debug] {
        fn advance(this: &mut Simulation, generations: u64) -> Result<()>;
        fn name(this: &Simulation) -> Option<&str>;
        fn discoverer(this: &Simulation) -> Option<&str>;
        fn warnings(this: &Simulation) -> &[String];
        fn rule(this: &Simulation) -> String;
        fn generation(this: &Simulation) -> u64;
        fn population(this: &Simulation) -> u64;
        fn bounds(this: &Simulation) -> Option<Rect>;
        fn cells(this: &Simulation) -> Vec<(i64, i64, u8)>;
        fn to_rle(this: &Simulation) -> String;
        fn behavior(this: &Simulation) -> Result<Option<Behavior>>;
    }
}

released! {
    impl Style: [Plain + Clone + Debug + Default] {
        fn scale(this: Style, pixels: u32) -> Style;
        fn zoom_out(this: Style, cells: u64) -> Style;
        fn theme(this: Style, theme: Theme) -> Style;
        fn alive(this: Style, color: Color) -> Style;
        fn dead(this: Style, color: Color) -> Style;
        fn grid(this: Style, color: impl Into<Option<Color>>) -> Style;
        fn shape(this: Style, shape: Shape) -> Style;
        fn gap(this: Style, pixels: u32) -> Style;
        fn trail(this: Style, generations: u32) -> Style;
        fn age(this: Style, age: bool) -> Style;
        fn caption(this: Style, text: &str) -> Style;
    }
}

released! {
    impl Summary: [Plain + Clone + Debug] {
        fn seed(this: &Summary) -> Option<u32>;
        fn rule(this: &Summary) -> &str;
        fn size(this: &Summary) -> Option<(u64, u64)>;
        fn frames(this: &Summary) -> u64;
        fn generations(this: &Summary) -> (u64, u64);
        fn outputs(this: &Summary) -> &[Written];
        fn warnings(this: &Summary) -> &[String];
    }
}

released! {
    impl Theme: [Plain + Copy + Debug + Default + Eq + Hash + FromStr<Err = Error> + Display] {
        fn all() -> impl Iterator<Item = Theme>;
        fn name(this: Theme) -> &'static str;
        fn description(this: Theme) -> &'static str;
        fn colors(this: Theme) -> Vec<Color>;
    }
}

released! {
    impl Universe: [Plain + Clone + Default + Debug] {
        fn random(width: u64, height: u64, p: f64, seed: u32) -> Result<Universe>;
        fn named(name: &str) -> Result<Universe>;
        fn open(path: impl AsRef<Path>) -> Result<Universe>;
        fn parse(contents: impl AsRef<[u8]>) -> Result<Universe>;
        fn from_cells(cells: impl IntoIterator<Item = (i64, i64)>) -> Result<Universe>;
        fn text(text: &str) -> Result<Universe>;
        fn image(path: impl AsRef<Path>) -> Result<Universe>;
        fn size(this: Universe, width: u64, height: u64) -> Universe;
        fn rule(this: Universe, rule: &str) -> Result<Universe>;
        fn edges(this: Universe, edges: Edges) -> Universe;
        fn soup(this: Universe, p: f64, seed: u32) -> Universe;
        fn threshold(this: Universe, brightness: u8) -> Universe;
        fn invert(this: Universe, invert: bool) -> Universe;
        fn simulate(this: &Universe) -> Result<Simulation>;
    }
}

released! {
    impl VideoEncoder: [Plain + Copy + Debug + Default + Eq + Hash] {}
}

released! {
    impl Written: [Plain + Clone + Debug] {
        fn path(this: &Written) -> Option<&Path>;
        fn format(this: &Written) -> Format;
        fn bytes(this: &Written) -> u64;
        fn width(this: &Written) -> u32;
        fn height(this: &Written) -> u32;
        fn frames(this: &Written) -> u64;
        fn duration(this: &Written) -> Duration;
        fn concession(this: &Written) -> Option<&str>;
    }
}

#[allow(dead_code)]
fn released_diff(
    expected: impl AsRef<Path>,
    actual: impl AsRef<Path>,
) -> Result<Comparison, Error> {
    diff(expected, actual)
}

#[test]
fn colours_can_be_constants() {
    const COLORS: [Color; 2] = [Color::TRANSPARENT, Color::rgb(1, 2, 3)];
    assert_eq!(COLORS.map(Color::rgba), [[0, 0, 0, 0], [1, 2, 3, 255]]);
}

/// A program may store a variant as its number, so new variants go last.
#[test]
fn variants_keep_their_numbers() {
    macro_rules! in_order {
        ($type:ident: $($variant:ident),*) => {
            for (number, variant) in [$($type::$variant),*].into_iter().enumerate() {
                assert_eq!(variant as usize, number, "{variant:?}");
            }
        };
    }

    in_order!(BehaviorKind: Empty, StillLife, Oscillator, Spaceship, Gun);
    in_order!(DifferenceKind: Missing, Size, Cells, Pixels, Colors, Delay, Length, Plays);
    in_order!(Direction: Forward, Reverse, Bounce);
    in_order!(Edges: Wrap, Dead, Open);
    in_order!(ErrorKind: InvalidOption, InvalidInput, Unsupported, Limit, Io, BrokenPipe, Cancelled);
    in_order!(Format: Gif, Png, PngSequence, Webp, Mp4, Webm, Y4m);
    in_order!(Shape: Square, Rounded, Circle);
    in_order!(Theme: Dark, Light, Matplotlib, LifeWiki, Ember, Ocean, Phosphor, Neon, Paper);
    in_order!(VideoEncoder: BuiltIn, Ffmpeg);
}
