//! The value of `--camera`.

use std::fmt::Display;

use super::PlainValue;
use crate::error::{Error, Result};
use crate::messages::{quoted, suggestion};
use crate::options::row::{OptionKind, Row, check_within};
use crate::options::table::Opt;

/// The largest of a pan's numbers.
const MAX_PAN: u64 = 1 << 31;

/// What the view shows of a pattern, and how it moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Camera {
    /// Fits all that the frames show.
    #[default]
    Fit,
    /// Fits what stays. Spaceships that have left for good fly out of the picture.
    Core,
    /// Moves with a spaceship, or with the engine of a puffer or rake and a stretch of its wake.
    Track,
    /// Keeps the picture's size, and zooms out as the core grows.
    Zoom,
    /// Moves at a steady speed.
    Pan {
        /// Cells to the right in one period.
        dx: i64,
        /// Cells down in one period.
        dy: i64,
        /// Generations.
        period: u64,
    },
    /// As [`Self::Zoom`], but smoothly, through scales that need not be whole.
    Glide,
}

impl Camera {
    /// Whether it zooms out as the core grows.
    pub(crate) fn zooms(self) -> bool {
        matches!(self, Self::Zoom | Self::Glide)
    }
}

const NAMES: [(&str, Camera); 5] = [
    ("fit", Camera::Fit),
    ("core", Camera::Core),
    ("track", Camera::Track),
    ("zoom", Camera::Zoom),
    ("glide", Camera::Glide),
];

/// Reads `DX,DY/P`.
fn parse_pan(text: &str) -> Option<Camera> {
    let (shift, period) = text.split_once('/')?;
    let (dx, dy) = shift.split_once(',')?;
    Some(Camera::Pan {
        dx: dx.trim().parse().ok()?,
        dy: dy.trim().parse().ok()?,
        period: period.trim().parse().ok()?,
    })
}

impl PlainValue for Camera {
    const KIND: OptionKind = OptionKind::Text;

    fn parse(text: &str) -> Result<Self> {
        for (name, camera) in NAMES {
            if text.trim().eq_ignore_ascii_case(name) {
                return Ok(camera);
            }
        }

        parse_pan(text).ok_or_else(|| {
            let advice = "use fit, core, track, zoom, glide, or a speed such as 1,-1/4";
            let hint = suggestion(text, Self::choices(), advice);
            Error::option(format!("unknown value {}{hint}", quoted(text)))
        })
    }

    fn print(&self) -> impl Display {
        if let Self::Pan { dx, dy, period } = self {
            return format!("{dx},{dy}/{period}");
        }
        let named = NAMES.iter().filter(|(_, camera)| camera == self);
        named.map(|(name, _)| *name).collect()
    }

    fn check(&self, _: &Row) -> Result<()> {
        let &Self::Pan { dx, dy, period } = self else {
            return Ok(());
        };

        let distance = dx.unsigned_abs().max(dy.unsigned_abs());
        check_within(format!("{}'s distances", Opt::Camera), distance, 0, MAX_PAN)?;
        check_within(format!("{}'s period", Opt::Camera), period, 1, MAX_PAN)
    }

    fn choices() -> Vec<&'static str> {
        NAMES.map(|(name, _)| name).into()
    }
}
