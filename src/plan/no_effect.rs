//! Warnings about options that were given and change nothing in this run.

use super::{Plan, Start, layout};
use crate::encode::Format;
use crate::life::EngineChoice;
use crate::options::{Camera, FontSource, Group, Options, Row, TABLE};
use crate::pattern::BoardKind;

/// The options of the picture that also decide where a loop starts.
const FRAMING: &[&str] = &["view", "margin", "follow", "camera", "trail", "age"];
const TIMING: &[&str] = &["delay", "fps", "hold-first", "hold-last"];

/// The warnings for a run that writes these formats.
pub fn when_writing(options: &Options, plan: &Plan, formats: &[Format]) -> Vec<String> {
    let mut warnings = Warnings::new(options);

    if formats.is_empty() {
        let reason = "without a picture or video to write";
        let is_for_loop = |row: &Row| plan.settings.seamless && FRAMING.contains(&row.name);
        let is_for_cells = |row: &Row| row.name == "font" && options.text.is_some();
        warnings.add_rows(
            |row| row.group == Group::Picture && !is_for_loop(row) && !is_for_cells(row),
            reason,
        );
        warnings.add(TIMING, reason);
        warnings.add(&["plays", "optimize", "no-recipe", "max-bytes"], reason);
    }
    if !formats.is_empty() && formats.iter().all(|format| format.holds_states()) {
        warnings.add_for_states(plan);
    }

    warnings.add_for_start(options, &plan.start);
    warnings.add_for_schedule_and_view(options, &plan.start);
    warnings.add_for_look(plan);
    warnings.add_for_formats(plan, formats);
    warnings.lines
}

/// The warnings for a live display.
pub fn when_playing(options: &Options, plan: &Plan) -> Vec<String> {
    let mut warnings = Warnings::new(options);
    warnings.add_for_start(options, &plan.start);
    warnings.add_for_schedule_and_view(options, &plan.start);

    let reason = "in the terminal, where a cell is one dot";
    warnings.add_rows(|row| row.is_decoration, reason);
    if options.scale.is_some_and(|scale| scale.pixels > 1) {
        warnings.add(&["scale"], reason);
    }
    warnings.lines
}

/// The warnings for cells that are only stepped.
pub fn when_simulating(options: &Options, start: &Start) -> Vec<String> {
    let mut warnings = Warnings::new(options);
    warnings.add_for_start(options, start);
    warnings.lines
}

struct Warnings {
    /// The options that were asked for and have had no warning yet.
    given: Vec<&'static str>,
    lines: Vec<String>,
}

