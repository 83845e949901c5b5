//! The value of an option that can be given several times.

use std::ops::Deref;

use super::{Context, Value};
use crate::error::{Error, Result};
use crate::options::row::{OptionKind, Row};

/// The items in the order in which they were given. The row's range is that of their number.
#[derive(Clone)]
pub struct List<T>(Vec<T>);

impl<T> List<T> {
    /// Adds an item to a list that may not have been begun.
    pub fn push_to(list: &mut Option<Self>, item: T) {
        list.get_or_insert(Self(Vec::new())).0.push(item);
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(items.into_iter().collect())
    }
}

impl<T: Value> Value for List<T> {
    const KIND: OptionKind = T::KIND;
    const IS_LIST: bool = true;

    /// Empty text is an empty list, with which a later layer can clear an earlier one's.
    fn read(text: &str, context: Context<'_>) -> Result<Self> {
        if text.is_empty() {
            return Ok(Self(Vec::new()));
        }
        Ok(Self(vec![T::read(text, context)?]))
    }

    fn to_texts(&self) -> Vec<String> {
        self.iter().flat_map(T::to_texts).collect()
    }

    fn merge(&mut self, later: Self) {
        self.0.extend(later.0);
    }

    fn check(&self, row: &Row) -> Result<()> {
        if self.len() as u64 > row.most {
            return Err(Error::limit(format!(
                "{} can be given at most {} times, not {}",
                row.opt,
                row.most,
                self.len()
            )));
        }

        for item in self.iter() {
            item.check(row)?;
        }
        Ok(())
    }
}
