//! How crowded a square of cells is, in the few grades that a zoomed-out picture shows.

/// The grades above 0, from a lone cell to a crowd.
pub const DENSITY_GRADES: usize = 6;

/// The least count of each grade, for squares of one size.
#[derive(Clone, Copy)]
pub struct DensityScale([u64; DENSITY_GRADES]);

impl DensityScale {
    /// One cell earns the first grade and half the square the last. Those between take half as many
    /// as the next.
    pub fn new(side: u64) -> Self {
        let area = u128::from(side) * u128::from(side);

        let mut thresholds = [1; DENSITY_GRADES];
        for (index, threshold) in thresholds.iter_mut().enumerate().skip(1) {
            let halvings = DENSITY_GRADES - index;
            let count = area.div_ceil(1 << halvings);
            *threshold = u64::try_from(count).unwrap_or(u64::MAX);
        }
        Self(thresholds)
    }

    /// Appends the grade of each count.
    pub fn add_grades(self, counts: &[u64], grades: &mut Vec<u8>) {
        let start = grades.len();
        grades.resize(start + counts.len(), 0);

        // Most of a zoomed-out picture is empty, and is passed over in stretches.
        for (counts, grades) in counts.chunks(32).zip(grades[start..].chunks_mut(32)) {
            if counts.iter().fold(0, |any, count| any | count) == 0 {
                continue;
            }
            for (grade, &count) in grades.iter_mut().zip(counts) {
                *grade = self.grade(count);
            }
        }
    }

    /// 0 for no cells.
    #[inline]
    pub fn grade(self, count: u64) -> u8 {
        let mut grade = 0;
        for threshold in self.0 {
            grade += u8::from(count >= threshold);
        }
        grade
    }
}