impl Warnings {
    fn new(options: &Options) -> Self {
        let mut given = Vec::new();
        for (name, value) in options.pairs() {
            // A recipe or a manifest's defaults serve many runs, so not all of them need apply.
            let is_inherited = options.from_picture.contains(&name)
                || options.from_defaults.contains(&name)
                || options.chosen.contains(&name);
            if !is_inherited && value != "false" && !given.contains(&name) {
                given.push(name);
            }
        }
        // A font file has no text among the pairs.
        let has_font_file = matches!(options.font, Some(FontSource::File { .. }));
        if has_font_file && !options.from_defaults.contains(&"font") {
            given.push("font");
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

    fn add_rows(&mut self, has_no_effect: impl Fn(&Row) -> bool, reason: &str) {
        for row in TABLE {
            if has_no_effect(row) {
                self.add(&[row.name], reason);
            }
        }
    }

    fn add_for_start(&mut self, options: &Options, start: &Start) {
        if start.soup.is_none() {
            self.add(
                &["seed"],
                "without a soup; add --p to put one around the cells",
            );
        }
        if start
            .soup
            .is_some_and(|soup| soup.p == 0.0 || soup.p == 1.0)
        {
            self.add(
                &["seed"],
                "with a --p of 0 or 1, which leaves nothing to chance",
            );
        }
        if start.rule.rule.marking().is_none() {
            self.add(
                &["history"],
                "without a History or Super rule, such as LifeHistory",
            );
        }

        let can_hash =
            start.space.topology.is_none() && start.rule.rule.with_walls_shown().is_local();
        if options.engine == Some(EngineChoice::HashLife) && !can_hash {
            self.add(
                &["engine"],
                "here: HashLife needs open edges, a range of 1, and a background that keeps still",
            );
        }
        if !options.has_text() {
            self.add(&["font"], "without text to draw");
        }
        self.add_for_files(options, start);
    }

    /// The options that say how to read an image or a board.
    fn add_for_files(&mut self, options: &Options, start: &Start) {
        let board_kind = start.board.as_ref().map(|board| board.kind);
        if options.image.is_none() {
            self.add(&["threshold"], "without --image");
        }
        match board_kind {
            Some(BoardKind::Picture) => {}
            Some(_) => self.add(&["invert"], "on a board that is not a picture; use --live"),
            None if options.image.is_none() => self.add(&["invert"], "without --image"),
            None => {}
        }

        let has_symbols = matches!(board_kind, Some(BoardKind::Text | BoardKind::Array));
        if board_kind != Some(BoardKind::Text) {
            self.add(&["coords"], "without a --board that lists its live cells");
        } else if options.coords.is_some() {
            self.add(&["live"], "with --coords");
        }

        let pattern = options
            .pattern
            .as_ref()
            .and_then(|source| source.pattern.as_ref());
        let is_pattern_a_board = pattern.is_some_and(|pattern| pattern.is_from_text_board);
        if !has_symbols && !is_pattern_a_board {
            self.add(&["live"], "without a board of symbols or numbers");
        }
    }

    fn add_for_schedule_and_view(&mut self, options: &Options, start: &Start) {
        if options.seamless == Some(true) {
            self.add(
                &["frames"],
                "with --seamless, which shows one turn of the cycle; --duration repeats it",
            );
            self.add(
                &["follow"],
                "with --seamless, which follows a spaceship by itself",
            );
        } else if options.frames == Some(1) {
            self.add(&["step"], "on one frame; --skip shows a later generation");
            self.add(&["direction", "tween", "until-stable"], "on one frame");
        }

        let is_framed = options.view.is_some() || start.space.is_framed;
        if options.seamless != Some(true) && is_framed && options.camera == Some(Camera::Core) {
            self.add(
                &["camera"],
                "on a view that --view or the universe's size has set",
            );
        }
        if options.seamless == Some(true) && options.camera == Some(Camera::Zoom) {
            self.add(&["camera"], "on a loop, which has to end as it began");
        }

        if options.view.is_some() {
            self.add(&["margin"], "with --view");
        } else if start.space.is_framed {
            self.add(
                &["margin"],
                "unless the view is fitted to a pattern; raise --size for more room",
            );
        }
    }

    fn add_for_states(&mut self, plan: &Plan) {
        let reason = "on a .npy, which holds only the states of cells";

        // A moving view stops at whole pixels, so there the scale has a say in which cells it shows.
        if plan.still_view().is_none() {
            self.given.retain(|name| *name != "scale");
        }
        let is_drawing = |row: &Row| row.group == Group::Picture && !FRAMING.contains(&row.name);
        self.add_rows(is_drawing, reason);
        self.add(TIMING, reason);
        self.add(&["plays", "optimize", "no-recipe"], reason);
        if !plan.settings.seamless {
            self.add(&["trail", "age"], reason);
        }
    }

    fn add_for_look(&mut self, plan: &Plan) {
        let settings = &plan.settings;
        if !layout::has_grid(settings, plan.scale()) {
            self.add(&["border"], "without a grid to close; add --grid gray");
        }

        if plan.scale().is_zoomed_out() {
            self.add(&["ramp"], "zoomed out, where colours show density");
        } else if plan.start.rule.rule.states() == 2 && !settings.age {
            self.add(&["ramp"], "without --age or a rule of more than two states");
        }
    }

    fn add_for_formats(&mut self, plan: &Plan, formats: &[Format]) {
        let is_timed = |format: &Format| plan.encode_settings(*format).is_timed();
        let counts_plays = |format: &Format| is_timed(format) && !format.is_video();

        if !formats.iter().any(is_timed) {
            let reason = "on a still or a PNG sequence, which holds no times";
            self.add(TIMING, reason);
            self.add(&["plays"], reason);
        }
        if !formats.iter().any(counts_plays) {
            self.add(&["plays"], "on video, which has no play count");
        }

        if formats.iter().all(|format| format.is_video()) {
            self.add(
                &["optimize"],
                "on video; lower --quality for a smaller file",
            );
            self.add(&["no-recipe"], "on video, which never carries a recipe");
        }

        if !formats.iter().any(|format| format.has_choice_of_encoder()) {
            self.add(&["video-encoder"], "without an MP4 to write");
        }
        if !formats.iter().any(|format| format.is_compressed_video()) {
            self.add(&["quality"], "without an MP4 or WebM to write");
        }
    }
}
