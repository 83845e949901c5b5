//! Turning one moment of the universe into a frame, or into a drawing of the same.

mod visibility;

use std::mem;

use super::canvas::Canvas;
use super::caption::CaptionPainter;
use super::counts::Digits;
use super::crossfade;
use super::figure::{Figure, edge_paint, used_paints};
use super::grid_lines;
use super::hex::HexPainter;
use super::inks::Inks;
use super::labels::PlacedLabel;
use super::marks::{self, Outline};
use super::page::{Edge, Page, PixelBox};
use super::paints::{PaintNumbers, paint_colors};
use super::panel::Panel;
use super::raster::RasterCanvas;
use super::smooth::SmoothPainter;
use super::vector::VectorCanvas;
use super::{Caption, Color, DEAD, Lattice, Look, LookOptions, Scene, Shades, Theme, Title};
use crate::error::Result;
use crate::frame::{BACKGROUND, Drawing, LayeredFrame, PixelOffset, Region, Rgba};

/// How the scenes cover the universe.
#[derive(Clone, Copy)]
pub struct Sampling {
    /// The size of the view. Zoomed out, each column and row is a square of cells wide.
    pub columns: usize,
    pub rows: usize,
    /// The cells of the universe along one side of a scene's cell.
    pub zoom_out: u64,
    /// Whether the view slides by parts of a cell. Scenes then have one more column and row.
    pub pans: bool,
    /// Whether the view is at any scale. Each column and row is then a pixel.
    pub is_smooth: bool,
}

/// Turns the scenes of one animation into frames.
pub struct Painter {
    pub look: Look,
    page: Page,
    sampling: Sampling,
    digits: Option<Digits>,
    /// Set if cells are hexagons. It then draws the marks too, and `outlines` is empty.
    hexagons: Option<HexPainter>,
    /// Set if cells are drawn at any scale.
    pub smooth: Option<SmoothPainter>,
    outlines: Vec<Outline>,
    /// The colours of the outlines, each once.
    mark_colors: Vec<Color>,
    labels: Vec<PlacedLabel>,
    title: Option<Title>,
    caption_painter: Option<CaptionPainter>,
    /// The column at which the first panel's caption starts.
    caption_left: usize,
    inks: Inks,
    /// Whether scenes may have a lead-in.
    fades: bool,
}

/// Making a painter.
impl Painter {
    /// Fails if the picture needs more colours than a palette has.
    pub fn new(look: Look, page: Page, sampling: Sampling, figure: Figure) -> Result<Self> {
        let numbers = PaintNumbers::new(look.shades);

        let mut mark_colors = Vec::new();
        let mut outlines = Vec::new();
        for &(cells, color) in &figure.marks {
            let known = mark_colors.iter().position(|&known| known == color);
            let place = known.unwrap_or(mark_colors.len());
            if known.is_none() {
                mark_colors.push(color);
            }
            outlines.push(Outline {
                cells,
                paint: numbers.mark(place),
            });
        }

        let mut digits = None;
        if look.options.counts.are_drawn() {
            digits = Some(Digits::new(&figure, &look)?);
        }

        let used = used_paints(&look, page.edge, &figure, mark_colors.len());
        let colors = paint_colors(&look.options, look.shades, look.scale, &mark_colors);

        let mut hexagons = None;
        let mut palette = &look.palette[..];
        if look.options.lattice == Lattice::Hex {
            let painter = HexPainter::new(&look, &colors, mem::take(&mut outlines));
            palette = hexagons.insert(painter).palette();
        }
        let mut inks = Inks::new(palette, &colors, &used)?;

        let mut smooth = None;
        if sampling.is_smooth {
            smooth = Some(SmoothPainter::new(
                &look,
                figure.fading_grid,
                &mut inks.palette,
            ));
        }

        let mut caption_painter = None;
        let mut caption_left = 0;
        if let Some(strip) = figure.caption {
            let ink = inks.text(numbers.caption()).pixel(u8::MAX);
            let painter = CaptionPainter::new(strip.caption, ink.unwrap_or(BACKGROUND));
            caption_painter = Some(painter);
            caption_left = strip.left;
        }

        Ok(Self {
            look,
            page,
            sampling,
            digits,
            hexagons,
            smooth,
            outlines,
            mark_colors,
            labels: figure.labels,
            title: figure.title,
            caption_painter,
            caption_left,
            inks,
            fades: false,
        })
    }

    /// Adds the colours for a crossfade of so many frames to the palette.
    pub fn prepare_to_fade(&mut self, frames: u64) {
        let shades = self.look.options.shade_colors(self.look.shades);
        crossfade::add_blends(&mut self.inks.palette, &shades, frames);
        self.fades = true;
    }
}

/// Questions about the frames.
impl Painter {
    /// Of a frame, in pixels.
    pub fn width(&self) -> usize {
        self.page.width
    }

    /// Of a frame, in pixels.
    pub fn height(&self) -> usize {
        self.page.height
    }

