//! A chart of the population over the generations, as SVG or PNG.
//!
//! The whole chart is one ink at several opacities, so any theme suits it.

mod axes;
mod chart;
mod png;
mod series;
mod svg;

use std::path::Path;

use self::chart::Chart;
use self::series::{Series, SeriesSample};
use crate::error::{Error, Result};
use crate::font::Typeface;
use crate::render::{Color, Theme, legible_on};
use crate::spelling::{Argument, Opt};

/// Near the start of every plot's file. It tells an earlier plot from a picture worth keeping.
pub const PLOT_SIGNATURE: &str = "lifegif population plot";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PlotFormat {
    Svg,
    Png,
}

impl PlotFormat {
    /// The format that a file's extension names.
    pub fn of(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("svg") => Ok(Self::Svg),
            Some("png") => Ok(Self::Png),
            _ => Err(Error::option(format!(
                "{} writes .svg or .png, and {} is neither",
                Argument::Plot,
                path.display()
            ))),
        }
    }
}

/// What the user chose.
pub struct PlotStyle {
    pub typeface: Typeface,
    pub theme: Theme,
    pub alive: Option<Color>,
    pub dead: Option<Color>,
    pub background: Option<Color>,
}

/// The colours of a chart.
#[derive(Clone, Copy)]
struct Colors {
    /// It is opaque.
    ink: Color,
    page: Color,
}

impl PlotStyle {
    fn colors(&self, theme: Theme) -> Colors {
        let swatch = theme.swatch();
        let rgb_of = |color: Option<Color>| color?.in_theme(theme).to_rgb();
        let mut ink = rgb_of(self.alive).unwrap_or(swatch.alive);

        // The live colour was chosen to show among dead cells, and may not on another page.
        if let Some(page) = rgb_of(self.background) {
            ink = legible_on(page, &[ink, rgb_of(self.dead).unwrap_or(swatch.dead)]);
        }

        let page = self.background.or(self.dead);
        Colors {
            ink: Color::opaque(ink),
            page: page.unwrap_or(Color::opaque(swatch.dead)).in_theme(theme),
        }
    }
}

/// Gathers the populations of a run, in memory that does not grow with its length.
pub struct Plot {
    format: PlotFormat,
    style: PlotStyle,
    series: Series,
}

impl Plot {
    /// Fails if the format cannot take the theme, or the font lacks a character that a chart may need.
    pub fn new(format: PlotFormat, style: PlotStyle) -> Result<Self> {
        if style.theme == Theme::Auto && format != PlotFormat::Svg {
            return Err(Error::option(format!(
                "{}: {} is for SVG only; give {} or {}, \
                 or write .svg",
                Argument::Plot,
                Opt::Theme.with("auto"),
                Opt::Theme.with("light"),
                Opt::Theme.with("dark")
            )));
        }
        chart::check_font(&style.typeface).map_err(|error| error.at(Argument::Plot))?;
        Ok(Self {
            format,
            style,
            series: Series::default(),
        })
    }

    /// Generations may come in any order, and more than once.
    pub fn add(&mut self, generation: u64, population: u64) {
        self.series.add(SeriesSample {
            generation,
            population,
        });
    }

    /// The bytes of the file.
    pub fn encode(&self) -> Result<Vec<u8>> {
        let chart = Chart::new(&self.series, &self.style.typeface)
            .map_err(|error| error.at(Argument::Plot))?;
        let colors = self.style.colors(self.style.theme);

        let mut dark_colors = None;
        if self.style.theme == Theme::Auto {
            dark_colors = Some(self.style.colors(Theme::Dark));
        }

        match self.format {
            PlotFormat::Svg => Ok(svg::write(&chart, colors, dark_colors).into_bytes()),
            PlotFormat::Png => png::write(&chart, colors)
                .map_err(|cause| Error::io("write", "the plot", &cause.into())),
        }
    }
}
