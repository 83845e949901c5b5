//! `--max-bytes`: optimise, then lower the scale, then cut frames.

use std::sync::Arc;

use super::job::Job;
use super::scenes::Scenes;
use crate::error::{Error, ErrorKind, Result};
use crate::messages::counted;
use crate::options::{Opt, Options, Scale, Size};
use crate::output::{Output, Records, Target};
use crate::plan::{Plan, Purpose, auto};
use crate::render::Lattice;

/// A large scale is lowered by this fraction of itself at a time, and a small one by 1.
const SCALE_STEP_DIVISOR: u64 = 16;

/// A tour's picture shrinks by this fraction at a time, until its longer side is down to so many pixels.
const TOUR_STEP_DIVISOR: u64 = 8;
const LEAST_TOUR_SIDE: u64 = 128;

/// An output within the budget, written but not yet in place.
pub struct Fit {
    pub plan: Arc<Plan>,
    pub output: Output,
}

/// The best animation that fits. Its output says what was given up.
pub fn fit(job: &mut Job<'_>, options: &Options, target: &Target, budget: u64) -> Result<Fit> {
    let optimized = Options {
        optimize: Some(true),
        ..options.clone()
    };
    let wanted = job.plan_for(&optimized, target.format)?;

    let mut search = BudgetSearch {
        job,
        target,
        budget,
        has_given_size: options.pixels.is_some(),
    };
    let mut fit = search.run(&wanted)?;

    let given_up = concession(&wanted, &fit.plan, budget);
    fit.output.set_concession(given_up);
    Ok(fit)
}

/// The options for a start of the animation that fits as it is, or else for its first frame.
/// None if no frame need go.
pub fn first_part(
    job: &mut Job<'_>,
    options: &Options,
    target: &Target,
    budget: u64,
) -> Result<Option<Options>> {
    let mut plan = job.plan_for(options, target.format)?;
    let mut shortened = None;
    let mut search = BudgetSearch {
        job,
        target,
        budget,
        has_given_size: options.pixels.is_some(),
    };

    while plan.picture_count() > 1
        && let Attempt::TooLarge { bytes_per_frame } = search.attempt(&plan, budget)?
    {
        // The last frames to be written may be dearer than the average, so aim a tenth lower.
        let frames_that_fit = budget / bytes_per_frame.max(1) * 9 / 10;
        let positions = plan.schedule.shown_positions();
        let kept = frames_that_fit.saturating_mul(positions) / plan.schedule.frames();

        let mut options = options_cut_to(&plan, kept.clamp(1, positions - 1));

        // The start of a run that fades is a plain run.
        options.crossfade = None;
        if plan.schedule.lead_in > 0 && !options.is_tour() {
            options.skip = Some(plan.settings.skip.max(plan.settings.lead_in_generations()?));
        }
        plan = search.job.plan(&options, Purpose::Pictures)?;
        shortened = Some(options);
    }
    Ok(shortened)
}

/// The options of the same plan with fewer frames.
fn options_cut_to(plan: &Plan, frames: u64) -> Options {
    let mut options = plan.options();
    if options.is_tour() {
        options.preview_frames = Some(frames);
        options.no_recipe = Some(true);
        return options;
    }
    options.frames = Some(frames);

    // Part of a loop is a plain run, from where the loop was found to start.
    if plan.settings.seamless {
        options.seamless = None;
        options.duration = None;
        options.skip = Some(plan.schedule.first);
    }

    // A fitted view stays as it was, so that the shorter animation is the start of the longer one.
    // No `--view` gives the rectangle that is fitted to hexagons.
    if !plan.start.space.is_framed
        && plan.settings.lattice == Lattice::Square
        && let Some(view) = plan.still_view()
    {
        options.view = Some(view);
    }
    options
}

fn must_stay_whole(plan: &Plan) -> bool {
    plan.settings.seamless || plan.schedule.is_tour()
}

/// The fewest frames that a plan can be cut to. A crossfade stays whole, so that it still loops.
fn least_frames(plan: &Plan) -> u64 {
    match plan.schedule.lead_in {
        0 => 1,
        fading => fading.max(2),
    }
}