    /// The pixels that show cells. On a sheet, those of the first panel.
    pub fn window(&self) -> &Region {
        &self.page.first_window
    }

    /// The columns in view. Zoomed out, each is a square of cells wide.
    pub fn columns(&self) -> usize {
        self.sampling.columns
    }

    /// The rows in view, likewise.
    pub fn rows(&self) -> usize {
        self.sampling.rows
    }

    /// The state of each cell in view, row by row. The scene must not be zoomed out.
    pub fn states(&self, scene: &Scene) -> Vec<u8> {
        let states = match &scene.states {
            Some(bitmap) => bitmap.states(Vec::new()),
            None => scene.shaded.bytes().into_owned(),
        };
        if !self.sampling.pans {
            return states;
        }

        let columns = self.columns();
        let mut in_view = Vec::with_capacity(columns * self.rows());
        for row in states.chunks(columns + 1).take(self.rows()) {
            in_view.extend_from_slice(&row[..columns]);
        }
        in_view
    }

    /// No colour appears twice. The background comes first.
    pub fn palette(&self) -> &[Rgba] {
        &self.inks.palette
    }

    /// The colour of each [paint](crate::frame::Paint) of the drawings.
    pub fn paints(&self) -> Vec<Rgba> {
        self.paints_in(self.look.options.theme)
    }

    /// The same, had the theme been this one. The user's own colours stand.
    pub fn paints_in(&self, theme: Theme) -> Vec<Rgba> {
        let look = &self.look;
        let options = LookOptions {
            theme,
            ..look.options.clone()
        };
        let colors = paint_colors(&options, look.shades, look.scale, &self.mark_colors);
        colors.iter().map(|color| color.shown.rgba()).collect()
    }

    pub fn shades(&self) -> Shades {
        self.look.shades
    }

    /// Whether scenes need their census.
    pub fn shows_population(&self) -> bool {
        self.caption().is_some_and(Caption::shows_population)
    }

    /// Fails if the scene's numbers do not fit in the caption.
    pub fn check_fits(&self, scene: &Scene) -> Result<()> {
        match self.caption() {
            Some(caption) => caption.check_fits(scene.caption_values()),
            None => Ok(()),
        }
    }

    fn caption(&self) -> Option<&Caption> {
        let painter = self.caption_painter.as_ref()?;
        Some(&painter.caption)
    }

    /// Whether a pixel belongs to a live cell. The scene should be unpacked already.
    pub fn is_alive(&self, scene: &Scene, x: usize, y: usize) -> bool {
        let Some(number) = self.page.panel_at(x, y) else {
            return false;
        };
        let scene = scene.earlier_panels.get(number).unwrap_or(scene);

        match self.panel(number, scene).cell_at(x, y) {
            Some(cell) => self.shows_life(scene.shaded.bytes()[cell]),
            None => false,
        }
    }

    /// Whether a shade of a scene, or a level of one at any scale, stands for live cells.
    fn shows_life(&self, shade: u8) -> bool {
        match self.smooth {
            Some(_) => shade != DEAD,
            None => self.shades().is_alive(shade),
        }
    }

    /// Roughly the memory of one scene, which is packed into bits if cells are just dead or alive.
    pub fn scene_bytes(&self) -> usize {
        let cells = self.columns() * self.rows() * self.page.panels * (1 + usize::from(self.fades));
        match (&self.smooth, self.shades().count()) {
            (None, 2) => cells / 8,
            (None, _) | (Some(_), 2) => cells,
            // A pixel has a colour beside its level.
            (Some(_), _) => 4 * cells,
        }
    }

    /// Roughly the memory of one frame.
    pub fn frame_bytes(&self) -> usize {
        if self.has_only_cells_in_window() {
            self.scene_columns() * self.scene_rows()
        } else {
            self.width() * self.height()
        }
    }

    /// The most rows of pixels in a frame that can differ from the row above.
    pub fn distinct_rows(&self) -> usize {
        if !self.has_only_cells_in_window() {
            return self.height();
        }

        let window_height = self.window().rows.len();
        let bands = self.scene_rows() * self.look.tiles.band_count();
        bands.min(window_height) + self.height() - window_height
    }

    fn has_only_cells_in_window(&self) -> bool {
        self.page.panels == 1
            && !self.fades
            && self.hexagons.is_none()
            && self.digits.is_none()
            && self.outlines.is_empty()
            && self.labels.is_empty()
            && self.title.is_none()
    }

    fn scene_columns(&self) -> usize {
        self.columns() + usize::from(self.sampling.pans)
    }

    fn scene_rows(&self) -> usize {
        self.rows() + usize::from(self.sampling.pans)
    }
}

/// Painting.
impl Painter {
    pub fn paint(&self, scene: &Scene) -> LayeredFrame {
        self.paint_over(scene, None)
    }

