//! The frames that the page plays: a PNG file for each, so that any can be shown at any time.

use lifegif::{Animation, Frame, OptionGroup, OptionInfo};
use serde_json::json;

use crate::failure::{Failure, Outcome};
use crate::message::Message;

/// Beyond these, a browser would take too long or run out of memory.
const MOST_FRAMES: usize = 5000;
const MOST_FRAME_PIXELS: u64 = 4096 * 4096;
const MOST_PIXELS: u64 = 2_000_000_000;

pub fn preview(mut animation: Animation) -> Outcome<Message> {
    // What these do depends on the format, as with a byte budget. Each download says what it gave up.
    for option in OptionInfo::all() {
        if option.group() == OptionGroup::Outputs {
            animation = animation.without(option.name())?;
        }
    }

    let frames = animation.render()?;
    let count = frames.size_hint().1.unwrap_or(usize::MAX);
    let mut facts = Vec::new();
    for frame in frames {
        let frame = frame?;
        check_size(&frame, count)?;
        facts.push(json!({
            "milliseconds": frame.duration().as_secs_f64() * 1000.0,
            // A number of JavaScript cannot hold every generation.
            "generation": frame.generation().to_string(),
        }));
    }

    // The names have numbers of one length, and so sort in order.
    let (_, files) = animation.export().file("frames/").run_in_memory()?;
    Ok(Message {
        json: json!({ "frames": facts }),
        files: files.into_values().collect(),
    })
}

/// The pixels of the first frame.
pub fn still(animation: &Animation) -> Outcome<Message> {
    let Some(frame) = animation.render()?.next().transpose()? else {
        return Err(Failure::new("it has no frames"));
    };
    check_size(&frame, 1)?;

    Ok(Message {
        json: json!({ "width": frame.width() }),
        files: vec![frame.to_rgba()],
    })
}

fn check_size(frame: &Frame, count: usize) -> Outcome<()> {
    let width = frame.width();
    let height = frame.height();
    let pixels = u64::from(width) * u64::from(height);

    if count > MOST_FRAMES || pixels > MOST_FRAME_PIXELS || pixels * count as u64 > MOST_PIXELS {
        let frames = if count == 1 { "frame" } else { "frames" };
        return Err(Failure::too_large(format!(
            "it has {count} {frames} of {width}x{height} pixels"
        )));
    }
    Ok(())
}
