//! The user's choice of theme, colours and shape, and the colour that it gives each shade.

use super::changes::ChangeColors;
use super::color::{contrast, gradient, mix, spread};
use super::geometry::{self, Geometry};
use super::palette::ShadeColor;
use super::theme::Swatch;
use super::{Color, CountedCells, Grounds, Lattice, Shades, Shape, Theme};
use super::{recorded, states};
use crate::board::Meaning;
use crate::error::{Error, Result};
use crate::frame::Rgb;
use crate::life::LiveStates;
use crate::spelling::Opt;

/// A theme's own grid is left out below this scale, where it would drown the cells.
const LEAST_THEME_GRID_SCALE: usize = 4;

/// The least scale for counts, and the least side of a cell's shape once any gap is taken off.
const LEAST_COUNTS_SCALE: u64 = 12;
const LEAST_COUNTS_SIDE: u64 = 9;

/// The largest scale of plain squares.
const MAX_PLAIN_SCALE: usize = 1 << 14;

/// How far a live colour of the user's own goes towards the dead one, in tenths: in the oldest
/// cells, and at the start of a trail.
const AGED_TENTHS: usize = 4;
const FADING_TENTHS: usize = 5;

/// What the user chose.
#[derive(Clone, Default)]
pub struct LookOptions {
    pub theme: Theme,
    pub alive: Option<Color>,
    pub dead: Option<Color>,
    /// Of the page, if that is not the dead colour.
    pub background: Option<Color>,
    /// Of captions and labels.
    pub font_color: Option<Color>,
    /// `None` leaves the grid to the theme, and `Some(None)` turns it off.
    pub grid: Option<Option<Color>>,
    pub gap: u32,
    pub lattice: Lattice,
    pub shape: Shape,
    /// Colours in place of the theme's for states or ages. Empty to keep the theme's.
    pub ramp: Vec<Color>,
    pub counts: CountedCells,
    /// The colour of each state, from 0, if the rule's own take the place of the theme's.
    pub rule_colors: Vec<Rgb>,
    pub grounds: Grounds,
}

impl LookOptions {
    /// Whether live cells can hardly be told from dead ones. With a transparent colour that depends on the page.
    pub fn is_faint(&self) -> bool {
        /// In hundredths.
        const LEAST_CONTRAST: u32 = 130;

        let swatch = self.theme.swatch();
        let alive = self.alive().map_or(Some(swatch.alive), Color::to_rgb);
        let dead = self.dead().map_or(Some(swatch.dead), Color::to_rgb);

        match (alive, dead) {
            (Some(alive), Some(dead)) => contrast(alive, dead) < LEAST_CONTRAST,
            _ => false,
        }
    }

    /// The least scale at which these options can be drawn.
    pub fn least_scale(&self) -> u64 {
        let geometry = self.required_geometry();
        if !self.counts.are_drawn() {
            return geometry.least_scale();
        }

        let around_shape = u64::from(geometry.grid) + geometry.gap as u64;
        LEAST_COUNTS_SCALE.max(around_shape + LEAST_COUNTS_SIDE)
    }

    /// The largest scale at which they can be drawn.
    pub fn most_scale(&self) -> u64 {
        let is_plain = self.required_geometry().is_plain() && !self.has_grid(MAX_PLAIN_SCALE);
        if is_plain && !self.counts.are_drawn() && self.lattice == Lattice::Square {
            MAX_PLAIN_SCALE as u64
        } else {
            geometry::MAX_SCALE as u64
        }
    }

    /// Whether they can be drawn at scales that are not whole. A grid can, as [`Self::fading_grid`].
    pub fn suits_any_scale(&self) -> bool {
        let is_plain = self.gap == 0 && self.shape == Shape::Square;
        is_plain && self.lattice == Lattice::Square && !self.counts.are_drawn()
    }

    /// The colour of the grid where cells are large, if there is one.
    pub fn fading_grid(&self) -> Option<Color> {
        self.grid_color(geometry::MAX_SCALE)
    }

    pub fn has_grid(&self, scale: usize) -> bool {
        self.grid_color(scale).is_some()
    }

