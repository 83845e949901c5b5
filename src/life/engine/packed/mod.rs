//! The engines that pack 64 cells into a word and step them with bitwise operations.
//!
//! They run any rule that looks at a 3×3 neighbourhood of live and dead cells. They differ only in
//! their [`Storage`], which is where the words lie: in a [`DenseGrid`] or a [`TiledPlane`].
//!
//! - To step, a storage hands its rows to the rule's [kernel], and then to [decay].
//! - To answer questions, a storage shows its words as [blocks](block), which [survey] reads.

mod block;
mod decay;
mod grid;
pub(super) mod kernel;
mod plane;
mod storage;
mod survey;

use std::any::Any;
use std::sync::Arc;

use fearless_simd::Level;

pub use self::grid::DenseGrid;
use self::kernel::Stepper;
pub use self::plane::TiledPlane;
use self::storage::Storage;
use super::{Advance, Census, Engine, Occupancy, RunVisitor, matching};
use crate::error::Result;
use crate::life::bit_planes::planes_of;
use crate::life::rule::Transitions;
use crate::life::{Bitmap, Rect, Word};
use crate::math::set_bits;

/// Each word is stored for two generations.
const BYTES_PER_WORD: u64 = 2 * size_of::<u64>() as u64;

/// Packed cells with the compiled rule that steps them.
#[derive(Clone)]
pub struct PackedEngine<S> {
    storage: S,
    stepper: Arc<Stepper>,
}

impl<S> PackedEngine<S> {
    pub fn new(storage: S, transitions: &Transitions, level: Level) -> Self {
        Self {
            storage,
            stepper: Arc::new(Stepper::new(transitions, level)),
        }
    }
}

impl<S: Storage> Engine for PackedEngine<S> {
    fn add(&mut self, word: Word) -> Result<()> {
        for plane in set_bits(planes_of(word.state)) {
            self.storage.add(plane, word)?;
        }
        Ok(())
    }

    fn check_room(&self, area: Rect) -> Result<()> {
        self.storage.check_room(area)
    }

    fn advance(&mut self, generation: u64, wanted: u64) -> Result<Advance> {
        self.storage.advance(&self.stepper, generation, wanted)
    }

    fn occupancy(&self, area: Rect) -> Occupancy {
        survey::occupancy(&self.storage, area, self.stepper.level())
    }

    fn census(&self, area: Rect) -> Census {
        survey::census(&self.storage, area, self.stepper.level())
    }

    fn capture(&self, area: Rect) -> Bitmap {
        survey::capture(&self.storage, area)
    }

    fn densities(&self, area: Rect, side: u64) -> Vec<u64> {
        survey::densities(&self.storage, area, side, self.stepper.level())
    }

    fn visit_runs(&self, area: Rect, visit: &mut RunVisitor) {
        // A visitor that breaks off knows that it did.
        let _ = survey::visit_runs(&self.storage, area, visit);
    }

    fn is_matched_by(&self, other: &dyn Engine, area: Rect, shift: (i64, i64)) -> bool {
        match (other as &dyn Any).downcast_ref::<Self>() {
            Some(other) => survey::is_matched_by(&self.storage, &other.storage, area, shift),
            None => matching::is_matched_by(self, other, area, shift),
        }
    }

    fn snapshot(&self) -> Box<dyn Engine> {
        Box::new(self.clone())
    }

    fn word_count(&self) -> usize {
        self.storage.word_count()
    }

    fn memory_bytes(&self) -> u64 {
        self.word_count() as u64 * BYTES_PER_WORD
    }
}
