//! The value of `--place`: a pattern, what is done to it first, and where it goes.

use super::row::{OptionKind, Row, check_within};
use super::sources::PatternSource;
use super::values::{Context, Origin, Value};
use crate::error::{Error, Result};
use crate::life::Rect;
use crate::messages::{quoted, suggestion};

const MAX_TRANSFORMS: u64 = 100;
const MAX_GENERATIONS: u64 = 1_000_000;

/// The transforms that are one word.
const WORDS: [(&str, Transform); 5] = [
    ("rot90", Transform::Rotate90),
    ("rot180", Transform::Rotate180),
    ("rot270", Transform::Rotate270),
    ("flip-x", Transform::FlipX),
    ("flip-y", Transform::FlipY),
];

/// Something done to a pattern before it is placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Transform {
    /// A quarter turn clockwise.
    Rotate90,
    /// A half turn.
    Rotate180,
    /// Three quarter turns clockwise.
    Rotate270,
    /// Left and right change places.
    FlipX,
    /// Top and bottom change places.
    FlipY,
    /// It runs for so many generations, alone on the open plane.
    Advance(u64),
}

impl Transform {
    fn parse(text: &str) -> Result<Self> {
        if let Some(Ok(generations)) = text.strip_prefix('+').map(str::parse) {
            return Ok(Self::Advance(generations));
        }
        for (word, transform) in WORDS {
            if text.eq_ignore_ascii_case(word) {
                return Ok(transform);
            }
        }

        let known = WORDS.map(|(word, _)| word);
        let hint = suggestion(
            text,
            known,
            "use rot90, rot180, rot270, flip-x, flip-y or +GENERATIONS",
        );
        Err(Error::option(format!(
            "unknown way to place a pattern, {}{hint}",
            quoted(text)
        )))
    }

    fn to_text(self) -> String {
        if let Self::Advance(generations) = self {
            return format!("+{generations}");
        }
        let known = WORDS.iter().find(|(_, transform)| *transform == self);
        known.map(|(word, _)| word.to_string()).unwrap_or_default()
    }
}

/// One pattern of a scene.
#[derive(Clone)]
pub struct Placement {
    /// Where the top-left corner of its cells goes, once the transforms are done.
    pub x: i64,
    pub y: i64,
    pub transforms: Vec<Transform>,
    pub source: PatternSource,
}

impl Value for Placement {
    const KIND: OptionKind = OptionKind::Text;

    fn read(text: &str, context: Context<'_>) -> Result<Self> {
        let at_flag = |error: Error| error.at(context.opt);
        let malformed = || {
            let example = "such as 0,0=glider or 9,0,flip-x,+2=glider";
            at_flag(Error::option(format!(
                "{} is not X,Y=PATTERN, {example}",
                quoted(text)
            )))
        };

        let (place, pattern) = text.split_once('=').ok_or_else(malformed)?;
        let mut parts = place.split(',').map(str::trim);
        let (Some(Ok(x)), Some(Ok(y))) =
            (parts.next().map(str::parse), parts.next().map(str::parse))
        else {
            return Err(malformed());
        };
        let transforms: Result<Vec<Transform>> = parts.map(Transform::parse).collect();

        let transforms = transforms.map_err(at_flag)?;

        let pattern = pattern.trim();
        let mut source = PatternSource::read(pattern, context).map_err(at_flag)?;
        // A recipe names no file, so its text will give the same cells anywhere.
        if matches!(context.origin, Origin::Picture) {
            source.name.get_or_insert_with(|| pattern.into());
        }

        Ok(Self {
            x,
            y,
            transforms,
            source,
        })
    }

    /// Cells from a file have no name until the plan has written them out. See `Plan::recipe_options`.
    fn to_texts(&self) -> Vec<String> {
        let mut place = format!("{},{}", self.x, self.y);
        for transform in &self.transforms {
            place.push(',');
            place.push_str(&transform.to_text());
        }

        let pattern = self.source.name.as_deref().unwrap_or_default();
        vec![format!("{place}={pattern}")]
    }

    fn check(&self, row: &Row) -> Result<()> {
        Rect::new(self.x, self.y, 1, 1).check(row)?;

        let count = self.transforms.len() as u64;
        check_within(
            format!("{}'s number of turns, flips and runs", row.opt),
            count,
            0,
            MAX_TRANSFORMS,
        )?;
        for transform in &self.transforms {
            if let Transform::Advance(generations) = transform {
                check_within(
                    format!("{}'s +G", row.opt),
                    *generations,
                    0,
                    MAX_GENERATIONS,
                )?;
            }
        }
        Ok(())
    }
}