/// What was given up, in words.
fn concession(wanted: &Plan, fitted: &Plan, budget: u64) -> String {
    let mut losses = Vec::new();
    if let Some(pixels) = fitted.settings.pixels
        && fitted.settings.pixels != wanted.settings.pixels
    {
        losses.push(format!(
            "made the picture {}x{}",
            pixels.width, pixels.height
        ));
    } else if fitted.scale() != wanted.scale() {
        losses.push(format!(
            "lowered the scale from {} to {}",
            wanted.scale(),
            fitted.scale()
        ));
    }
    if fitted.schedule.frames() != wanted.schedule.frames() {
        losses.push(format!(
            "kept {} of {} frames",
            fitted.schedule.frames(),
            wanted.schedule.frames()
        ));
    }
    if losses.is_empty() {
        losses.push("gave up nothing".into());
    }

    format!(
        "to fit {}, {}",
        counted(budget, "byte"),
        losses.join(" and ")
    )
}

/// What came of writing one plan.
enum Attempt {
    Fits(Box<Fit>),
    /// It was given up as soon as it passed the budget.
    TooLarge {
        bytes_per_frame: u64,
    },
}

/// Writes one output again and again, each time from a cheaper plan, until it fits.
struct BudgetSearch<'a, 'j> {
    job: &'a mut Job<'j>,
    target: &'a Target,
    budget: u64,
    /// Whether `--pixels` was given.
    has_given_size: bool,
}

impl BudgetSearch<'_, '_> {
    fn run(&mut self, wanted: &Arc<Plan>) -> Result<Fit> {
        // Size does not always fall with scale: 8 packs better than 7, and in video better than 1.
        // So go down a step at a time, and note where frames were cheapest.
        let mut smallest = wanted.clone();
        let mut cheapest = wanted.clone();
        let mut least_bytes_per_frame = u64::MAX;
        loop {
            let bytes_per_frame = match self.attempt(&smallest, self.budget)? {
                Attempt::Fits(fit) => return Ok(*fit),
                Attempt::TooLarge { bytes_per_frame } => bytes_per_frame,
            };
            if bytes_per_frame < least_bytes_per_frame {
                least_bytes_per_frame = bytes_per_frame;
                cheapest = smallest.clone();
            }

            match self.at_lower_scale(&smallest)? {
                Some(smaller) => smallest = smaller,
                None => break,
            }
        }

        // No scale fits whole, so cut frames at the most promising ones. A cycle or a tour is never cut.
        let mut candidates = vec![cheapest, smallest];
        candidates.dedup_by_key(|plan| (plan.scale(), plan.settings.pixels));
        if !must_stay_whole(wanted) {
            for plan in &candidates {
                if let Some(fit) = self.longest_that_fits(plan)? {
                    return Ok(fit);
                }
            }
        }

        Err(self.explain_failure(wanted, &candidates)?)
    }

    /// None if the look or the caption allows no lower scale.
    fn at_lower_scale(&mut self, plan: &Plan) -> Result<Option<Arc<Plan>>> {
        // Shapes take the same bytes at any scale.
        if self.target.format.is_vector() {
            return Ok(None);
        }

        if plan.schedule.is_tour() && (plan.settings.pixels.is_some() || plan.zooms()) {
            return self.in_smaller_picture(plan);
        }

        // Smaller cells would no longer fill the picture, if there are only so many.
        if plan.settings.fill && plan.start.space.is_framed {
            return Ok(None);
        }

        let pixels = plan.scale().pixels;
        if pixels <= plan.settings.look().least_scale() || self.target.format.holds_states() {
            return Ok(None);
        }

        let step = (pixels / SCALE_STEP_DIVISOR).max(1);
        let mut options = plan.options();
        auto::lower_scale(&mut options, Scale::enlarged(pixels - step));

        self.plan_if_possible(&options)
    }

