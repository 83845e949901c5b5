//! A manifest's plot, which like a golden is left alone while it still shows the right thing.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::advice::Advice;
use super::check::plan_within;
use super::job::Job;
use super::request::plot_for;
use super::scenes::Scenes;
use super::summary::Summary;
use crate::compare::{Comparison, Depth, compare};
use crate::decode::{MemoryCap, PictureFiles};
use crate::error::{Error, ErrorKind, Result};
use crate::input::Input;
use crate::options::Options;
use crate::output::{Target, write_whole_file};
use crate::plan::{Plan, Purpose};
use crate::plot::PlotFormat;

/// Far more than any plot takes.
const MOST_SVG_BYTES: u64 = 16 << 20;

/// A plot, and the run that it is of.
#[derive(Clone)]
pub struct KeptPlot {
    pub path: PathBuf,
    pub options: Options,
    /// The output whose frames it counts, with that one's seed, choices and byte budget.
    pub picture: Option<Target>,
}

impl KeptPlot {
    /// Draws it in memory, and compares that with its file.
    pub fn check(&self, job: &mut Job<'_>) -> Result<Comparison> {
        let plan = self.plan(job)?;
        let drawn = self.draw(job, &plan)?;
        self.compare_with_file(&drawn)
    }

    /// Writes it, unless its file shows the same already.
    pub fn update(&self, job: &mut Job<'_>) -> Result<Option<Summary>> {
        let plan = self.plan(job)?;
        let drawn = self.draw(job, &plan)?;

        match self.compare_with_file(&drawn) {
            Ok(comparison) if comparison.is_match() => return Ok(None),
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            // A broken file is replaced like any other.
            _ => {}
        }

        // The last chance to cancel.
        job.monitor.report()?;
        write_whole_file(&self.path, &drawn)?;

        let mut advice = Advice::default();
        if self.picture.is_none() {
            advice.chosen = plan.chosen_arguments();
        }
        let frames = plan.schedule.frames();
        let warnings = job.take_warnings();
        let summary = Summary::new(&plan, frames, Vec::new(), warnings, advice);
        Ok(Some(summary))
    }

    fn plan(&self, job: &mut Job<'_>) -> Result<Arc<Plan>> {
        let Some(picture) = &self.picture else {
            job.audience.reads_cells = true;
            return job.plan(&self.options.without_picture(), Purpose::Pictures);
        };

        job.audience.is_video = picture.format.is_video();
        let options = match picture.path() {
            Some(path) => job.options_for(&self.options, &path.into())?,
            None => self.options.clone(),
        };
        match options.max_bytes {
            Some(budget) => plan_within(job, &options, picture.format, budget.0),
            None => job.plan(&options, Purpose::Pictures),
        }
    }

    /// The bytes of the file.
    fn draw(&self, job: &mut Job<'_>, plan: &Arc<Plan>) -> Result<Vec<u8>> {
        let mut plot = plot_for(plan, &self.path).map_err(|error| error.at(self.path.display()))?;

        let mut scenes = Scenes::with_census(Arc::clone(plan));
        scenes.skip_to_start(&mut job.monitor)?;
        while let Some(scene) = scenes.next(&mut |work| job.monitor.poll(work))? {
            for panel in scene.panels() {
                plot.add(panel.generation, panel.census.population);
            }
        }
        plot.encode()
    }

    fn compare_with_file(&self, drawn: &[u8]) -> Result<Comparison> {
        let file = Input::from(&self.path);
        if file.is_missing() {
            return Ok(Comparison::missing());
        }
        // A FIFO or a device holds nothing to compare with, and reading it could block.
        if !self.path.is_file() {
            return Err(Error::input("it is not a file").at(&file));
        }

        match PlotFormat::of(&self.path)? {
            PlotFormat::Svg => Ok(Comparison::of_plot(has_same_lines(&file, drawn)?)),
            PlotFormat::Png => compare_pixels(file, &self.path, drawn),
        }
    }
}

/// Git may have changed the ends of the lines.
fn has_same_lines(file: &Input, drawn: &[u8]) -> Result<bool> {
    let Some(kept) = file.read_within(MOST_SVG_BYTES)? else {
        return Ok(false);
    };

    let kept = String::from_utf8_lossy(&kept);
    let drawn = String::from_utf8_lossy(drawn);
    Ok(kept.lines().eq(drawn.lines()))
}

/// An optimiser, or another release, may have compressed the same pixels in another way.
fn compare_pixels(file: Input, name: &Path, drawn: &[u8]) -> Result<Comparison> {
    let cap = MemoryCap::standard();
    let mut kept = PictureFiles::Single(file).open(&cap)?;
    let mut drawn = PictureFiles::Single(Input::from_bytes(name, drawn)).open(&cap)?;

    let outcome = compare(&mut *kept, &mut *drawn, Depth::Whole)?;
    Ok(Comparison::new(outcome, None, None))
}