    /// The geometry that the user asked for. A theme's grid is no part of it, as it can be dropped.
    pub(super) fn required_geometry(&self) -> Geometry {
        Geometry {
            grid: self.grid.flatten().is_some(),
            gap: self.gap as usize,
            shape: self.shape,
        }
    }

    /// The colour of the grid, if one is drawn at this scale.
    pub(super) fn grid_color(&self, scale: usize) -> Option<Color> {
        if let Some(chosen) = self.grid {
            return self.in_theme(chosen);
        }

        let has_room_for_line = scale as u64 > self.required_geometry().least_scale();
        if scale < LEAST_THEME_GRID_SCALE || !has_room_for_line {
            return None;
        }
        self.theme.swatch().grid.map(Color::opaque)
    }

    /// Refuses transparency where it cannot be drawn.
    pub(super) fn check_colors(&self) -> Result<()> {
        if !self.ramp.iter().all(|stop| stop.is_opaque()) {
            return Err(Error::option(format!(
                "{} cannot blend transparent; give it the background's colour instead",
                Opt::Ramp
            )));
        }
        if self.font_color.is_some_and(|color| !color.is_opaque()) {
            let message = format!("{} needs a colour that shows", Opt::FontColor);
            return Err(Error::option(message));
        }

        // Transparent parts are left out of an SVG or cut out of it, whatever the page.
        let may_be_transparent = [
            (Opt::Alive, self.alive),
            (Opt::Dead, self.dead),
            (Opt::Background, self.background),
            (Opt::Grid, self.grid.flatten()),
        ];
        for (opt, color) in may_be_transparent {
            let is_half_transparent =
                color.is_some_and(|color| !color.is_opaque() && color != Color::TRANSPARENT);
            if self.theme == Theme::Auto && is_half_transparent {
                return Err(Error::option(format!(
                    "with {}, {opt} must be transparent on both light and dark pages, or on neither",
                    Opt::Theme.with("auto")
                )));
            }
        }
        Ok(())
    }

    /// One of the user's colours, as it is in the theme.
    fn in_theme(&self, color: Option<Color>) -> Option<Color> {
        Some(color?.in_theme(self.theme))
    }

    fn alive(&self) -> Option<Color> {
        self.in_theme(self.alive)
    }

    fn dead(&self) -> Option<Color> {
        self.in_theme(self.dead)
    }

    /// The colour of the page, if it has its own. A transparent one blends as the theme's would.
    pub(super) fn page_color(&self) -> Option<ShadeColor> {
        let shown = self.in_theme(self.background)?;
        let blended = shown.to_rgb().unwrap_or(self.theme.swatch().dead);
        Some(ShadeColor { shown, blended })
    }

    /// The theme's colours, with the user's in their place.
    fn swatch(&self) -> Swatch {
        let mut swatch = self.theme.swatch();
        if let Some(&background) = self.rule_colors.first() {
            swatch.dead = background;
        }

        // With a transparent background, edges and trails still fade to the theme's colour.
        if let Some(dead) = self.dead().and_then(Color::to_rgb) {
            swatch.dead = dead;
        }

        if let [_, states @ ..] = &self.rule_colors[..] {
            swatch.alive = states::ink(states, swatch.dead);
        }

        // The theme's ramps only suit its own live colour.
        if let Some(alive) = self.alive().and_then(Color::to_rgb)
            && alive != swatch.alive
        {
            swatch.alive = alive;
            swatch.aged = vec![mix(alive, swatch.dead, AGED_TENTHS, 10)];
            swatch.fading = vec![mix(alive, swatch.dead, FADING_TENTHS, 10)];
        }
        swatch
    }

    /// The colour of a live cell that no age, ramp or change has coloured.
    pub(super) fn plain_live_color(&self) -> ShadeColor {
        shade_color(self.swatch().alive, self.alive())
    }

