//! Conway's Game of Life as animated images and video: exact, fast, and the same pictures for ever.
//!
//! A [`Universe`] is the starting cells. An [`Animation`] says which generations to show, and a
//! [`Style`] how to draw them.
//!
//! ```
//! use lifegif::{Animation, Style, Universe};
//!
//! # let folder = tempfile::tempdir().unwrap();
//! # let path = folder.path().join("out.gif");
//! let universe = Universe::random(64, 64, 0.2, 0)?;
//! let animation = Animation::new(universe).frames(20).style(Style::default().scale(8));
//! animation.save(&path)?;
//!
//! // A mismatch is a value, not an error.
//! assert!(animation.compare(&path)?.is_match());
//!
//! for frame in animation.render()? {
//!     let frame = frame?;
//!     println!("generation {}: {} cells", frame.generation(), frame.population());
//! }
//! # Ok::<(), lifegif::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Write several files from one run, show progress or cancel | [`Animation::export`] |
//! | Test a Life program of your own | [`Verifier::verify_step`], or [`assert_life`] and [`Verifier::verify`] for its frames |
//! | Test against a golden file | [`Animation::assert_golden`], or [`Clip`] for frames of your own |
//! | Compare two files, or read a picture's recipe | [`diff`], [`Picture`] |
//! | Step cells without drawing them | [`Universe::simulate`] |
//! | Read a `lifegif.toml` | [`Manifest`] |
//! | Work with bytes in place of files | [`Input`], [`Animation::to_bytes`], [`Export::run_in_memory`] |
//! | Stop any long call | [`cancellable`] |
//! | Build a front end | [`OptionInfo`], [`Animation::options_with_files`], [`Error::spelled`] |
//!
//! The library prints nothing. Cells, and the pixels and timing of lossless formats, are the same
//! in every release and on every platform.
//!
//! # Features
//!
//! All are on by default. Without them the crate is pure Rust.
//!
//! - `cli`: the `lifegif` command.
//! - `libdeflate`: smaller PNG when optimising, with libdeflate. Needs a C compiler.
//! - `webp`: does nothing, since every build writes WebP.
//! - `mp4`: the built-in H.264 encoder.

mod api;
mod board;
mod cancel;
mod compare;
mod decode;
mod descriptors;
mod encode;
mod error;
mod fixed_point;
mod font;
mod frame;
mod input;
mod life;
mod limits;
mod math;
mod messages;
mod options;
mod output;
mod pattern;
mod plan;
mod plot;
mod progress;
mod recognize;
mod render;
mod rule_file;
mod run;
mod scheduler;
mod simd;
mod slices;
mod spelling;
mod system;
mod vector;
mod verify;

pub use api::{
    Animation, Asset, Clip, Export, Frame, Frames, Manifest, NamedPattern, NamedRule, OptionInfo,
    Picture, PlotAsset, Simulation, Style, Universe, Verifier, assert_life, diff,
};
pub use board::Coords;
pub use cancel::cancellable;
pub use compare::{Comparison, Difference, DifferenceKind};
pub use encode::{Format, VideoEncoder};
pub use error::{Error, ErrorKind, Result};
pub use input::Input;
pub use life::{EngineChoice, Rect};
pub use options::{Camera, Direction, Edges, OptionGroup, OptionKind, Stop, Transform};
pub use plan::{Behavior, BehaviorKind};
pub use progress::Progress;
pub use render::{Color, Lattice, Shape, Theme, TitlePlace};
pub use run::{Summary, Written};
pub use verify::program::Answer;
pub use verify::{Cause, Verification};

/// What the `lifegif` command shares with the library. It is not part of the API, and may change.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli_support {
    pub use crate::api::{
        Explorer, check_files_are_apart, check_goldens_are_apart, check_video, files_named_by,
        has_board_extension, with_options, with_stale_golden,
    };
    pub use crate::compare::is_diff_image;
    pub use crate::messages::{counted, printable};
    pub use crate::options::Opt;
    pub use crate::output::clashes::would_change;
    pub use crate::output::existing::{is_own_array, start_of};
    pub use crate::plot::PLOT_SIGNATURE;
    pub use crate::run::{Dot, Lens, Sight, first_frame_of};
}

/// Compiles the Rust in the README and the docs.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/golden-tests.md")]
struct Docs;
