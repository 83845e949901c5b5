//! What can be seen of the cells, for reading a picture back and for warning of what is hidden.

use super::Painter;
use crate::frame::{Region, Rgba};
use crate::life::{Census, Rect};
use crate::render::{Cover, DEAD, Scene, Shaded, Shape};

impl Painter {
    /// The pixels that show each panel's cells.
    pub fn windows(&self) -> impl Iterator<Item = Region> {
        (0..self.page.panels).map(|panel| self.page.window(panel))
    }

    /// The pixels of a square cell with this face: bare, and then with each count that it can have.
    pub fn cell_looks(&self, face: u8) -> Vec<Vec<Rgba>> {
        let bare = self.look.cell_pixels(face);
        let Some(digits) = &self.digits else {
            return vec![bare];
        };

        let mut looks = vec![bare.clone()];
        for digit in digits.tiles_on(face, &self.look, &self.inks) {
            let mut pixels = bare.clone();
            for (pixel, ink) in pixels.iter_mut().zip(digit) {
                if let Some(index) = ink {
                    *pixel = self.palette()[usize::from(index)];
                }
            }
            looks.push(pixels);
        }
        looks
    }

    /// What marks and labels take of a still view of squares, if all its cells have this shade.
    pub fn cover(&self, view: Rect, shade: u8) -> Cover {
        let mut cover = Cover::new(self.window().clone());
        self.compose(&self.uniform_scene(view, shade), None, &mut cover);
        cover
    }

    /// The face that each cell of such a view has while it is dead.
    pub fn floors(&self, view: Rect) -> Vec<u8> {
        self.panel(0, &self.uniform_scene(view, DEAD)).floors()
    }

    fn uniform_scene(&self, view: Rect, shade: u8) -> Scene {
        Scene {
            area: view,
            shaded: Shaded::Bytes(vec![shade; self.columns() * self.rows()]),
            states: None,
            counts: Vec::new(),
            pan: (0, 0),
            zoom: None,
            honeycomb: None,
            smooth: None,
            stop: 0,
            generation: 0,
            census: Census::default(),
            earlier_panels: Vec::new(),
            lead_in: None,
        }
    }

    /// Whether the page may show anywhere between or around the cells. A moving view has no `view`.
    pub fn shows_page(&self, view: Option<Rect>) -> bool {
        let leaves_board = match (self.look.options.grounds.board, view) {
            (Some(board), Some(view)) => !board.holds(view),
            _ => true,
        };
        let geometry = self.look.geometry();

        leaves_board
            || geometry.gap > 0
            || geometry.shape != Shape::Square
            || self.hexagons.is_some()
            || !self.labels.is_empty()
            || self.title.is_some()
            || self.page.with_edge(0) != Region::of_size(self.width(), self.height())
    }

    /// Whether a mark has a colour that cells have too.
    pub fn has_mark_like_a_cell(&self) -> bool {
        let mut colors = self.mark_colors.iter();
        let theme = self.look.options.theme;
        colors.any(|color| self.look.palette.contains(&color.in_theme(theme).rgba()))
    }

    /// Whether a title lies over a live cell of a scene.
    pub fn title_hides_life(&self, scene: &Scene) -> bool {
        let Some(title) = &self.title else {
            return false;
        };
        let mut scene = scene.clone();
        scene.unpack();

        let stride = (self.look.scale / 2).max(1);
        let Region { columns, rows } = title.plate.clone();
        let has_life = |y: usize| {
            columns
                .clone()
                .step_by(stride)
                .any(|x| self.is_alive(&scene, x, y))
        };
        rows.step_by(stride).any(has_life)
    }

    /// The corner of the first label that hides a live cell of a scene.
    pub fn label_over_life(&self, scene: &Scene) -> Option<Rect> {
        if self.labels.is_empty() {
            return None;
        }

        let panel = self.panel(0, scene);
        let shades = scene.shaded.bytes();
        for label in &self.labels {
            let mut hidden = label.hidden_cells(&panel).into_iter();
            if hidden.any(|cell| self.shows_life(shades[cell])) {
                return Some(label.corner);
            }
        }
        None
    }
}
