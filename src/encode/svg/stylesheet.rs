//! The CSS of an SVG: a class for each style, and the animation.

use std::fmt::{self, Write};

use super::document::{Cap, Document, PathStyle, Pen, SvgFrame, is_transparent};
use crate::frame::Rgba;

/// The class of the group that holds the frames, and the name of its keyframes.
pub const ANIMATION_NAME: &str = "play";

/// The id of the mask that cuts out what is drawn in a transparent colour.
pub const MASK_ID: &str = "holes";

/// What shows through a mask, and what does not.
pub const MASK_SHOWS: Rgba = [255, 255, 255, 255];
pub const MASK_HIDES: Rgba = [0, 0, 0, 255];

/// Writes the content of the `<style>` element. A style's class is `c` and its index in `styles`.
pub fn write(out: &mut String, document: &Document, styles: &[PathStyle]) -> fmt::Result {
    for (class, style) in styles.iter().enumerate() {
        write!(out, ".c{class}{{")?;
        write_color(out, style.pen, document.colors[style.paint])?;
        write_pen(out, style.pen)?;
        writeln!(out, "}}")?;
    }

    if let Some(dark_colors) = &document.dark_colors {
        writeln!(out, "@media(prefers-color-scheme:dark){{")?;
        for (class, style) in styles.iter().enumerate() {
            write!(out, ".c{class}{{")?;
            write_color(out, style.pen, dark_colors[style.paint])?;
            writeln!(out, "}}")?;
        }
        writeln!(out, "}}")?;
    }

    if has_holes(document, styles) {
        for (class, style) in styles.iter().enumerate() {
            write!(out, "#{MASK_ID} .c{class}{{")?;
            write_color(out, style.pen, mask_color(document.colors[style.paint]))?;
            writeln!(out, "}}")?;
        }
    }

    if let Some(plays) = document.plays {
        write_animation(out, document, plays)?;
    }
    Ok(())
}

/// Whether anything is drawn in a transparent colour.
pub fn has_holes(document: &Document, styles: &[PathStyle]) -> bool {
    styles
        .iter()
        .any(|style| is_transparent(document.colors[style.paint]))
}

/// What a colour turns into inside the mask.
pub fn mask_color(color: Rgba) -> Rgba {
    if is_transparent(color) {
        MASK_HIDES
    } else {
        MASK_SHOWS
    }
}

fn write_color(out: &mut String, pen: Pen, color: Rgba) -> fmt::Result {
    let property = match pen {
        Pen::Fill => "fill",
        Pen::Stroke { .. } => "stroke",
    };
    if is_transparent(color) {
        return write!(out, "{property}:none");
    }

    let [red, green, blue, _] = color;
    write!(out, "{property}:#{red:02x}{green:02x}{blue:02x}")
}

fn write_pen(out: &mut String, pen: Pen) -> fmt::Result {
    let Pen::Stroke { width, cap } = pen else {
        return Ok(());
    };

    write!(out, ";fill:none")?;
    if width != 1 {
        write!(out, ";stroke-width:{width}")?;
    }
    match cap {
        Cap::Butt => Ok(()),
        Cap::Square => write!(out, ";stroke-linecap:square"),
        Cap::Round => write!(out, ";stroke-linecap:round;stroke-linejoin:round"),
    }
}

fn write_animation(out: &mut String, document: &Document, plays: u32) -> fmt::Result {
    let duration: u64 = document.frames.iter().map(|frame| frame.milliseconds).sum();
    let count = match plays {
        0 => "infinite".to_owned(),
        _ => plays.to_string(),
    };

    // `forwards` keeps the last frame on screen after the last play.
    let name = ANIMATION_NAME;
    writeln!(
        out,
        ".{name}{{animation:{name} {duration}ms step-end {count} forwards}}"
    )?;
    writeln!(
        out,
        "@media(prefers-reduced-motion:reduce){{.{name}{{animation:none}}}}"
    )?;

    writeln!(out, "@keyframes {name}{{")?;
    write_keyframes(out, &document.frames, document.height, duration)?;
    writeln!(out, "}}")
}

/// One keyframe for each run of frames with the same delay, which steps through them to the next.
fn write_keyframes(
    out: &mut String,
    frames: &[SvgFrame],
    height: usize,
    duration: u64,
) -> fmt::Result {
    // The last frame has no next one to step to, so it has keyframes of its own.
    let before_last = &frames[..frames.len() - 1];
    let mut time = 0;
    let mut offset = 0;

    for run in before_last.chunk_by(|a, b| a.milliseconds == b.milliseconds) {
        write_keyframe(out, &percentage(time, duration), offset, run.len())?;
        time += run[0].milliseconds * run.len() as u64;
        offset += height * run.len();
    }

    write_keyframe(out, &percentage(time, duration), offset, 1)?;
    write_keyframe(out, "100", offset, 1)
}

fn write_keyframe(out: &mut String, percentage: &str, offset: usize, steps: usize) -> fmt::Result {
    let shift = -(offset as i64);
    write!(out, "{percentage}%{{transform:translateY({shift}px)")?;
    if steps > 1 {
        write!(out, ";animation-timing-function:steps({steps})")?;
    }
    writeln!(out, "}}")
}

/// `time` as a percentage of `duration`, with enough decimals to be right to 0.01 ms.
fn percentage(time: u64, duration: u64) -> String {
    let decimals = duration.ilog10() + 1;
    let unit = 10u128.pow(decimals);
    let scaled = u128::from(time) * 100 * unit / u128::from(duration);

    let whole = scaled / unit;
    let fraction = scaled % unit;
    if fraction == 0 {
        return whole.to_string();
    }

    let padded = format!("{whole}.{fraction:0width$}", width = decimals as usize);
    padded.trim_end_matches('0').to_owned()
}

#[cfg(test)]
mod tests {
    use super::percentage;

    #[test]
    fn percentages_are_short_and_precise() {
        assert_eq!(percentage(0, 6000), "0");
        assert_eq!(percentage(600, 6000), "10");
        assert_eq!(percentage(30, 6000), "0.5");
        assert_eq!(percentage(5800, 6000), "96.6666");
        assert_eq!(percentage(20, 3_600_000), "0.0005555");
    }
}
