//! The built-in themes. Their colours are in users' golden files, so they never change.

use std::fmt;
use std::str::FromStr;

use super::color::Color;
use crate::error::{Error, Result};
use crate::frame::Rgb;
use crate::messages::{name_key, quoted, suggestion};

/// A named set of colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Theme {
    /// Near white on near black.
    #[default]
    Dark,
    /// Near black on white.
    Light,
    /// Yellow on purple, as `imshow` draws it.
    Matplotlib,
    /// Black on white, with a grey grid from scale 4 up.
    LifeWiki,
    /// Sparks that cool through orange and red.
    Ember,
    /// Foam over deep water.
    Ocean,
    /// A green monitor's afterglow.
    Phosphor,
    /// Cyan, with pink and violet trails.
    Neon,
    /// Blue ink and a warm wash, on cream.
    Paper,
    /// [`Light`](Self::Light) or [`Dark`](Self::Dark), as the reader's page is. Only SVG can be
    /// written with it. Frames in memory, and its [colours](Self::colors), are light.
    Auto,
}

/// A theme's colours.
pub struct Swatch {
    pub dead: Rgb,
    pub alive: Rgb,
    /// The colour of the grid, if the theme has one unless told otherwise.
    pub grid: Option<Rgb>,
    /// What a live cell turns to as it ages.
    pub aged: Vec<Rgb>,
    /// What a cell passes through between dying and the dead colour.
    pub fading: Vec<Rgb>,
}

impl Theme {
    /// Every theme that works in every format, which is all but [`Auto`](Self::Auto).
    pub fn all() -> impl Iterator<Item = Self> {
        [
            Self::Dark,
            Self::Light,
            Self::Matplotlib,
            Self::LifeWiki,
            Self::Ember,
            Self::Ocean,
            Self::Phosphor,
            Self::Neon,
            Self::Paper,
        ]
        .into_iter()
    }

    /// The name that `--theme` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dark => "dark",
            Self::Light => "light",
            Self::Matplotlib => "matplotlib",
            Self::LifeWiki => "lifewiki",
            Self::Ember => "ember",
            Self::Ocean => "ocean",
            Self::Phosphor => "phosphor",
            Self::Neon => "neon",
            Self::Paper => "paper",
            Self::Auto => "auto",
        }
    }

    /// A few words on how it looks.
    pub fn description(self) -> &'static str {
        match self {
            Self::Dark => "near white on near black",
            Self::Light => "near black on white",
            Self::Matplotlib => "yellow on purple, as imshow draws it",
            Self::LifeWiki => "black on white, with a grey grid",
            Self::Ember => "sparks that cool through orange and red",
            Self::Ocean => "foam over deep water",
            Self::Phosphor => "a green monitor's afterglow",
            Self::Neon => "cyan, with pink and violet trails",
            Self::Paper => "blue ink and a warm wash, on cream",
            Self::Auto => "light or dark, as the reader's page is; SVG only",
        }
    }

    /// Its colours in order: old cells, newborn ones, the trail, and last the background.
    pub fn colors(self) -> Vec<Color> {
        let swatch = self.swatch();

        let mut colors = swatch.aged;
        colors.reverse();
        colors.push(swatch.alive);
        colors.extend(swatch.fading);
        colors.push(swatch.dead);

        colors.into_iter().map(Color::opaque).collect()
    }

    /// Whether it takes the first colour of a `light-dark`.
    pub(crate) fn is_light(self) -> bool {
        matches!(
            self,
            Self::Light | Self::LifeWiki | Self::Paper | Self::Auto
        )
    }

    pub(crate) fn swatch(self) -> Swatch {
        match self {
            Self::Dark => Swatch {
                dead: rgb(0x0d1117),
                alive: rgb(0xe6edf3),
                grid: None,
                aged: ramp(&[0x9ecbff, 0x4d9bf5]),
                fading: ramp(&[0x3a6aa8, 0x1a3052]),
            },
            Self::Light | Self::Auto => Swatch {
                dead: rgb(0xffffff),
                alive: rgb(0x1f2328),
                grid: None,
                aged: ramp(&[0x14458c, 0x0969da]),
                fading: ramp(&[0x8fbdf2, 0xd6e8fc]),
            },
            Self::Matplotlib => Swatch {
                dead: rgb(0x440154),
                alive: rgb(0xfde725),
                grid: None,
                aged: ramp(&[0xb5de2b, 0x5ec962]),
                fading: ramp(&[0x22a884, 0x2a788e, 0x414487]),
            },
            Self::LifeWiki => Swatch {
                dead: rgb(0xffffff),
                alive: rgb(0x000000),
                grid: Some(rgb(0xc6c6c6)),
                aged: ramp(&[0x2a3f5f, 0x4a6fa5]),
                fading: ramp(&[0x9db8dc, 0xd9e4f3]),
            },
            Self::Ember => Swatch {
                dead: rgb(0x120a0e),
                alive: rgb(0xffeeb8),
                grid: None,
                aged: ramp(&[0xffc857, 0xff9d3c]),
                fading: ramp(&[0xd9482a, 0x8c1e38, 0x451433]),
            },
            Self::Ocean => Swatch {
                dead: rgb(0x06131f),
                alive: rgb(0xe0fcf6),
                grid: None,
                aged: ramp(&[0x8ff0dd, 0x3fd2c7]),
                fading: ramp(&[0x178aab, 0x115282, 0x0c2d52]),
            },
            Self::Phosphor => Swatch {
                dead: rgb(0x050d08),
                alive: rgb(0xc8ffcf),
                grid: None,
                aged: ramp(&[0x7df592, 0x35d962]),
                fading: ramp(&[0x1c8f45, 0x10542c, 0x0a2e1a]),
            },
            Self::Neon => Swatch {
                dead: rgb(0x0f0a1f),
                alive: rgb(0x7df9ff),
                grid: None,
                aged: ramp(&[0x7fbcff, 0xb79bff]),
                fading: ramp(&[0xd9338f, 0x7a24ab, 0x34196b]),
            },
            Self::Paper => Swatch {
                dead: rgb(0xfaf4e6),
                alive: rgb(0x1d2b53),
                grid: None,
                aged: ramp(&[0x24507a, 0x2a7f8a]),
                fading: ramp(&[0xe9a17f, 0xf3d0ab]),
            },
        }
    }
}

/// A colour written as `0xRRGGBB`.
fn rgb(hex: u32) -> Rgb {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue]
}

pub(super) fn ramp(stops: &[u32]) -> Vec<Rgb> {
    stops.iter().copied().map(rgb).collect()
}

impl FromStr for Theme {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let key = name_key(text);
        let known = || Self::all().chain([Self::Auto]);
        if let Some(theme) = known().find(|theme| theme.name() == key) {
            return Ok(theme);
        }

        let names = known().map(Self::name);
        let hint = suggestion(text, names, "see `lifegif list themes`");
        Err(Error::option(format!(
            "unknown theme {}{hint}",
            quoted(text)
        )))
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
