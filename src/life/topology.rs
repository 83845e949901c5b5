//! Bounded grids, as Golly writes them after a rule: `:T64,64`, `:K40*,20`.

use std::fmt;

use super::Rect;
use crate::error::{Error, Result};
use crate::messages::quoted;

/// How the edges of a grid are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// Not at all: cells outside are dead.
    Plane,
    /// Opposite edges meet. At most one pair is shifted.
    Torus { shift_x: i64, shift_y: i64 },
    /// One pair of edges meets reversed: top and bottom if `twist_x`, else the sides.
    Klein { twist_x: bool, shifted: bool },
    /// Both pairs meet reversed.
    Cross,
    /// The top meets the left side and the bottom meets the right.
    Sphere,
}

impl Surface {
    pub const TORUS: Self = Self::Torus {
        shift_x: 0,
        shift_y: 0,
    };

    /// The cell that stands in for (x, y), a place just outside a grid of this size.
    pub(super) fn neighbour(
        self,
        (x, y): (i64, i64),
        (width, height): (i64, i64),
    ) -> Option<(i64, i64)> {
        let (beyond_x, beyond_y) = (x.div_euclid(width), y.div_euclid(height));
        let corner = beyond_x != 0 && beyond_y != 0;
        let (x, y) = match self {
            Self::Plane => return None,
            Self::Torus { shift_x, shift_y } => (x + beyond_y * shift_x, y + beyond_x * shift_y),
            Self::Klein {
                twist_x: true,
                shifted,
            } if beyond_y != 0 => (width - 1 - x - i64::from(shifted && width % 2 == 0), y),
            Self::Klein {
                twist_x: false,
                shifted,
            } if beyond_x != 0 => (x, height - 1 - y - i64::from(shifted && height % 2 == 0)),
            Self::Klein { .. } => (x, y),
            Self::Cross | Self::Sphere if corner => (x - beyond_x, y - beyond_y),
            Self::Cross if beyond_y != 0 => (width - 1 - x, y),
            Self::Cross => (x, height - 1 - y),
            Self::Sphere => (y - beyond_y, x - beyond_x),
        };
        Some((x.rem_euclid(width), y.rem_euclid(height)))
    }
}

/// A surface with its size. A side of 0 is endless.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Topology {
    pub surface: Surface,
    pub width: u64,
    pub height: u64,
}

/// One side as written: its length, a `*` if it is twisted, and a shift.
#[derive(Clone, Copy)]
struct Side {
    length: u64,
    twisted: bool,
    shift: i64,
}

impl Side {
    fn parse(text: &str) -> Option<Self> {
        let (length, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let shift = if shift.is_empty() {
            0
        } else {
            shift.parse::<i32>().ok()?.into()
        };
        let digits = length.strip_suffix('*').unwrap_or(length);
        Some(Self {
            length: digits.parse::<u32>().ok()?.into(),
            twisted: digits != length,
            shift,
        })
    }
}

impl Topology {
    /// Reads what follows the colon. A grid that is endless both ways is no grid.
    pub fn parse(suffix: &str) -> Result<Option<Self>> {
        let refuse = |cause: &str| Error::option(format!("bad grid {}: {cause}", quoted(suffix)));
        let unreadable = || refuse("write T, P, K, C or S and the size, as in :T64,48");
        let (letter, sides) = suffix.split_at_checked(1).ok_or_else(unreadable)?;
        let (across, down) = sides
            .split_once(',')
            .map_or((sides, None), |(a, b)| (a, Some(b)));
        let across = Side::parse(across).ok_or_else(unreadable)?;
        let down = match down {
            Some(text) => Side::parse(text).ok_or_else(unreadable)?,
            None => Side {
                twisted: false,
                shift: 0,
                ..across
            },
        };
        let (twisted, shifted) = (
            across.twisted || down.twisted,
            across.shift != 0 || down.shift != 0,
        );
        let endless = across.length == 0 || down.length == 0;
        let surface = match letter.to_ascii_uppercase().as_str() {
            "P" | "T" | "C" | "S" if twisted => {
                return Err(refuse("only a Klein bottle (K) takes a *"));
            }
            "P" | "C" | "S" if shifted => return Err(refuse("only T and K take a shift")),
            "K" | "C" | "S" if endless => {
                return Err(refuse("only T and P can have an endless side"));
            }
            "T" if shifted && endless => return Err(refuse("an endless torus cannot be shifted")),
            "T" if across.shift != 0 && down.shift != 0 => {
                return Err(refuse("only one side can be shifted"));
            }
            "K" if across.twisted && down.twisted => {
                return Err(refuse("only one side can be twisted"));
            }
            "K" if (if across.twisted { down } else { across }).shift != 0 => {
                return Err(refuse("only the twisted side can be shifted"));
            }
            "S" if across.length != down.length => return Err(refuse("a sphere has equal sides")),
            "P" => Surface::Plane,
            "T" => Surface::Torus {
                shift_x: across.shift,
                shift_y: down.shift,
            },
            "K" => Surface::Klein {
                twist_x: across.twisted,
                shifted,
            },
            "C" => Surface::Cross,
            "S" => Surface::Sphere,
            _ => return Err(unreadable()),
        };
        let (width, height) = (across.length, down.length);
        Ok((width != 0 || height != 0).then_some(Self {
            surface,
            width,
            height,
        }))
    }

    pub fn is_finite(&self) -> bool {
        self.width != 0 && self.height != 0
    }

    /// The same kind of grid in another size, if it can have that size. An endless one keeps its own.
    pub fn resized(self, width: u64, height: u64) -> Option<Self> {
        (self.surface != Surface::Sphere || width == height).then_some(if self.is_finite() {
            Self {
                width,
                height,
                ..self
            }
        } else {
            self
        })
    }

    /// Where Golly puts this grid. Along an endless side it covers `content`.
    pub fn area(&self, content: Rect) -> Rect {
        let span = |length: u64, start: i64, extent: u64| match length {
            0 => (start, extent),
            _ => (-((length / 2) as i64), length),
        };
        let (left, width) = span(self.width, content.left, content.width());
        let (top, height) = span(self.height, content.top, content.height());
        Rect::new(left, top, width, height)
    }
}

impl fmt::Display for Topology {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let signed = |shift: i64| {
            if shift == 0 {
                String::new()
            } else {
                format!("{shift:+}")
            }
        };
        let twist = |shifted: bool| format!("*{}", signed(shifted.into()));
        let (letter, across, down) = match self.surface {
            Surface::Plane => ('P', String::new(), String::new()),
            Surface::Torus { shift_x, shift_y } => ('T', signed(shift_x), signed(shift_y)),
            Surface::Klein {
                twist_x: true,
                shifted,
            } => ('K', twist(shifted), String::new()),
            Surface::Klein {
                twist_x: false,
                shifted,
            } => ('K', String::new(), twist(shifted)),
            Surface::Cross => ('C', String::new(), String::new()),
            Surface::Sphere => return write!(formatter, "S{}", self.width),
        };
        write!(
            formatter,
            "{letter}{}{across},{}{down}",
            self.width, self.height
        )
    }
}
