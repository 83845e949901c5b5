//! Stepping a universe forwards through a plan, and taking the scene at each position.

use crate::board::Meaning;
use crate::error::Result;
use crate::life::{Census, Poll, Rect, World};
use crate::plan::Plan;
use crate::render::{
    LeadIn, Scale, Scene, ShadeHistory, Shaded, SmoothPainter, SmoothScene, Viewport, mean_levels,
};

/// A universe, with as much of its past as trails and ages need. It only ever moves forwards.
#[derive(Clone)]
pub struct Cursor {
    world: World,
    /// The shades of the cells in view, while they depend on generations that have gone by.
    history: Option<ShadeHistory>,
    /// A second cursor, which goes through the lead-in while this one is at positions that fade.
    lead_in: Option<Box<Cursor>>,
}

impl Cursor {
    /// A cursor at or before the first position.
    pub fn new(plan: &Plan, poll: &mut Poll) -> Result<Self> {
        Ok(Self::from_world(plan.world(poll)?))
    }

    /// A cursor for the positions that depend on no generation before `world`.
    pub fn from_world(world: World) -> Self {
        Self {
            world,
            history: None,
            lead_in: None,
        }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn into_world(self) -> World {
        self.world
    }

    /// Steps towards a position, and stops where [`Self::scene`] can still show it.
    ///
    /// That is the position's own generation, unless a moving view has trails or ages. Then it is
    /// the earliest generation that those depend on.
    pub fn seek(&mut self, plan: &Plan, position: u64, poll: &mut Poll) -> Result<()> {
        let time = plan.schedule.time_at(position);
        let lookback = plan.painter.shades().lookback();

        // Generations further back leave no trace in the shades, so they need not be recorded.
        let record_from = time.saturating_sub(lookback);
        if self.world.elapsed() < record_from {
            self.history = None;
            self.world.advance_to(record_from, poll)?;
        }

        if lookback > 0 && plan.still_view().is_some() {
            let area = plan.viewpoint_at(position).drawn_area();
            self.record_until(time, plan, area, poll)?;
        }

        let Some((lead_in_position, _)) = plan.schedule.fade_at(position) else {
            self.lead_in = None;
            return Ok(());
        };
        let lead_in = match &mut self.lead_in {
            Some(cursor) => cursor,
            None => self.lead_in.insert(Box::new(Self::new(plan, poll)?)),
        };
        lead_in.seek(plan, lead_in_position, poll)
    }

    /// The scene at a position, which must not be before the last one asked for.
    pub fn scene(
        &mut self,
        plan: &Plan,
        position: u64,
        needs_census: bool,
        poll: &mut Poll,
    ) -> Result<Scene> {
        self.seek(plan, position, poll)?;
        let mut scene = self.own_scene(plan, position, needs_census, poll)?;

        if let Some(cursor) = &self.lead_in
            && let Some((lead_in_position, weight)) = plan.schedule.fade_at(position)
        {
            let scene_to_come = cursor.own_scene(plan, lead_in_position, needs_census, poll)?;
            scene.lead_in = Some(Box::new(LeadIn {
                scene: scene_to_come,
                weight,
            }));
        }
        Ok(scene)
    }

    /// The scene at the position that was last sought, without its lead-in.
    fn own_scene(
        &self,
        plan: &Plan,
        position: u64,
        needs_census: bool,
        poll: &mut Poll,
    ) -> Result<Scene> {
        let time = plan.schedule.time_at(position);
        let has_history = plan.painter.shades().lookback() > 0;
        if has_history && plan.still_view().is_none() {
            // A moving view holds other cells each time, so a copy goes through their past again.
            let mut copy = Self::from_world(self.world.clone());
            copy.record_until(time, plan, plan.viewpoint_at(position).drawn_area(), poll)?;
            return copy.current_scene(plan, position, needs_census, poll);
        }

        self.current_scene(plan, position, needs_census, poll)
    }

    /// Steps to `time`, taking each generation of `area` into the history.
    fn record_until(&mut self, time: u64, plan: &Plan, area: Rect, poll: &mut Poll) -> Result<()> {
        let shades = plan.painter.shades();
        let history = self
            .history
            .get_or_insert_with(|| ShadeHistory::new(shades, &self.world, area));

        while self.world.elapsed() < time {
            self.world.step(poll)?;
            history.record(&self.world);
        }
        Ok(())
    }

    /// The shades of the cells in `area`, or of its squares of `side` cells.
    fn shaded(&self, plan: &Plan, area: Rect, side: u64, poll: &mut Poll) -> Result<Shaded> {
        let shaded = if let Some(history) = &self.history {
            Shaded::Bytes(history.cells().to_vec())
        } else if side > 1 && plan.start.meaning() == Meaning::Levels {
            Shaded::Bytes(mean_levels(&self.world, area, side))
        } else if side > 1 {
            Shaded::Bytes(self.world.density_grades(area, side, poll)?)
        } else {
            Shaded::ByState(self.world.capture(area))
        };

        let shades = plan.painter.shades();
        if !shades.changes {
            return Ok(shaded);
        }

        let mut next = self.world.clone();
        next.step(poll)?;
        let next_states = next.capture(area).states(Vec::new());

        let mut cells = shaded.bytes().into_owned();
        shades.show_changes(&mut cells, &next_states);
        Ok(Shaded::Bytes(cells))
    }

    /// What a view at any scale shows, and the level of each of its pixels.
    fn smooth_scene(
        &self,
        plan: &Plan,
        viewport: Viewport,
        painter: &SmoothPainter,
        poll: &mut Poll,
    ) -> Result<(SmoothScene, Vec<u8>)> {
        if !painter.needs_shades(viewport) {
            return painter.sample(&self.world, None, viewport, poll);
        }

        let level = viewport.block_level();
        let shaded = self.shaded(plan, viewport.area(level), 1 << level, poll)?;
        painter.sample(&self.world, Some(&shaded.bytes()), viewport, poll)
    }

    fn current_scene(
        &self,
        plan: &Plan,
        position: u64,
        needs_census: bool,
        poll: &mut Poll,
    ) -> Result<Scene> {
        let viewpoint = plan.viewpoint_at(position);
        let scale = viewpoint.zoom.unwrap_or(plan.scale());
        let area = viewpoint.drawn_area();

        let mut smooth = None;
        let mut shaded = match (viewpoint.viewport, &plan.painter.smooth) {
            (Some(viewport), Some(painter)) => {
                let (scene, levels) = self.smooth_scene(plan, viewport, painter, poll)?;
                smooth = Some(scene);
                Shaded::Bytes(levels)
            }
            _ => self.shaded(plan, area, scale.cells, poll)?,
        };

        // Hexagons are drawn at each frame's own scale, so their shades are not spread over pixels.
        let is_hex = viewpoint.honeycomb.is_some();
        if let Some(zoom) = viewpoint.zoom
            && (zoom.is_zoomed_out() || !is_hex)
        {
            shaded = Shaded::Bytes(shade_pixels(&shaded.bytes(), zoom, plan));
        }

        let mut counts = Vec::new();
        if plan.settings.counts.are_drawn() {
            counts = self.world.live_neighbours(area);
        }

        let mut states = None;
        let shades_are_states = !is_hex && matches!(shaded, Shaded::ByState(_));
        if !shades_are_states && !scale.is_zoomed_out() && !plan.zooms() {
            states = Some(self.world.capture(viewpoint.area));
        }

        let census = if needs_census {
            self.world.census()
        } else {
            Census::default()
        };
        Ok(Scene {
            area,
            shaded,
            states,
            counts,
            pan: viewpoint.pan,
            zoom: viewpoint.zoom,
            honeycomb: viewpoint.honeycomb,
            smooth,
            stop: plan.schedule.stop_at(position),
            generation: self.world.generation(),
            census,
            earlier_panels: Vec::new(),
            lead_in: None,
        })
    }
}

/// The shade of each pixel of a zooming picture, from those of the cells or squares in view.
fn shade_pixels(in_view: &[u8], zoom: Scale, plan: &Plan) -> Vec<u8> {
    let shades = plan.painter.shades();
    if zoom.is_zoomed_out() {
        return in_view
            .iter()
            .map(|&shade| shades.of_density(shade))
            .collect();
    }

    let width = plan.painter.columns();
    let height = plan.painter.rows();
    let side = zoom.pixels as usize;

    let mut pixels = Vec::with_capacity(width * height);
    let mut row = vec![0; width];
    for cells in in_view.chunks(width.div_ceil(side)) {
        for (pixels, &shade) in row.chunks_mut(side).zip(cells) {
            pixels.fill(shade);
        }
        for _ in 0..side.min(height - pixels.len() / width) {
            pixels.extend_from_slice(&row);
        }
    }
    pixels
}
