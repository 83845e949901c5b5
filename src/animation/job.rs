//! One pass over a plan, into any number of outputs.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::output::{NewFolders, Output, Target, Transaction, lock_folders};
use super::pipeline::Pipeline;
use super::plan::{Plan, Screen};
use super::progress::Monitor;
use super::recipe::Recipe;
use super::records::Records;
use super::reel::Reel;
use crate::error::{Error, Result};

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
        plan.start
            .warnings
            .iter()
            .for_each(|warning| self.warn(warning));
        Ok(Arc::new(plan))
    }

    pub fn warn(&mut self, warning: &str) {
        let warning = crate::words::printable(warning);
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Opens the outputs, once it is clear that every one of them can hold the animation.
    pub fn open(
        &mut self,
        plan: &Plan,
        targets: &[Target],
        budget: Option<u64>,
    ) -> Result<Vec<Output>> {
        let mut specs: Vec<_> = targets
            .iter()
            .map(|target| plan.spec(target.format))
            .collect();
        specs
            .iter()
            .zip(targets)
            .try_for_each(|(spec, target)| spec.check().map_err(|error| error.at(target)))?;
        if plan.recipe.no_recipe != Some(true) && specs.iter().any(|spec| !spec.format.is_video()) {
            let (note, lacks_cells) = plan.note();
            if lacks_cells {
                self.warn(
                    "the starting cells are over 256 KiB as RLE, so the recipe leaves them out",
                );
            }
            specs
                .iter_mut()
                .for_each(|spec| spec.note = Some(note.clone()));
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
        self.monitor
            .begin_frames(Some(schedule.frames()).filter(|_| !schedule.is_endless));
        Ok(())
    }

    /// Writes every frame, or stops early if every reader has gone. No file is replaced yet.
    pub fn render(
        &mut self,
        reel: &mut Reel,
        outputs: &mut [Output],
        records: &mut Records,
    ) -> Result<()> {
        self.wind(reel)?;
        Pipeline {
            reel,
            outputs,
            monitor: &mut self.monitor,
            records,
        }
        .run()?;

        for output in outputs {
            output.finish()?;
        }
        Ok(())
    }

    /// Waits until pipes and devices have taken everything. A pipe that was closed early is an
    /// error only if there is nothing else to write.
    pub fn deliver(&mut self, outputs: &mut [Output], records: &mut Records) -> Result<()> {
        for output in outputs.iter_mut() {
            output.deliver(&mut self.monitor)?;
        }
        records.deliver(&mut self.monitor)?;

        let has_any = !outputs.is_empty() || records.file_count() > 0;
        if has_any && outputs.iter().all(Output::is_closed) && records.are_all_closed() {
            return Err(Error::io(
                "write",
                "the output",
                &io::ErrorKind::BrokenPipe.into(),
            ));
        }
        for output in outputs {
            if output.is_closed() {
                self.warn(&format!("{} was closed before the end", output.target()));
            }
        }
        Ok(())
    }

    /// Puts every file in place, or none. Tells for each output whether it was written.
    pub fn commit(&mut self, outputs: Vec<Output>, records: Records) -> Result<Vec<bool>> {
        let folders: Vec<&Path> = outputs.iter().filter_map(Output::sequence_folder).collect();
        let _locks = lock_folders(&folders, &mut self.monitor)?;
        let is_one_file = folders.is_empty() && outputs.len() + records.file_count() == 1;

        for output in &outputs {
            if let Some(warning) = output.surplus_warning() {
                self.warn(&warning);
            }
        }

        // The last chance to cancel.
        self.monitor.report()?;
        Transaction::run(is_one_file, |transaction| {
            let mut were_written = Vec::new();
            for output in outputs {
                were_written.push(output.put_in_place(transaction)?);
            }
            records.put_in_place(transaction)?;
            Ok(were_written)
        })
    }
}
