//! Warnings about options that were given and change nothing in this run.

use super::plan::Plan;
use super::recipe::Recipe;
use crate::encode::Format;

/// Options that change nothing unless the run draws a picture.
const DRAWING: &[&str] = &[
    "scale",
    "theme",
    "alive",
    "dead",
    "grid",
    "shape",
    "gap",
    "caption",
    "max-bytes",
];
/// Options that also decide where a loop starts.
const FRAMING: &[&str] = &["view", "margin", "follow", "trail", "age"];
const TIMING: &[&str] = &["delay", "fps", "hold-first", "hold-last"];

/// The warnings for a run that writes these formats.
pub fn when_writing(recipe: &Recipe, plan: &Plan, formats: &[Format]) -> Vec<String> {
    let mut warnings = Warnings::new(recipe);
    let is_still = plan.schedule.frames() == 1;
    let is_timed =
        |format: &Format| *format != Format::PngSequence && !(*format == Format::Png && is_still);
    let counts_plays = |format: &Format| is_timed(format) && !format.is_video();

    if formats.is_empty() {
        let reason = "without a picture or video to write";
        warnings.add(DRAWING, reason);
        warnings.add(TIMING, reason);
        warnings.add(&["plays", "optimize", "no-recipe"], reason);
        if recipe.seamless != Some(true) {
            warnings.add(FRAMING, reason);
        }
    }
    warnings.add_for_plan(recipe, plan);

    if !formats.iter().any(is_timed) {
        warnings.add(
            TIMING,
            "on a still PNG or a PNG sequence, which holds no times",
        );
        warnings.add(&["plays"], "on a still PNG or a PNG sequence");
    }
    if !formats.iter().any(counts_plays) {
        warnings.add(&["plays"], "on video, which has no play count");
    }
    if formats.iter().all(|format| format.is_video()) {
        warnings.add(
            &["optimize"],
            "on video; lower --quality for a smaller file",
        );
        warnings.add(&["no-recipe"], "on video, which never carries a recipe");
    }
    if !formats.contains(&Format::Mp4) {
        warnings.add(&["video-encoder"], "without an MP4 to write");
        if !formats.contains(&Format::Webm) {
            warnings.add(&["quality"], "without an MP4 or WebM to write");
        }
    }
    warnings.lines
}

/// The warnings for a live display.
pub fn when_playing(recipe: &Recipe, plan: &Plan) -> Vec<String> {
    let mut warnings = Warnings::new(recipe);
    let reason = "in the terminal, where a cell is one dot";

    warnings.add_for_plan(recipe, plan);
    warnings.add(&["grid", "shape", "gap", "caption"], reason);
    if recipe.scale.is_some_and(|scale| scale.pixels > 1) {
        warnings.add(&["scale"], reason);
    }
    warnings.lines
}

struct Warnings {
    /// The options that were asked for and have had no warning yet.
    given: Vec<&'static str>,
    lines: Vec<String>,
}

impl Warnings {
    fn new(recipe: &Recipe) -> Self {
        let mut given = Vec::new();
        for (name, value) in recipe.pairs() {
            // A picture's recipe and a manifest's defaults serve many runs, so not all of them need apply.
            let is_shared = recipe.inherited.contains(&name) || recipe.shared.contains(&name);
            if !is_shared && value != "false" {
                given.push(name);
            }
        }
        Self {
            given,
            lines: Vec::new(),
        }
    }

    fn add(&mut self, names: &[&str], reason: &str) {
        for name in self.given.extract_if(.., |name| names.contains(name)) {
            self.lines.push(format!("--{name} has no effect {reason}"));
        }
    }

    /// What has no effect whatever the output is.
    fn add_for_plan(&mut self, recipe: &Recipe, plan: &Plan) {
        if plan.start.soup.is_none() {
            self.add(
                &["seed"],
                "without a soup; add --p to put one around the cells",
            );
        }

        if recipe.seamless == Some(true) {
            self.add(
                &["frames"],
                "with --seamless, which shows one turn of the cycle",
            );
            self.add(
                &["follow"],
                "with --seamless, which follows a spaceship by itself",
            );
        } else if recipe.frames == Some(1) {
            self.add(&["step"], "on one frame; --skip shows a later generation");
            self.add(&["direction", "tween", "until-stable"], "on one frame");
        }

        if recipe.view.is_some() {
            self.add(&["margin"], "with --view");
        } else if plan.start.is_framed {
            self.add(
                &["margin"],
                "unless the view is fitted to a pattern; raise --size for more room",
            );
        }
    }
}
