//! `--stop`: from a tour's stops to the generation, the view and the caption of each frame.
//!
//! A tour is drawn at any scale. One that never zooms can also be drawn as other pictures are, at a
//! whole scale and with a camera, and then every look and every format works.

mod moves;
mod sizes;
mod views;

use self::sizes::Sizes;
use self::views::StopViews;
use super::camera_path::CameraPath;
use super::framing::{Framing, ViewFinder};
use super::schedule::{ListedFrame, Schedule};
use super::zooming_view::check_reach;
use crate::error::Result;
use crate::life::Rect;
use crate::options::{Opt, Settings, Size, StopFrames};
use crate::render::{FineRect, Viewport};

pub struct Tour {
    pub schedule: Schedule,
    pub framing: Framing,
    /// The size of a picture that the view is widened to fill.
    pub pixels: Option<Size>,
}

pub fn plan(finder: &mut ViewFinder<'_, '_>, warnings: &mut Vec<String>) -> Result<Tour> {
    let settings = finder.settings;
    let times = settings.stop_times()?;
    let stop_frames = settings.stop_frames()?;
    warnings.extend(keys_in_captions(settings));

    // Until the views are known, generations are taken to pass as they would in one that keeps still.
    let even_pace = Schedule::listed(settings, even_frames(&times, &stop_frames));
    let mut views = StopViews::find(finder, &even_pace, &times, warnings)?;
    if finder.purpose.is_live() && views.merge() {
        warnings.push("the terminal shows one view that holds every stop".into());
    }

    let sizes = Sizes::choose(finder, &even_pace, views.cells[0])?;
    let at_stops = viewports_at_stops(&views.cells, sizes.window)?;
    let (frames, viewports) = all_frames(&times, &at_stops, &stop_frames);

    let wants_whole_scale = finder.purpose.is_live()
        || settings.sheet.is_some()
        || settings.scale.is_some()
        || !settings.look().suits_any_scale()
        || (views.is_fitted && !at_stops[0].is_zoomed_out());

    let framing = if wants_whole_scale && have_one_scale(&at_stops) {
        let mut framing = Framing::still(views.first_at_largest_size(), views.is_fitted);
        framing.camera = CameraPath::through(&viewports, framing.area);
        framing
    } else {
        let mut framing = Framing::still(all_in_view(&at_stops), false);
        framing.viewports = Some(viewports);
        framing
    };
    Ok(Tour {
        schedule: Schedule::listed(settings, frames),
        framing,
        pixels: sizes.filled_picture,
    })
}

pub fn have_one_scale(viewports: &[Viewport]) -> bool {
    viewports
        .iter()
        .all(|other| other.pixel == viewports[0].pixel)
}

/// The generation and the view of every frame.
fn all_frames(
    times: &[u64],
    at_stops: &[Viewport],
    stop_frames: &[StopFrames],
) -> (Vec<ListedFrame>, Vec<Viewport>) {
    let mut frames = Vec::new();
    let mut viewports = Vec::new();
    for (stop, lengths) in stop_frames.iter().enumerate() {
        let before = stop.saturating_sub(1);
        let moved = moves::viewports(at_stops[before], at_stops[stop], lengths.moving);
        let generations = times[stop] - times[before];

        for passed in moves::generations_passed(at_stops[before], &moved, generations) {
            let time = times[before] + passed;
            frames.push(ListedFrame { time, stop });
        }
        viewports.extend(moved);

        for _ in 0..lengths.holding {
            let time = times[stop];
            frames.push(ListedFrame { time, stop });
            viewports.push(at_stops[stop]);
        }
    }
    (frames, viewports)
}

/// The frames of the same tour with one view for all its stops.
fn even_frames(times: &[u64], stop_frames: &[StopFrames]) -> Vec<ListedFrame> {
    let any_view = Viewport::around(FineRect::of(Rect::new(0, 0, 1, 1)), 1, 1);
    let (frames, _) = all_frames(times, &vec![any_view; times.len()], stop_frames);
    frames
}

/// Each stop's cells, widened to the window's shape.
fn viewports_at_stops(views: &[Rect], window: Size) -> Result<Vec<Viewport>> {
    let mut viewports = Vec::new();
    for &cells in views {
        let viewport = Viewport::around(
            FineRect::of(cells),
            window.width as u32,
            window.height as u32,
        );
        check_reach(viewport)?;
        viewports.push(viewport);
    }
    Ok(viewports)
}

/// The rectangle around the cells that any stop shows.
fn all_in_view(at_stops: &[Viewport]) -> Rect {
    let areas = at_stops.iter().map(|viewport| viewport.cells());
    areas.fold(at_stops[0].cells(), Rect::union)
}

fn keys_in_captions(settings: &Settings) -> Vec<String> {
    let mut warnings = Vec::new();
    for (number, stop) in (1..).zip(settings.stops()) {
        if let Some(key) = stop.key_in_caption() {
            warnings.push(format!(
                "the caption of {} number {number} runs to the end, so {key}= is part of it; \
                 put the caption last",
                Opt::Stop
            ));
        }
    }
    warnings
}
