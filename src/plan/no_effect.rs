//! Warnings about options that were given and change nothing in this run.
//!
//! Each option's row lists what it [needs](Need). Here each need is tested, and has its words.

use super::{Plan, Start};
use crate::encode::Format;
use crate::life::EngineChoice;
use crate::options::{Camera, FontSource, Need, Opt, Options, Stop, StopView};
use crate::pattern::BoardKind;

/// The warnings for a run that writes these formats.
pub fn when_writing(options: &Options, plan: &Plan, formats: &[Format]) -> Vec<String> {
    warnings(options, |opt, need| {
        lack_in_start(need, options, &plan.start)
            .or_else(|| lack_in_frames(need, opt, options, &plan.start))
            .or_else(|| lack_in_outputs(need, opt, plan, formats))
    })
}

/// The warnings for a live display.
pub fn when_playing(options: &Options, plan: &Plan) -> Vec<String> {
    let is_enlarged = options.scale.is_some_and(|scale| scale.pixels > 1);

    warnings(options, |opt, need| {
        if opt.row().is_decoration || (opt == Opt::Scale && is_enlarged) {
            return Some("in the terminal, where a cell is one dot".into());
        }
        if opt == Opt::Crossfade {
            return Some("in the terminal, which shows one generation at a time".into());
        }
        lack_in_start(need, options, &plan.start)
            .or_else(|| lack_in_frames(need, opt, options, &plan.start))
    })
}

/// The warnings for cells that are only stepped.
pub fn when_simulating(options: &Options, start: &Start) -> Vec<String> {
    warnings(options, |_, need| lack_in_start(need, options, start))
}

/// A line for each option with a need that is not met. `lack` gives the end of its sentence.
fn warnings(options: &Options, lack: impl Fn(Opt, Need) -> Option<String>) -> Vec<String> {
    let mut lines = Vec::new();
    for opt in asked_for(options) {
        if let Some(reason) = opt.row().needs.iter().find_map(|&need| lack(opt, need)) {
            lines.push(format!("{opt} has no effect {reason}"));
        }
    }
    lines
}

/// The options that were given for this very run.
fn asked_for(options: &Options) -> Vec<Opt> {
    let mut given = Vec::new();
    for (opt, value) in options.pairs() {
        // A recipe or a manifest's defaults serve many runs, so not all of them need apply.
        let is_inherited = options.from_picture.contains(&opt)
            || options.from_defaults.contains(&opt)
            || options.chosen.contains(&opt);
        if !is_inherited && value != "false" && !given.contains(&opt) {
            given.push(opt);
        }
    }

    // A font file has no text among the pairs.
    let has_font_file = matches!(options.font, Some(FontSource::File { .. }));
    if has_font_file && !options.from_defaults.contains(&Opt::Font) {
        given.push(Opt::Font);
    }
    given
}

fn lack_in_start(need: Need, options: &Options, start: &Start) -> Option<String> {
    let rule = &start.rule.rule;
    let is_certain = start
        .soup
        .is_some_and(|soup| soup.p == 0.0 || soup.p == 1.0);
    let can_hash = start.space.topology.is_none() && rule.with_walls_shown().is_local();

    let board = match &start.replay {
        Some(replay) if replay.is_from_picture => Some(BoardKind::Picture),
        Some(_) => Some(BoardKind::Array),
        None => start.board.as_ref().map(|board| board.kind),
    };
    let pattern = options
        .pattern
        .as_ref()
        .and_then(|source| source.pattern.as_ref());
    let has_symbols = matches!(board, Some(BoardKind::Text | BoardKind::Array))
        || pattern.is_some_and(|pattern| pattern.is_from_text_board);

    let reason = match need {
        Need::Stepping | Need::Soup if start.replay.is_some() => {
            "on a recording, which is shown as it is".into()
        }
        Need::Soup if start.soup.is_none() => {
            format!("without a soup; add {} to put one around the cells", Opt::P)
        }
        Need::Soup if is_certain => format!(
            "with a {} of 0 or 1, which leaves nothing to chance",
            Opt::P
        ),
        Need::Marking if rule.marking().is_none() => {
            "without a History or Super rule, such as LifeHistory".into()
        }
        Need::HashLife if options.engine == Some(EngineChoice::HashLife) && !can_hash => {
            "here: HashLife needs open edges, a range of 1, and a background that keeps still"
                .into()
        }
        Need::Text if !options.has_text() => "without text to draw".into(),
        Need::StylableText if !options.has_stylable_text() => {
            "without a title, caption or label".into()
        }
        Need::Title if options.title.is_none() => format!("without {}", Opt::Title),
        Need::ExactSize if options.is_tour() && options.sheet.is_none() => {
            "on a tour, which always fills its picture".into()
        }
        Need::ExactSize if options.pixels.is_none() => {
            format!("without {}, which gives the size to fill", Opt::Pixels)
        }
        Need::TwoColors if board == Some(BoardKind::Picture) => return None,
        Need::TwoColors if board.is_some() => {
            format!("on a board that is not a picture; use {}", Opt::Live)
        }
        Need::TwoColors | Need::Image if options.image.is_none() => {
            format!("without {}", Opt::Image)
        }
        Need::CellList if board != Some(BoardKind::Text) => {
            format!("without a {} that lists its live cells", Opt::Board)
        }
        Need::Symbols if board == Some(BoardKind::Text) && options.coords.is_some() => {
            format!("with {}", Opt::Coords)
        }
        Need::Symbols if !has_symbols => "without a board of symbols or numbers".into(),
        _ => return None,
    };
    Some(reason)
}

