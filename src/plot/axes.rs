//! Round ticks, and where a number lies along an axis.

use crate::vector::PIXEL;

/// Numbers from this on are written in groups of three digits.
const LEAST_GROUPED: u64 = 10_000;

/// A range of whole numbers, with a tick at each multiple of `step`.
pub struct ChartAxis {
    least: u64,
    /// More than `least`.
    most: u64,
    step: u64,
}

impl ChartAxis {
    /// From zero to the first tick that reaches `most`, in at most `max_steps` steps.
    pub fn from_zero(most: u64, max_steps: u64) -> Self {
        let most = most.max(1);
        let step = round_step(most, max_steps);
        Self {
            least: 0,
            most: most.div_ceil(step).saturating_mul(step),
            step,
        }
    }

    /// This range, in at most `max_steps` steps. A single number gets one on each side.
    pub fn spanning(mut least: u64, mut most: u64, max_steps: u64) -> Self {
        if least == most {
            least = least.saturating_sub(1);
            most = most.saturating_add(1);
        }
        let step = round_step(most - least, max_steps);

        // A run of 200 frames ends at generation 199, and its axis looks better ending at 200.
        if let Some(next_tick) = most.checked_next_multiple_of(step)
            && next_tick - most <= step / 5
        {
            most = next_tick;
        }
        Self { least, most, step }
    }

    pub fn ticks(&self) -> Vec<u64> {
        let multiples = self.least.div_ceil(self.step)..=self.most / self.step;
        multiples.map(|multiple| multiple * self.step).collect()
    }

    /// How far along an axis of `length` pixels a number lies, in the coordinates of a path.
    pub fn offset(&self, value: u64, length: i64) -> i64 {
        let part = u128::from(value - self.least) * (length * PIXEL) as u128;
        (part / u128::from(self.most - self.least)) as i64
    }
}

/// The least of 1, 2, 5, 10, 20 and so on that covers `span` in `max_steps` steps, which are 2 or more.
fn round_step(span: u64, max_steps: u64) -> u64 {
    let least = span.div_ceil(max_steps).max(1);
    let power = 10_u64.pow(least.ilog10());

    for factor in [1, 2, 5] {
        if factor * power >= least {
            return factor * power;
        }
    }
    10 * power
}

/// A tick's number, on an axis that goes up to `most`.
pub fn label(value: u64, most: u64) -> String {
    let digits = value.to_string();
    if most < LEAST_GROUPED {
        return digits;
    }

    let mut grouped = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round() {
        assert_eq!(
            ChartAxis::from_zero(319, 6).ticks(),
            [0, 100, 200, 300, 400]
        );
        assert_eq!(ChartAxis::from_zero(0, 6).ticks(), [0, 1]);
        assert_eq!(
            ChartAxis::spanning(95, 161, 4).ticks(),
            [100, 120, 140, 160]
        );
        assert_eq!(ChartAxis::spanning(0, 199, 2).ticks(), [0, 100, 200]);
        assert_eq!(ChartAxis::spanning(7, 7, 10).ticks(), [6, 7, 8]);
        assert_eq!(
            ChartAxis::spanning(0, u64::MAX, 2).ticks(),
            [0, 10_u64.pow(19)]
        );
    }

    #[test]
    fn long_numbers_are_grouped() {
        assert_eq!(label(5000, 9000), "5000");
        assert_eq!(label(5000, 10_000), "5,000");
        assert_eq!(label(200_000, 1_000_000), "200,000");
    }
}
