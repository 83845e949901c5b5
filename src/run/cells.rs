//! The cells that an animation shows, without its pixels.

use std::time::Duration;

use super::job::Job;
use super::scenes::Scenes;
use crate::board::{Board, Recording};
use crate::error::{Error, Result};
use crate::options::{Options, Scale};
use crate::plan::Purpose;

/// The live cells in view in each frame.
pub fn record_cells(job: &mut Job<'_>, options: &Options) -> Result<Recording> {
    let mut options = options.without_decoration();
    if options.scale.is_some_and(Scale::is_zoomed_out) {
        return Err(Error::option(
            "--cells cannot compare a picture that is zoomed out; drop --scale",
        ));
    }
    // At this scale a view holds whole cells only, however the camera moves.
    options.scale = Some(Scale::enlarged(1));

    let plan = job.plan(&options, Purpose::Pictures)?;
    if plan.zooms() {
        return Err(Error::option(
            "--cells cannot compare a picture that zooms; drop --camera zoom",
        ));
    }
    let shades = plan.painter.shades();
    let mut scenes = Scenes::new(plan.clone());
    let mut recording = Recording::new();

    while let Some(scene) = scenes.next(&mut |work| job.monitor.poll(work))? {
        let cells = scene
            .shaded
            .bytes()
            .iter()
            .map(|&shade| u8::from(shades.is_alive(shade)))
            .collect();
        recording.push(
            Board::from_cells(plan.painter.columns(), cells),
            Duration::ZERO,
        )?;
    }
    Ok(recording)
}