fn lack_in_frames(need: Need, opt: Opt, options: &Options, start: &Start) -> Option<String> {
    let is_loop = options.seamless == Some(true);
    let is_still = !is_loop && options.frames == Some(1);
    let fits_stop = |stop: &Stop| matches!(stop.view, Some(StopView::Fit));
    let is_framed = options.view.is_some() || start.space.is_framed;

    let reason = match need {
        Need::FreeLength if is_loop => format!(
            "with {}, which shows one turn of the cycle; {} repeats it",
            Opt::Seamless,
            Opt::Duration
        ),
        Need::NoLoop if is_loop => format!(
            "with {}, which follows a spaceship by itself",
            Opt::Seamless
        ),
        // A still refuses any crossfade but that of 0s, which is how to turn one off.
        Need::SeveralFrames if opt == Opt::Crossfade => return None,
        Need::SeveralFrames if is_still && opt == Opt::Step => {
            format!("on one frame; {} shows a later generation", Opt::Skip)
        }
        Need::SeveralFrames if is_still => "on one frame".into(),
        Need::FreeView if !is_loop && is_framed && options.camera == Some(Camera::Core) => {
            format!(
                "on a view that {} or the universe's size has set",
                Opt::View
            )
        }
        Need::FreeView if is_loop && options.camera.is_some_and(Camera::zooms) => {
            "on a loop, which has to end as it began".into()
        }
        Need::FittedView if options.stops().iter().any(fits_stop) => return None,
        Need::FittedView if options.view.is_some() => format!("with {}", Opt::View),
        Need::FittedView if is_framed => format!(
            "unless the view is fitted to a pattern; raise {} for more room",
            Opt::Size
        ),
        _ => return None,
    };
    Some(reason)
}

fn lack_in_outputs(need: Need, opt: Opt, plan: &Plan, formats: &[Format]) -> Option<String> {
    const NO_OUTPUT: &str = "without a picture or video to write";
    const ONLY_STATES: &str = "on a .npy, which holds only the states of cells";

    let settings = &plan.settings;
    let has_any = |test: fn(Format) -> bool| formats.iter().copied().any(test);
    let is_drawn = has_any(|format| !format.holds_states());
    let is_all_video = !has_any(|format| !format.is_video());
    let is_timed = |format: &Format| plan.encode_settings(*format).is_timed();
    let counts_plays = |format: &Format| is_timed(format) && !format.is_video();

    let reason = match need {
        // The font shapes the cells of `--text`.
        Need::Pixels if opt == Opt::Font && settings.text.is_some() => return None,
        // The rate decides how many generations a crossfade takes, and so which are shown.
        Need::Pixels | Need::Times
            if matches!(opt, Opt::Delay | Opt::Fps) && plan.schedule.lead_in > 0 =>
        {
            return None;
        }
        // Together they decide how many cells are in view.
        Need::Pixels
            if matches!(opt, Opt::Pixels | Opt::Scale) && settings.fill && !formats.is_empty() =>
        {
            return None;
        }
        Need::View | Need::Past if settings.seamless => return None,
        Need::Output | Need::Pixels | Need::View | Need::Past if formats.is_empty() => {
            NO_OUTPUT.into()
        }
        // A moving view stops at whole pixels, so the scale has a say in which cells it shows.
        Need::Pixels if opt == Opt::Scale && plan.still_view().is_none() => return None,
        Need::Pixels | Need::Past if !is_drawn => ONLY_STATES.into(),

        Need::FreeScale if plan.zooms() && plan.schedule.is_tour() && settings.pixels.is_some() => {
            format!("on a tour that zooms in a picture of {}", Opt::Pixels)
        }
        Need::Grid if plan.is_smooth() => "at scales that are not whole".into(),
        Need::Grid if !plan.has_grid() => {
            format!("without a grid to close; add {}", Opt::Grid.with("gray"))
        }
        Need::Page if !plan.painter.shows_page(plan.still_view()) => format!(
            "where cells fill the picture; {} colours the dead ones, and {} parts them",
            Opt::Dead,
            Opt::Gap.with("1")
        ),
        Need::Shades if plan.painter.shades().zoomed_out => {
            "zoomed out, where colours show density".into()
        }
        Need::Shades if plan.start.has_two_states() && !settings.age => {
            format!("without {} or a rule of more than two states", Opt::Age)
        }

        Need::Times if !formats.iter().any(is_timed) => {
            "on a still or a PNG sequence, which holds no times".into()
        }
        Need::PlayCount if !formats.iter().any(counts_plays) => {
            "on video, which has no play count".into()
        }
        Need::Lossless if is_all_video => {
            format!("on video; lower {} for a smaller file", Opt::Quality)
        }
        Need::Recipe if is_all_video && !has_any(Format::carries_recipe) => {
            "on Y4M, which never carries a recipe".into()
        }
        Need::Mp4 if !has_any(Format::has_choice_of_encoder) => "without an MP4 to write".into(),
        Need::CompressedVideo if !has_any(Format::is_compressed_video) => {
            "without an MP4 or WebM to write".into()
        }
        _ => return None,
    };
    Some(reason)
}
