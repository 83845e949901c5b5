//! One pass over a plan, into any number of outputs.

use std::sync::Arc;

use super::output::{NewFolders, Output, Target};
use super::pipeline::Pipeline;
use super::plan::{Plan, Screen};
use super::progress::Monitor;
use super::recipe::Recipe;
use super::reel::Reel;
use crate::error::Result;
use crate::render::Scene;

/// What all the passes of one job share.
#[derive(Default)]
pub struct Job<'a> {
    pub monitor: Monitor<'a>,
    pub folders: NewFolders,
    pub warnings: Vec<String>,
}

impl Job<'_> {
    pub fn plan(&mut self, recipe: &Recipe, screen: Option<Screen>) -> Result<Arc<Plan>> {
        self.monitor.begin_search();
        let plan = Plan::new(recipe, screen, &mut |work| self.monitor.poll(work))?;
        plan.start.warnings.iter().for_each(|warning| self.warn(warning));
        Ok(Arc::new(plan))
    }

    pub fn warn(&mut self, warning: &str) {
        let warning = crate::words::printable(warning);
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Opens the outputs, once it is clear that every one of them can hold the animation.
    pub fn open(&mut self, plan: &Plan, targets: &[Target], budget: Option<u64>) -> Result<Vec<Output>> {
        let mut specs: Vec<_> = targets.iter().map(|target| plan.spec(target.format)).collect();
        specs
            .iter()
            .zip(targets)
            .try_for_each(|(spec, target)| spec.check().map_err(|error| error.at(target)))?;
        if plan.recipe.no_recipe != Some(true) && specs.iter().any(|spec| !spec.format.is_video()) {
            let (note, lacks_cells) = plan.note();
            if lacks_cells {
                self.warn("the starting cells are over 256 KiB as RLE, so the recipe leaves them out");
            }
            specs.iter_mut().for_each(|spec| spec.note = Some(note.clone()));
        }
        specs
            .into_iter()
            .zip(targets)
            .map(|(spec, target)| Output::open(target, spec, budget, &mut self.folders))
            .collect()
    }

    /// Steps to the first frame, which with a long `--skip` is a stage of its own.
    pub fn wind(&mut self, reel: &mut Reel) -> Result<()> {
        reel.wind(&mut self.monitor)?;
        let schedule = reel.plan().schedule;
        self.monitor.begin_frames(Some(schedule.frames()).filter(|_| !schedule.is_endless));
        Ok(())
    }

    /// Writes every frame. The outputs then only need committing.
    pub fn render(
        &mut self,
        reel: &mut Reel,
        outputs: &mut [Output],
        watch: &mut dyn FnMut(&Scene) -> Result<()>,
    ) -> Result<()> {
        self.wind(reel)?;
        Pipeline { reel, outputs, monitor: &mut self.monitor, watch }.run()?;
        outputs.iter_mut().try_for_each(Output::finish)
    }
}