    /// A tour fills its picture, so it is the picture that shrinks, unless its size was given.
    fn in_smaller_picture(&mut self, plan: &Plan) -> Result<Option<Arc<Plan>>> {
        let width = plan.painter.width() as u64;
        let height = plan.painter.height() as u64;
        if self.has_given_size || width.max(height) <= LEAST_TOUR_SIDE {
            return Ok(None);
        }

        let mut options = plan.options();
        options.scale = None;
        options.pixels = Some(Size {
            width: width - width / TOUR_STEP_DIVISOR,
            height: height - height / TOUR_STEP_DIVISOR,
        });
        self.plan_if_possible(&options)
    }

    fn plan_if_possible(&mut self, options: &Options) -> Result<Option<Arc<Plan>>> {
        match self.job.plan_for(options, self.target.format) {
            Ok(smaller) => Ok(Some(smaller)),
            Err(error) if error.kind() == ErrorKind::InvalidOption => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// A binary search for the most frames that fit. The whole plan is known to be too large.
    fn longest_that_fits(&mut self, plan: &Plan) -> Result<Option<Fit>> {
        let mut most_that_fit = least_frames(plan) - 1;
        let mut too_many = plan.schedule.shown_positions();
        let mut best = None;

        while most_that_fit + 1 < too_many {
            let frames = u64::midpoint(most_that_fit, too_many);
            let shorter = self.cut_to(plan, frames)?;

            match self.attempt(&shorter, self.budget)? {
                Attempt::Fits(fit) => {
                    most_that_fit = frames;
                    best = Some(*fit);
                }
                Attempt::TooLarge { .. } => too_many = frames,
            }
        }
        Ok(best)
    }

    /// The same plan with fewer frames.
    fn cut_to(&mut self, plan: &Plan, frames: u64) -> Result<Arc<Plan>> {
        self.job
            .plan(&options_cut_to(plan, frames), Purpose::Pictures)
    }

    /// The error for a budget that cannot be met, which names the least one that could.
    fn explain_failure(&mut self, wanted: &Plan, candidates: &[Arc<Plan>]) -> Result<Error> {
        let mut least_bytes = u64::MAX;
        let mut its_scale = wanted.scale();

        for plan in candidates {
            let shortest = if must_stay_whole(wanted) {
                plan.clone()
            } else {
                self.cut_to(plan, least_frames(plan))?
            };
            if let Attempt::Fits(fit) = self.attempt(&shortest, u64::MAX)?
                && fit.output.bytes() < least_bytes
            {
                least_bytes = fit.output.bytes();
                its_scale = shortest.scale();
            }
        }

        if wanted.schedule.is_tour() {
            return Ok(Error::limit(format!(
                "{}: {} cannot be met; the least possible is {least_bytes} bytes, \
                 for the whole tour; shorten it, or lower {} or {}",
                self.target,
                Opt::MaxBytes.with(self.budget),
                Opt::Fps,
                Opt::Pixels
            )));
        }

        let (what, way_out) = if wanted.settings.seamless {
            (
                "the whole loop",
                format!("; a larger {} makes the loop shorter", Opt::Step),
            )
        } else if wanted.schedule.lead_in > 0 {
            ("the fade alone", format!("; shorten {}", Opt::Crossfade))
        } else {
            ("one frame", String::new())
        };
        Ok(Error::limit(format!(
            "{}: {} cannot be met; the least possible is {least_bytes} bytes, \
             for {what} at scale {its_scale}{way_out}",
            self.target,
            Opt::MaxBytes.with(self.budget)
        )))
    }

    /// Writes the plan to a temporary file, and stops as soon as that passes `budget`.
    fn attempt(&mut self, plan: &Arc<Plan>, budget: u64) -> Result<Attempt> {
        let targets = std::slice::from_ref(self.target);
        let mut outputs = self.job.open(plan, targets, Some(budget))?;

        let mut scenes = Scenes::new(plan.clone());
        let mut no_records = Records::default();
        let rendered = self.job.render(&mut scenes, &mut outputs, &mut no_records);
        let output = outputs.remove(0);

        // Passing the budget also ends the rendering with an error, which is no failure here.
        if output.is_over_budget() {
            let bytes_per_frame = output.bytes() / output.frames_added().max(1);
            return Ok(Attempt::TooLarge { bytes_per_frame });
        }
        rendered?;
        Ok(Attempt::Fits(Box::new(Fit {
            plan: plan.clone(),
            output,
        })))
    }
}
