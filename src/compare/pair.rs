//! An expected value beside the actual one.

/// The same property of the two animations that are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair<T> {
    pub expected: T,
    pub actual: T,
}

impl<T> Pair<T> {
    pub fn map<U>(self, convert: impl Fn(T) -> U) -> Pair<U> {
        Pair {
            expected: convert(self.expected),
            actual: convert(self.actual),
        }
    }
}
