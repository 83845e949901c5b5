//! The counts with which a cell is born, or those with which it survives.

use std::ops::RangeInclusive;

/// Each span costs a step one more look at every cell.
const MAX_SPANS: usize = 1000;

/// Spans of counts, in rising order and with gaps between them.
#[derive(Debug, PartialEq, Eq)]
pub struct CountList(Vec<RangeInclusive<i64>>);

impl CountList {
    /// Reads items such as `3`, `5-7` and `34..58`. The error is the cause alone.
    pub fn parse(items: &[&str]) -> Result<Self, String> {
        let mut written = Vec::new();
        if items != [""] {
            for item in items {
                written.push(parse_span(item)?);
            }
        }
        written.sort_by_key(|span| *span.start());

        let mut spans: Vec<RangeInclusive<i64>> = Vec::new();
        for span in written {
            match spans.last_mut() {
                Some(last) if *span.start() <= last.end() + 1 => {
                    *last = *last.start()..=*last.end().max(span.end());
                }
                _ => spans.push(span),
            }
        }

        if spans.len() > MAX_SPANS {
            return Err(format!("S and B can each list {MAX_SPANS} spans at most"));
        }
        Ok(Self(spans))
    }

    pub fn spans(&self) -> &[RangeInclusive<i64>] {
        &self.0
    }

    pub fn contains(&self, count: i64) -> bool {
        self.0.iter().any(|span| span.contains(&count))
    }

    /// The highest count, or 0 if there is none.
    pub fn highest(&self) -> i64 {
        self.0.last().map_or(0, |span| *span.end())
    }

    /// As HROT writes it: `2,5-7`.
    pub fn as_list(&self) -> String {
        let mut items = Vec::new();
        for span in &self.0 {
            if span.start() == span.end() {
                items.push(span.start().to_string());
            } else {
                items.push(format!("{}-{}", span.start(), span.end()));
            }
        }
        items.join(",")
    }

    /// As Larger than Life writes it, which takes exactly one span: `34..58`.
    pub fn as_limits(&self) -> Option<String> {
        match self.spans() {
            [span] => Some(format!("{}..{}", span.start(), span.end())),
            _ => None,
        }
    }
}

fn parse_span(item: &str) -> Result<RangeInclusive<i64>, String> {
    let limits = item.split_once("..").or_else(|| item.split_once('-'));
    let (low, high) = limits.unwrap_or((item, item));

    let (Ok(low), Ok(high)) = (low.parse::<u32>(), high.parse::<u32>()) else {
        return Err("write counts as in S2,5-7 or S34..58".into());
    };
    if low > high {
        return Err(format!("the counts from {low} to {high} run backwards"));
    }
    Ok(low.into()..=high.into())
}
