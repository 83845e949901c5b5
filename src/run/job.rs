//! The steps that every kind of job is made of, and what they share.
//!
//! An *output* is a picture or a video. The *records* are the other files of a job: `--stats`,
//! `--plot` and `--save-state`.

use std::io;
use std::sync::Arc;

use super::pipeline::Pipeline;
use super::scenes::Scenes;
use super::summary::Written;
use super::{auto, replay};
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::input::Input;
use crate::limits::MAX_RECIPE_BYTES;
use crate::messages::printable;
use crate::options::Options;
use crate::output::{MemoryFiles, NewFolders, Output, Records, Target, Transaction, lock_folders};
use crate::plan::auto::{Audience, choose_seed};
use crate::plan::{Plan, Purpose};
use crate::progress::Monitor;

/// One call of the library, which may plan and render several times.
#[derive(Default)]
pub struct Job<'a> {
    pub monitor: Monitor<'a>,
    /// The folders that were made for its files.
    pub(super) folders: NewFolders,
    /// The files that it has made in memory.
    pub in_memory: MemoryFiles,
    /// What its outputs ask of `--auto`.
    pub(super) audience: Audience,
    warnings: Vec<String>,
}

impl Job<'_> {
    /// Makes a plan, and keeps its warnings for the summary.
    pub fn plan(&mut self, options: &Options, purpose: Purpose) -> Result<Arc<Plan>> {
        self.monitor.begin_search();
        let poll = &mut |work| self.monitor.poll(work);
        let mut options = replay::with_boards(options)?;
        if options.seeks_seed() {
            options = choose_seed(&options, purpose, poll)?;
        }

        let plan = if options.is_auto() {
            auto::plan(&options, purpose, self.audience, poll)?
        } else {
            Plan::new(&options, purpose, poll)?
        };

        self.warn_all(plan.warnings.clone());
        Ok(Arc::new(plan))
    }

    /// The plan for a picture in this format.
    pub fn plan_for(&mut self, options: &Options, format: Format) -> Result<Arc<Plan>> {
        self.audience.reads_cells |= format.holds_states();
        let plan = self.plan(options, Purpose::Pictures)?;
        self.suited_to(plan, format)
    }

    /// The plan itself or, since shapes and states need a whole scale, the same at one if that will do.
    pub(super) fn suited_to(&mut self, plan: Arc<Plan>, format: Format) -> Result<Arc<Plan>> {
        match plan.at_whole_scale() {
            Some(options) if format.is_vector() || format.holds_states() => {
                self.plan(&options, Purpose::Pictures)
            }
            _ => Ok(plan),
        }
    }

    /// The options for a golden: with the choices that were once made for it, if they still hold.
    pub(super) fn options_for(&mut self, options: &Options, golden: &Input) -> Result<Options> {
        auto::with_earlier_choices(options, golden, &mut |work| self.monitor.poll(work))
    }

    /// Notes a warning for the summary, unless it is there already.
    pub(super) fn warn(&mut self, warning: &str) {
        let warning = printable(warning);
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub(super) fn warn_all(&mut self, warnings: Vec<String>) {
        for warning in warnings {
            self.warn(&warning);
        }
    }

    pub(super) fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    /// Opens the outputs, once it is clear that every one of them can hold the animation.
    pub(super) fn open(
        &mut self,
        plan: &Plan,
        targets: &[Target],
        budget: Option<u64>,
    ) -> Result<Vec<Output>> {
        for target in targets {
            plan.check_format(target.format)
                .map_err(|error| error.at(target))?;
        }

        let mut outputs = Vec::new();
        for target in targets {
            let mut encoding = plan.encode_settings(target.format);
            if !plan.settings.no_recipe && target.format.carries_recipe() {
                encoding.recipe = self.recipe_of(plan, target.format);
            }
            outputs.push(Output::open(target, encoding, budget, &mut self.folders)?);
        }
        Ok(outputs)
    }

    pub(super) fn recipe_of(&mut self, plan: &Plan, format: Format) -> Option<String> {
        let cells = plan.stored_cells();
        if cells.as_ref().is_some_and(|cells| cells.rle.is_none()) {
            self.warn("the starting cells are over 256 KiB as RLE, so the recipe leaves them out");
        }

        let options = plan.recipe_options(format);
        let glyphs = options.as_ref().and_then(Options::stored_glyphs);
        if glyphs.is_some_and(|glyphs| glyphs.is_null()) {
            self.warn("the font's glyphs are over 384 KiB, so the recipe leaves them out");
        }

        let recipe = options.map(|options| options.to_recipe(cells.as_ref()));
        match recipe {
            Some(recipe) if recipe.len() <= MAX_RECIPE_BYTES => Some(recipe),
            _ => {
                self.warn("the placed patterns, marks, labels, glyphs and rule table are too large for a recipe, so the picture has none");
                None
            }
        }
    }

    /// Writes every frame, or stops early if every reader has gone. No file is replaced yet.
    pub(super) fn render(
        &mut self,
        scenes: &mut Scenes,
        outputs: &mut [Output],
        records: &mut Records,
    ) -> Result<()> {
        scenes.skip_to_start(&mut self.monitor)?;

        let pipeline = Pipeline {
            scenes,
            outputs,
            monitor: &mut self.monitor,
            records,
        };
        pipeline.run()?;

        let has_picture = outputs
            .iter()
            .any(|output| !output.target().format.holds_states());
        if has_picture && let Some(warning) = &scenes.observations.hidden_life {
            self.warn(warning);
        }

        for output in outputs {
            output.finish()?;
        }
        Ok(())
    }

    /// Waits until pipes and devices have taken everything. A pipe that was closed early is an
    /// error only if there is nothing else to write.
    pub(super) fn deliver(&mut self, outputs: &mut [Output], records: &mut Records) -> Result<()> {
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

    /// Puts every file in place, or none. Describes the outputs that were written.
    pub(super) fn commit(
        &mut self,
        mut outputs: Vec<Output>,
        records: Records,
    ) -> Result<Vec<Written>> {
        self.warn_all(self.folders.warnings());

        // A new folder appears in one step. If that is all there is to do, it needs no lock or undoing.
        if let [output] = &mut outputs[..]
            && output.sequence_folder().is_some()
            && records.file_count() == 0
        {
            self.monitor.report()?;
            if output.put_in_place_at_once() {
                return Ok(vec![Written::new(output)]);
            }
        }

        let mut folders = Vec::new();
        for output in &outputs {
            if let Some(folder) = output.sequence_folder() {
                self.folders
                    .prepare(folder)
                    .map_err(|cause| Error::io("write", output.target(), &cause))?;
                folders.push(folder);
            }
        }
        let _locks = lock_folders(&folders, &mut self.monitor)?;
        let is_one_file = folders.is_empty() && outputs.len() + records.file_count() == 1;

        for output in &outputs {
            self.warn_all(output.surplus_warnings());
        }

        // The last chance to cancel.
        self.monitor.report()?;
        Transaction::run(is_one_file, |transaction| {
            let mut written = Vec::new();
            for output in outputs {
                let description = Written::new(&output);
                if output.put_in_place(transaction)? {
                    written.push(description);
                }
            }
            records.put_in_place(transaction)?;
            self.in_memory.append(&mut transaction.in_memory);
            Ok(written)
        })
    }
}
