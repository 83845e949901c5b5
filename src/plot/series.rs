//! The populations of a run of any length, thinned to what a chart can show.

use std::collections::BTreeMap;

/// Several times the pixels across a chart.
const MAX_BUCKETS: usize = 4096;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct SeriesSample {
    pub generation: u64,
    pub population: u64,
}

/// What is kept of some neighbouring generations. No peak or dip is lost.
#[derive(Clone, Copy)]
pub struct Bucket {
    pub first: SeriesSample,
    pub last: SeriesSample,
    pub lowest: SeriesSample,
    pub highest: SeriesSample,
}

impl Bucket {
    pub fn of(sample: SeriesSample) -> Self {
        Self {
            first: sample,
            last: sample,
            lowest: sample,
            highest: sample,
        }
    }

    /// Of equal populations the earliest is kept, so the order of adding makes no difference.
    pub fn add(&mut self, sample: SeriesSample) {
        self.first = self.first.min(sample);
        self.last = self.last.max(sample);

        let beats = |held: SeriesSample, is_further: bool| {
            is_further || (sample.population == held.population && sample < held)
        };
        if beats(self.lowest, sample.population < self.lowest.population) {
            self.lowest = sample;
        }
        if beats(self.highest, sample.population > self.highest.population) {
            self.highest = sample;
        }
    }

    fn samples(self) -> [SeriesSample; 4] {
        [self.first, self.lowest, self.highest, self.last]
    }
}

/// Samples in buckets, which double in width whenever there are too many.
#[derive(Default)]
pub struct Series {
    /// By generation, less its lowest `shift` bits.
    buckets: BTreeMap<u64, Bucket>,
    shift: u32,
}

impl Series {
    pub fn add(&mut self, sample: SeriesSample) {
        self.insert(sample);

        while self.buckets.len() > MAX_BUCKETS {
            self.shift += 1;
            let narrow = std::mem::take(&mut self.buckets);
            for sample in narrow.into_values().flat_map(Bucket::samples) {
                self.insert(sample);
            }
        }
    }

    fn insert(&mut self, sample: SeriesSample) {
        let key = sample.generation >> self.shift;
        self.buckets
            .entry(key)
            .or_insert(Bucket::of(sample))
            .add(sample);
    }

    /// The samples that were kept, from the earliest on.
    pub fn samples(&self) -> Vec<SeriesSample> {
        let buckets = self.buckets.values().copied();
        let mut samples: Vec<SeriesSample> = buckets.flat_map(Bucket::samples).collect();
        samples.sort_unstable();
        samples.dedup();
        samples
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(generation: u64) -> SeriesSample {
        let population = match generation {
            123_457 => 900,
            77_777 => 1,
            _ => 50 + generation % 3,
        };
        SeriesSample {
            generation,
            population,
        }
    }

    #[test]
    fn a_long_run_keeps_few_samples_with_its_ends_and_extremes_in_either_order() {
        let mut forward = Series::default();
        let mut backward = Series::default();
        for generation in 0..=300_000 {
            forward.add(sample(generation));
            backward.add(sample(300_000 - generation));
        }

        let kept = forward.samples();
        assert!(kept.len() <= 4 * MAX_BUCKETS);
        for generation in [0, 77_777, 123_457, 300_000] {
            assert!(kept.contains(&sample(generation)), "{generation}");
        }
        assert_eq!(kept, backward.samples());
    }
}
