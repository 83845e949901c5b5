//! A plan with its open outputs, which have replaced nothing yet.

use std::sync::Arc;

use super::budget;
use super::job::Job;
use super::request::{self, Destination, Request};
use super::scenes::Scenes;
use crate::error::Result;
use crate::options::Options;
use crate::output::clashes::{self, Claim};
use crate::output::{Output, OutputStorage, Records, Target};
use crate::plan::{Plan, Purpose};

pub struct Draft {
    pub plan: Arc<Plan>,
    pub outputs: Vec<Output>,
    /// Whether the outputs have all their frames already.
    is_written: bool,
}

impl Draft {
    /// Plans, and opens those `destinations` of the request that need writing.
    pub fn open(
        job: &mut Job<'_>,
        options: &Options,
        request: &Request,
        destinations: &[Destination],
    ) -> Result<Self> {
        let mut draft = match options.max_bytes {
            Some(budget) if !destinations.is_empty() => {
                fit_to_budget(job, options, destinations, budget.0)?
            }
            _ => open_outputs(job, options, destinations)?,
        };

        check_no_frame_is_shared(request, &draft)?;
        check_replaceable(&mut draft.outputs, destinations)?;
        Ok(draft)
    }

    /// Gives every frame to the outputs and records that still need it.
    pub fn render(&mut self, job: &mut Job<'_>, records: &mut Records) -> Result<Scenes> {
        let plan = Arc::clone(&self.plan);
        let mut scenes = if records.needs_census() {
            Scenes::with_census(plan)
        } else {
            Scenes::new(plan)
        };

        // If the outputs are written already, only statistics may be left.
        let unwritten = if self.is_written {
            &mut []
        } else {
            &mut self.outputs[..]
        };
        if !unwritten.is_empty() || records.needs_census() {
            job.render(&mut scenes, unwritten, records)?;
        }
        Ok(scenes)
    }
}

/// Plans once for all outputs, and opens them.
fn open_outputs(
    job: &mut Job<'_>,
    options: &Options,
    destinations: &[Destination],
) -> Result<Draft> {
    let targets = request::targets_of(destinations);
    let plan = if destinations.is_empty() {
        job.plan(&options.without_picture(), Purpose::Pictures)?
    } else {
        job.plan(options, Purpose::Pictures)?
    };

    if plan.at_whole_scale().is_some() {
        return write_each(job, plan, &targets);
    }

    let outputs = job.open(&plan, &targets, None)?;
    Ok(Draft {
        plan,
        outputs,
        is_written: false,
    })
}

/// Writes each output with the plan that suits its format, so that none depends on the others.
fn write_each(job: &mut Job<'_>, plan: Arc<Plan>, targets: &[Target]) -> Result<Draft> {
    let mut outputs = Vec::new();
    for target in targets {
        let suited = job.suited_to(Arc::clone(&plan), target.format)?;
        let mut output = job.open(&suited, std::slice::from_ref(target), None)?;
        job.render(
            &mut Scenes::new(suited),
            &mut output,
            &mut Records::default(),
        )?;
        outputs.append(&mut output);
    }
    Ok(Draft {
        plan,
        outputs,
        is_written: true,
    })
}

/// Only encoding tells what fits, so this writes the outputs too, each with a plan of its own.
/// The records and the summary go by the first one's. There must be at least one destination.
fn fit_to_budget(
    job: &mut Job<'_>,
    options: &Options,
    destinations: &[Destination],
    budget: u64,
) -> Result<Draft> {
    let first = budget::fit(job, options, &destinations[0].target, budget)?;

    let mut outputs = vec![first.output];
    for destination in &destinations[1..] {
        outputs.push(budget::fit(job, options, &destination.target, budget)?.output);
    }
    Ok(Draft {
        plan: first.plan,
        outputs,
        is_written: true,
    })
}

/// Refuses a sequence that would write or remove another file of the job.
fn check_no_frame_is_shared(request: &Request, draft: &Draft) -> Result<()> {
    if request.storage == OutputStorage::Memory {
        return Ok(());
    }

    let mut claims = Vec::new();
    for destination in &request.destinations {
        claims.push(Claim::of_target(
            &destination.target,
            destination.is_golden(),
        ));
    }
    for record in request.records.all() {
        claims.push(Claim::of_file(record));
    }

    clashes::check_no_frame_is_shared(&claims, &mut |index| {
        // Under a byte budget each output has its own length. A golden that is right has no output.
        let path = request.destinations[index].target.path();
        let mut outputs = draft.outputs.iter();
        match outputs.find(|output| output.target().path() == path) {
            Some(output) => Ok(output.encoding().timing.frames()),
            None => Ok(draft.plan.picture_count()),
        }
    })
}

/// Refuses an output that would replace a read-only file.
fn check_replaceable(outputs: &mut [Output], destinations: &[Destination]) -> Result<()> {
    for (output, destination) in outputs.iter_mut().zip(destinations) {
        // A golden may turn out to need no change, and then it may well be read-only.
        if destination.is_golden() {
            output.mark_as_golden();
        } else {
            output.check_replaceable()?;
        }
    }
    Ok(())
}