    /// Paints in the memory of an old frame, which is much cheaper than fresh memory.
    pub fn paint_over(&self, scene: &Scene, old: Option<LayeredFrame>) -> LayeredFrame {
        let captioned = scene.stronger_of_fade();
        let frame = self.paint_alone(scene, captioned, old);

        let Some(lead_in) = &scene.lead_in else {
            return frame;
        };
        let frame_to_come = self.paint_alone(&lead_in.scene, captioned, None);
        crossfade::blend(frame, &frame_to_come, lead_in.weight, self.palette())
    }

    fn paint_alone(
        &self,
        scene: &Scene,
        captioned: Option<&Scene>,
        old: Option<LayeredFrame>,
    ) -> LayeredFrame {
        let mut canvas = RasterCanvas {
            look: &self.look,
            inks: &self.inks,
            buffer: old.map(LayeredFrame::into_buffer).unwrap_or_default(),
            layers: Vec::new(),
            tiling: None,
        };
        self.compose(scene, captioned, &mut canvas);

        let mut frame = LayeredFrame::new(self.width(), self.height(), canvas.layers);
        frame.tiling = canvas.tiling;
        frame
    }

    /// What a scene shows, as shapes.
    pub fn drawing(&self, scene: &Scene) -> Drawing {
        let captioned = scene.stronger_of_fade();
        let mut drawing = self.draw_alone(scene, captioned);

        if let Some(lead_in) = &scene.lead_in {
            let drawing_to_come = self.draw_alone(&lead_in.scene, captioned);
            drawing.lead_in = Some((Box::new(drawing_to_come), lead_in.weight));
        }
        drawing
    }

    fn draw_alone(&self, scene: &Scene, captioned: Option<&Scene>) -> Drawing {
        let mut canvas = VectorCanvas {
            look: &self.look,
            items: Vec::new(),
        };
        self.compose(scene, captioned, &mut canvas);

        Drawing {
            width: self.width(),
            height: self.height(),
            items: canvas.items,
            lead_in: None,
        }
    }

    /// A caption has the numbers of `captioned`, if that is given. Two that were blended could not be read.
    fn compose(&self, scene: &Scene, captioned: Option<&Scene>, canvas: &mut impl Canvas) {
        for (number, scene) in scene.panels().enumerate() {
            let panel = self.panel(number, scene);

            if let (Some(honeycomb), Some(painter)) = (&scene.honeycomb, &self.hexagons) {
                canvas.hexagons(&panel, honeycomb, painter);
            } else if let (Some(smooth), Some(painter)) = (&scene.smooth, &self.smooth) {
                canvas.smooth_cells(&panel, smooth, painter);
            } else {
                canvas.cells(&panel);
                grid_lines::draw(&panel, canvas);
            }
            if let Some(digits) = &self.digits {
                canvas.counts(&panel, digits);
            }
            for label in &self.labels {
                label.draw(&panel, canvas);
            }
            self.draw_edge(&panel, canvas);
            marks::draw(&self.outlines, &panel, self.look.style(), canvas);
            self.draw_caption(&panel, captioned.unwrap_or(scene), canvas);
        }

        if let Some(title) = &self.title {
            title.draw(canvas);
        }
    }

    fn panel<'a>(&'a self, number: usize, scene: &'a Scene) -> Panel<'a> {
        let columns = match &scene.honeycomb {
            Some(honeycomb) => honeycomb.columns() as usize,
            None => self.scene_columns(),
        };
        Panel {
            scene,
            window: self.page.window(number),
            with_edge: self.page.with_edge(number),
            columns,
            scale: self.look.scale,
            zoom_out: self.sampling.zoom_out,
            has_grid: self.look.options.has_grid(self.look.scale),
            look: &self.look,
        }
    }

    fn draw_edge(&self, panel: &Panel<'_>, canvas: &mut impl Canvas) {
        let edge = self.page.edge;
        let Some(paint) = edge_paint(edge, PaintNumbers::new(self.shades())) else {
            return;
        };

        // A grid of squares closes itself on the right and below, unless it slides.
        let closes_itself =
            edge == Edge::ClosedGrid && !self.sampling.pans && self.hexagons.is_none();
        let count = if closes_itself { 2 } else { 4 };

        // Beyond a board there is no grid to close.
        let mut clip = Some(panel.with_edge.clone());
        if closes_itself {
            let board = panel.board_pixels().with_lines_before();
            clip = board.within(&panel.with_edge);
        }

        for side in &PixelBox::of(&panel.with_edge).sides(1)[..count] {
            if let Some(region) = clip.as_ref().and_then(|clip| side.within(clip)) {
                canvas.fill(region, paint);
            }
        }
    }

    fn draw_caption(&self, panel: &Panel<'_>, scene: &Scene, canvas: &mut impl Canvas) {
        let Some(painter) = &self.caption_painter else {
            return;
        };
        let corner = PixelOffset {
            x: self.caption_left + (panel.window.columns.start - self.window().columns.start),
            y: panel.with_edge.rows.end,
        };
        canvas.caption(painter, scene, corner);
    }
}
