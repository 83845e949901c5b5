//! The built-in themes. Their colours are in users' golden files, so they never change.

use std::fmt;
use std::str::FromStr;

use super::color::{Color, Rgb};
use crate::error::{Error, Result};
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
}

/// A theme's colours.
pub struct Swatch {
    pub dead: Rgb,
    pub alive: Rgb,
    pub grid: Option<Rgb>,
    /// What a live cell turns to as it ages.
    pub aged: Vec<Rgb>,
    /// What a cell passes through between dying and the dead colour.
    pub fading: Vec<Rgb>,
}

impl Theme {
    /// Every theme.
    pub fn all() -> impl Iterator<Item = Self> {
        use Theme::*;
        [
            Dark, Light, Matplotlib, LifeWiki, Ember, Ocean, Phosphor, Neon, Paper,
        ]
        .into_iter()
    }

    /// The name that `--theme` takes.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// A few words on how it looks.
    pub fn description(self) -> &'static str {
        self.words().1
    }

    /// Its colours in order: old cells, newborn ones, the trail, and last the background.
    pub fn colors(self) -> Vec<Color> {
        let Swatch {
            dead,
            alive,
            aged,
            fading,
            ..
        } = self.swatch();
        aged.into_iter()
            .rev()
            .chain([alive])
            .chain(fading)
            .chain([dead])
            .map(Color::opaque)
            .collect()
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Dark => ("dark", "near white on near black"),
            Self::Light => ("light", "near black on white"),
            Self::Matplotlib => ("matplotlib", "yellow on purple, as imshow draws it"),
            Self::LifeWiki => ("lifewiki", "black on white, with a grey grid"),
            Self::Ember => ("ember", "sparks that cool through orange and red"),
            Self::Ocean => ("ocean", "foam over deep water"),
            Self::Phosphor => ("phosphor", "a green monitor's afterglow"),
            Self::Neon => ("neon", "cyan, with pink and violet trails"),
            Self::Paper => ("paper", "blue ink and a warm wash, on cream"),
        }
    }

    pub(super) fn swatch(self) -> Swatch {
        let (dead, alive, aged, fading): (u32, u32, &[u32], &[u32]) = match self {
            Self::Dark => (
                0x0d1117,
                0xe6edf3,
                &[0x9ecbff, 0x4d9bf5],
                &[0x3a6aa8, 0x1a3052],
            ),
            Self::Light => (
                0xffffff,
                0x1f2328,
                &[0x14458c, 0x0969da],
                &[0x8fbdf2, 0xd6e8fc],
            ),
            Self::Matplotlib => (
                0x440154,
                0xfde725,
                &[0xb5de2b, 0x5ec962],
                &[0x22a884, 0x2a788e, 0x414487],
            ),
            Self::LifeWiki => (
                0xffffff,
                0x000000,
                &[0x2a3f5f, 0x4a6fa5],
                &[0x9db8dc, 0xd9e4f3],
            ),
            Self::Ember => (
                0x120a0e,
                0xffeeb8,
                &[0xffc857, 0xff9d3c],
                &[0xd9482a, 0x8c1e38, 0x451433],
            ),
            Self::Ocean => (
                0x06131f,
                0xe0fcf6,
                &[0x8ff0dd, 0x3fd2c7],
                &[0x178aab, 0x115282, 0x0c2d52],
            ),
            Self::Phosphor => (
                0x050d08,
                0xc8ffcf,
                &[0x7df592, 0x35d962],
                &[0x1c8f45, 0x10542c, 0x0a2e1a],
            ),
            Self::Neon => (
                0x0f0a1f,
                0x7df9ff,
                &[0x7fbcff, 0xb79bff],
                &[0xd9338f, 0x7a24ab, 0x34196b],
            ),
            Self::Paper => (
                0xfaf4e6,
                0x1d2b53,
                &[0x24507a, 0x2a7f8a],
                &[0xe9a17f, 0xf3d0ab],
            ),
        };
        let rgb = |hex: u32| [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8];
        let ramp = |stops: &[u32]| stops.iter().copied().map(rgb).collect();
        let grid = (self == Self::LifeWiki).then(|| rgb(0xc6c6c6));
        Swatch {
            dead: rgb(dead),
            alive: rgb(alive),
            grid,
            aged: ramp(aged),
            fading: ramp(fading),
        }
    }
}

impl FromStr for Theme {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::all()
            .find(|theme| theme.name() == name_key(text))
            .ok_or_else(|| {
                let hint = suggestion(
                    text,
                    Self::all().map(Self::name),
                    "see `lifegif list themes`",
                );
                Error::option(format!("unknown theme {}{hint}", quoted(text)))
            })
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