    /// The colour of each shade, in order.
    pub(super) fn shade_colors(&self, shades: Shades) -> Vec<ShadeColor> {
        let swatch = self.swatch();
        let mut colors = vec![shade_color(swatch.dead, self.dead())];

        let stops = self.ramp.iter().map(|stop| stop.in_theme(self.theme));
        let ramp: Vec<Rgb> = stops.filter_map(Color::to_rgb).collect();
        let dying_states = shades.fading - shades.trail;
        let are_dying = shades.live_states == LiveStates::First;

        let states = if shades.meaning == Meaning::Levels {
            self.level_colors(&swatch, &ramp)
        } else if dying_states > 0 && !ramp.is_empty() {
            state_colors(&ramp, 1 + dying_states)
        } else if let Meaning::OtherStates(_) = shades.meaning {
            let alive = self.alive().and_then(Color::to_rgb);
            recorded::state_colors(&swatch, alive, 1 + dying_states)
        } else if !shades.zoomed_out && !self.rule_colors.is_empty() {
            self.rule_colors[1..].to_vec()
        } else if dying_states > 0 && !are_dying {
            states::in_theme(&swatch, shades.live_states, 1 + dying_states)
        } else {
            Vec::new()
        };

        if !states.is_empty() {
            let before_trail = if are_dying { dying_states } else { 0 };
            let aged = mix(states[0], swatch.dead, AGED_TENTHS, 10);
            let faded = mix(states[before_trail], swatch.dead, FADING_TENTHS, 10);

            colors.extend(self.live_colors(&[states[0], aged], shades.live));
            colors.extend(states[1..].iter().copied().map(ShadeColor::opaque));
            colors.extend(fading_colors(&[faded], swatch.dead, shades.trail));
        } else {
            let live_stops = if shades.zoomed_out {
                vec![mix(swatch.dead, swatch.alive, 1, 2), swatch.alive]
            } else if shades.live > 1 && !ramp.is_empty() {
                ramp
            } else {
                [vec![swatch.alive], swatch.aged].concat()
            };
            colors.extend(self.live_colors(&live_stops, shades.live));
            colors.extend(fading_colors(&swatch.fading, swatch.dead, shades.fading));
        }

        if shades.with_densities {
            colors.extend(&self.shade_colors(Shades::ZOOMED_OUT)[1..]);
        }
        if shades.changes {
            let changes = ChangeColors::new(swatch.dead, colors[1].blended);
            colors.push(ShadeColor::opaque(changes.born));
            colors.push(ShadeColor::opaque(changes.dying));
        }
        colors
    }

    fn level_colors(&self, swatch: &Swatch, ramp: &[Rgb]) -> Vec<Rgb> {
        let has_smooth_edges = self.shape != Shape::Square || self.lattice == Lattice::Hex;
        if ramp.is_empty() {
            let stops = recorded::level_stops(self.theme, swatch);
            return recorded::level_colors(&stops, has_smooth_edges);
        }
        recorded::level_colors(ramp, has_smooth_edges)
    }

    /// So many live shades, from the first stop to the last.
    fn live_colors(&self, stops: &[Rgb], count: usize) -> Vec<ShadeColor> {
        let colors = spread(stops, count).into_iter();
        colors.map(|rgb| shade_color(rgb, self.alive())).collect()
    }
}

/// So many fading shades. The last stops one step short of the dead colour.
fn fading_colors(stops: &[Rgb], dead: Rgb, count: usize) -> Vec<ShadeColor> {
    let stops = [stops, &[dead]].concat();

    let mut colors = Vec::new();
    for step in 0..count {
        colors.push(ShadeColor::opaque(gradient(&stops, step, count)));
    }
    colors
}

/// The colours of states 1, 2 and so on. Too few are spread out, with blends between them.
fn state_colors(ramp: &[Rgb], count: usize) -> Vec<Rgb> {
    match ramp.get(..count) {
        Some(colors) => colors.to_vec(),
        None => spread(ramp, count),
    }
}

/// A shade that is drawn as `rgb`, unless the user chose to have it transparent.
fn shade_color(rgb: Rgb, chosen: Option<Color>) -> ShadeColor {
    let shown = match chosen {
        Some(Color::TRANSPARENT) => Color::TRANSPARENT,
        _ => Color::opaque(rgb),
    };
    ShadeColor {
        shown,
        blended: rgb,
    }
}
