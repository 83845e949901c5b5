//! The value of `--stop`.

use std::fmt::Display;
use std::time::Duration;

use super::{Milliseconds, PlainValue, PlayTime, Text, expected};
use crate::error::{Error, Result};
use crate::life::Rect;
use crate::limits::{HOUR_IN_MILLISECONDS, MAX_TIME};
use crate::messages::{quoted, suggestion};
use crate::options::row::{OptionKind, Row, check_within};

const KEYS: [&str; 5] = ["generation", "view", "move", "hold", "caption"];
const CAPTION_KEY: &str = "caption=";
const MAX_CAPTION_LENGTH: u64 = 1000;

/// A stop of a tour: a generation, a view of it and a caption. See [`Animation::stop`](crate::Animation::stop).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Stop {
    pub(crate) generation: Option<u64>,
    pub(crate) view: Option<StopView>,
    pub(crate) move_time: Option<Milliseconds>,
    pub(crate) hold_time: Option<Milliseconds>,
    pub(crate) caption: Option<Text>,
}

/// What a stop looks at.
#[derive(Clone, Copy, Debug)]
pub enum StopView {
    Cells(Rect),
    /// The live cells of its generation.
    Fit,
}

impl Stop {
    /// A stop with the generation and the view of the one before. The first is at generation 0, in
    /// a view that fits every stop.
    pub fn new() -> Self {
        Self::default()
    }

    /// Generations since the starting cells. It is never less than that of the stop before.
    pub fn generation(mut self, generation: u64) -> Self {
        self.generation = Some(generation);
        self
    }

    /// The cells to show. They are widened about their centre to the picture's shape.
    pub fn view(mut self, x: i64, y: i64, width: u64, height: u64) -> Self {
        self.view = Some(StopView::Cells(Rect::new(x, y, width, height)));
        self
    }

    /// Fits the view to the live cells, here and at later stops that have no view of their own.
    pub fn fit(mut self) -> Self {
        self.view = Some(StopView::Fit);
        self
    }

    /// The time to get here from the stop before. Two seconds unless set.
    pub fn move_for(mut self, time: Duration) -> Self {
        self.move_time = Some(time.into());
        self
    }

    /// The time to stay here, with the universe paused.
    pub fn hold_for(mut self, time: Duration) -> Self {
        self.hold_time = Some(time.into());
        self
    }

    /// The caption while moving here and holding, in place of the style's.
    pub fn caption(mut self, text: &str) -> Self {
        self.caption = Some(Text::new(text));
        self
    }

    /// Sets any key but the caption.
    fn set(&mut self, key: &str, text: &str) -> Result<()> {
        let was_set = match key {
            "generation" => self.generation.replace(u64::parse(text)?).is_some(),
            "view" => self.view.replace(parse_view(text)?).is_some(),
            "move" => self.move_time.replace(parse_time(text)?).is_some(),
            "hold" => self.hold_time.replace(parse_time(text)?).is_some(),
            "caption" => return Err(Error::option("leave no space before its =")),
            _ => {
                let hint = suggestion(key, KEYS, &format!("use {}", KEYS.join(", ")));
                return Err(Error::option(format!("unknown key{hint}")));
            }
        };
        if was_set {
            return Err(Error::option("it is given twice in one stop"));
        }
        Ok(())
    }

    pub(crate) fn without_caption(&self) -> Self {
        Self {
            caption: None,
            ..self.clone()
        }
    }

    /// A key that the caption has taken in, though it was probably meant as a key.
    pub(crate) fn key_in_caption(&self) -> Option<&'static str> {
        let caption = self.caption.as_ref()?.print().to_string();
        let is_in_caption = |key: &&str| caption.contains(&format!(" {key}="));
        KEYS.into_iter().find(is_in_caption)
    }
}

fn parse_view(text: &str) -> Result<StopView> {
    if text.eq_ignore_ascii_case("fit") {
        return Ok(StopView::Fit);
    }
    match Rect::parse(text) {
        Ok(cells) => Ok(StopView::Cells(cells)),
        Err(_) => Err(expected("fit or X,Y,W,H, such as -10,-10,40,30", text)),
    }
}

/// Only 0 needs no unit.
fn parse_time(text: &str) -> Result<Milliseconds> {
    if text == "0" {
        return Ok(Milliseconds::whole(0));
    }
    Ok(PlayTime::parse(text)?.0)
}

/// The text before the caption, and any caption.
fn split_off_caption(text: &str) -> (&str, Option<&str>) {
    match text.to_ascii_lowercase().find(CAPTION_KEY) {
        Some(start) => (&text[..start], Some(&text[start + CAPTION_KEY.len()..])),
        None => (text, None),
    }
}

/// Each key in lower case, with its value. A value runs up to the next key, so it may have spaces.
fn split_into_pairs(text: &str) -> Result<Vec<(String, &str)>> {
    let is_separator = |character: char| character.is_whitespace() || ",;".contains(character);
    let mut pairs = Vec::new();

    let mut rest = text.trim_matches(is_separator);
    while !rest.is_empty() {
        let Some((key, after_key)) = rest.split_once('=') else {
            return Err(expected("KEY=VALUE, such as generation=60", rest));
        };

        let mut value = after_key;
        if let Some((up_to_next_key, _)) = after_key.split_once('=') {
            let end = up_to_next_key.trim_end().rfind(is_separator);
            value = &after_key[..end.unwrap_or(after_key.len())];
        }
        pairs.push((key.trim().to_lowercase(), value.trim_matches(is_separator)));
        rest = after_key[value.len()..].trim_start_matches(is_separator);
    }
    Ok(pairs)
}

impl PlainValue for Stop {
    const KIND: OptionKind = OptionKind::Text;

    fn parse(text: &str) -> Result<Self> {
        let (keys, caption) = split_off_caption(text);
        let mut stop = Self {
            caption: caption.map(Text::new),
            ..Self::default()
        };

        for (key, value) in split_into_pairs(keys)? {
            stop.set(&key, value)
                .map_err(|error| error.at(quoted(&key)))?;
        }
        Ok(stop)
    }

    fn print(&self) -> impl Display {
        let mut parts = Vec::new();
        if let Some(generation) = self.generation {
            parts.push(format!("generation={generation}"));
        }
        match self.view {
            Some(StopView::Cells(cells)) => parts.push(format!("view={}", cells.print())),
            Some(StopView::Fit) => parts.push("view=fit".into()),
            None => {}
        }
        if let Some(time) = self.move_time {
            parts.push(format!("move={}", PlayTime(time).print()));
        }
        if let Some(time) = self.hold_time {
            parts.push(format!("hold={}", PlayTime(time).print()));
        }
        if let Some(caption) = &self.caption {
            parts.push(format!("{CAPTION_KEY}{}", caption.print()));
        }

        // Empty text would be no stop at all.
        if parts.is_empty() {
            parts.push("hold=0".into());
        }
        parts.join(" ")
    }

    fn check(&self, row: &Row) -> Result<()> {
        let generation = self.generation.unwrap_or(0);
        check_within(format!("{}'s generation", row.opt), generation, 0, MAX_TIME)?;

        for time in [self.move_time, self.hold_time].into_iter().flatten() {
            let what = format!("{}'s times in ms", row.opt);
            check_within(what, time.rounded(), 0, HOUR_IN_MILLISECONDS)?;
        }
        if let Some(StopView::Cells(cells)) = self.view {
            cells.check(row)?;
        }
        match &self.caption {
            Some(caption) => caption.check(&row.range(0, MAX_CAPTION_LENGTH)),
            None => Ok(()),
        }
    }
}
