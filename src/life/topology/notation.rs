//! Bounded grids as Golly writes them after a rule: `:T64,64`, `:T64+3,48`, `:K40*,20`, `:S30`.
//!
//! A letter names the surface. The width and the height follow, each with a `*` if its pair of
//! edges is twisted and a signed number if it is shifted. One length alone makes a square.

use std::fmt;

use super::{Surface, Topology};
use crate::error::{Error, Result};
use crate::messages::quoted;

const UNREADABLE: &str = "write T, P, K, C or S and the size, as in :T64,48";

/// The width or the height, as it is written.
#[derive(Clone, Copy)]
struct GridSide {
    length: u64,
    twisted: bool,
    shift: i64,
}

impl GridSide {
    /// A side with no twist and no shift.
    fn plain(length: u64) -> Self {
        Self {
            length,
            twisted: false,
            shift: 0,
        }
    }

    fn parse(text: &str) -> Option<Self> {
        let mut length = text;
        let mut shift: i32 = 0;
        if let Some(sign_at) = text.find(['+', '-']) {
            length = &text[..sign_at];
            shift = text[sign_at..].parse().ok()?;
        }

        let twisted = length.ends_with('*');
        let length: u32 = length.strip_suffix('*').unwrap_or(length).parse().ok()?;
        Some(Self {
            length: length.into(),
            twisted,
            shift: shift.into(),
        })
    }
}

impl fmt::Display for GridSide {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.length)?;
        if self.twisted {
            formatter.write_str("*")?;
        }
        if self.shift != 0 {
            write!(formatter, "{:+}", self.shift)?;
        }
        Ok(())
    }
}

/// A grid as it is written, before its parts are checked against each other.
struct WrittenGrid {
    letter: char,
    across: GridSide,
    down: GridSide,
}

impl WrittenGrid {
    fn parse(text: &str) -> Option<Self> {
        let mut characters = text.chars();
        let letter = characters.next()?.to_ascii_uppercase();
        let sides = characters.as_str();

        let (across, down) = match sides.split_once(',') {
            Some((across, down)) => (GridSide::parse(across)?, GridSide::parse(down)?),
            None => {
                let across = GridSide::parse(sides)?;
                (across, GridSide::plain(across.length))
            }
        };
        Some(Self {
            letter,
            across,
            down,
        })
    }

    /// The surface that is meant, or why there is none.
    fn surface(&self) -> Result<Surface, &'static str> {
        let Self { across, down, .. } = self;
        let twisted = across.twisted || down.twisted;
        let shifted = across.shift != 0 || down.shift != 0;
        let endless = across.length == 0 || down.length == 0;
        let straight_side = if across.twisted { down } else { across };

        match self.letter {
            'P' | 'T' | 'C' | 'S' if twisted => Err("only a Klein bottle (K) takes a *"),
            'P' | 'C' | 'S' if shifted => Err("only T and K take a shift"),
            'K' | 'C' | 'S' if endless => Err("only T and P can have an endless side"),
            'T' if shifted && endless => Err("an endless torus cannot be shifted"),
            'T' if across.shift != 0 && down.shift != 0 => Err("only one side can be shifted"),
            'K' if across.twisted && down.twisted => Err("only one side can be twisted"),
            'K' if straight_side.shift != 0 => Err("only the twisted side can be shifted"),
            'S' if across.length != down.length => Err("a sphere has equal sides"),

            'P' => Ok(Surface::Plane),
            'T' => Ok(Surface::Torus {
                shift_x: across.shift,
                shift_y: down.shift,
            }),
            'K' => Ok(Surface::Klein {
                twist_x: across.twisted,
                shifted,
            }),
            'C' => Ok(Surface::Cross),
            'S' => Ok(Surface::Sphere),
            _ => Err(UNREADABLE),
        }
    }
}

impl Topology {
    /// Reads what follows the colon. A grid that is endless both ways is no grid.
    pub fn parse(text: &str) -> Result<Option<Self>> {
        let bad_grid = |cause: &str| Error::option(format!("bad grid {}: {cause}", quoted(text)));

        let written = WrittenGrid::parse(text).ok_or_else(|| bad_grid(UNREADABLE))?;
        let topology = Self {
            surface: written.surface().map_err(bad_grid)?,
            width: written.across.length,
            height: written.down.length,
        };

        if topology.width == 0 && topology.height == 0 {
            return Ok(None);
        }
        Ok(Some(topology))
    }
}

impl fmt::Display for Topology {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut across = GridSide::plain(self.width);
        let mut down = GridSide::plain(self.height);

        let letter = match self.surface {
            Surface::Plane => 'P',
            Surface::Torus { shift_x, shift_y } => {
                across.shift = shift_x;
                down.shift = shift_y;
                'T'
            }
            Surface::Klein { twist_x, shifted } => {
                let side = if twist_x { &mut across } else { &mut down };
                side.twisted = true;
                side.shift = shifted.into();
                'K'
            }
            Surface::Cross => 'C',
            Surface::Sphere => return write!(formatter, "S{across}"),
        };
        write!(formatter, "{letter}{across},{down}")
    }
}
