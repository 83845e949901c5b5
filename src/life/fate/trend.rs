//! Finding the law that a population follows, which says when a closer look is worthwhile.

/// Samples that a law must hold for, at the least.
const LEAST_EVIDENCE: usize = 16;

/// How a population changes from one period to the next.
#[derive(Clone, Copy)]
pub enum Growth {
    None,
    /// By the same number each time, as a gun's or a puffer's does.
    Linear,
    /// By a number that itself grows evenly, as a breeder's does.
    Quadratic,
}

impl Growth {
    /// How often differences must be taken before they are constant.
    fn degree(self) -> usize {
        match self {
            Self::None => 0,
            Self::Linear => 1,
            Self::Quadratic => 2,
        }
    }
}

/// An exact law of the latest samples. Both numbers count samples.
#[derive(Clone, Copy)]
pub struct Trend {
    pub period: usize,
    /// The first sample that follows the law.
    pub since: usize,
}

/// The shortest period with which the populations have lately grown in this way.
pub fn find(populations: &[i64], growth: Growth) -> Option<Trend> {
    let count = populations.len();
    let degree = growth.degree();

    // A settled pattern is then proved to be so. Growth cannot be, so it needs more evidence.
    // A sawtooth rises evenly for up to half of its time.
    let window = match growth {
        Growth::None => count / 8,
        Growth::Linear => count * 3 / 5,
        Growth::Quadratic => count / 4,
    };

    for period in 1..count {
        let evidence = window.max(2 * period).max(LEAST_EVIDENCE);
        let span = (degree + 1) * period;
        if span + evidence > count {
            break;
        }

        let follows_law = |&end: &usize| difference(populations, end, period, degree + 1) == 0;
        let held_for = (span..count).rev().take_while(follows_law).count();
        if held_for < evidence {
            continue;
        }

        if degree > 0 && difference(populations, count - 1, period, degree) <= 0 {
            return None;
        }
        let since = count - held_for - span;
        return Some(Trend { period, since });
    }
    None
}

/// The difference of this order, between samples a period apart that finish at `end`.
fn difference(populations: &[i64], end: usize, period: usize, order: usize) -> i64 {
    if order == 0 {
        return populations[end];
    }
    let later = difference(populations, end, period, order - 1);
    let earlier = difference(populations, end - period, period, order - 1);
    later - earlier
}
