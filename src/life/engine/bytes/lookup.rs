//! The kernel for any rule that looks at a 3×3 square: it asks the rule, and keeps the answers.

use super::kernel::{ByteKernel, KernelNeeds, PaddedCells};
use crate::life::Rule;

/// A rule with no more states than this has a place for every answer.
const MOST_STATES_IN_TABLE: u16 = 4;
const TABLE_BITS_PER_CELL: u32 = 2;

/// Other rules keep 2 to the power of this many answers, of 16 bytes each.
const CACHE_BITS: u32 = 18;

/// Cells are skipped in groups of this many where all around them is empty.
const GROUP: usize = 8;

/// A group of cells with one more on either side, in each of three rows.
type GroupRows<'a> = [&'a [u8]; 3];

pub struct LookupKernel {
    rule: Rule,
    answers: Answers,
}

/// Both kinds start as zeros, which the system hands out without touching the memory.
enum Answers {
    /// By the nine cells, each in two bits: one more than the answer, or 0 if it is not known.
    Table(Vec<u8>),
    /// By a hash of the nine cells: those cells, and the answer in the lowest byte. A newer entry
    /// replaces an older one. Zeros say that empty space stays empty, which is true.
    Cache(Vec<u128>),
}

impl LookupKernel {
    /// The rule must be [local](Rule::is_local).
    pub fn new(rule: &Rule) -> Self {
        debug_assert!(rule.is_local());

        let answers = if rule.states() <= MOST_STATES_IN_TABLE {
            Answers::Table(vec![0; 1 << (9 * TABLE_BITS_PER_CELL)])
        } else {
            Answers::Cache(vec![0; 1 << CACHE_BITS])
        };
        Self {
            rule: rule.clone(),
            answers,
        }
    }
}

impl ByteKernel for LookupKernel {
    fn needs(&self) -> KernelNeeds {
        KernelNeeds {
            range: 1,
            side_margin: 1,
            column_step: GROUP as i64,
            work_per_64_cells: 24,
        }
    }

    fn step(&mut self, patch: &PaddedCells, _generation: u64, next: &mut [u8]) {
        for (y, next_row) in next.chunks_exact_mut(patch.width).enumerate() {
            let (groups, _) = next_row.as_chunks_mut::<GROUP>();

            for (index, group) in groups.iter_mut().enumerate() {
                let part_of = |row: usize| &patch.row(row)[index * GROUP..][..GROUP + 2];
                let rows = [part_of(y), part_of(y + 1), part_of(y + 2)];

                if rows.iter().all(|&row| row == [0; GROUP + 2]) {
                    *group = [0; GROUP];
                    continue;
                }
                match &mut self.answers {
                    Answers::Table(table) => step_by_table(&self.rule, table, rows, group),
                    Answers::Cache(cache) => step_by_cache(&self.rule, cache, rows, group),
                }
            }
        }
    }
}

#[inline(always)]
fn step_by_table(rule: &Rule, table: &mut [u8], rows: GroupRows, next: &mut [u8; GROUP]) {
    let columns = columns_of(rows, TABLE_BITS_PER_CELL);
    let column_bits = 3 * TABLE_BITS_PER_CELL;

    for (x, state) in next.iter_mut().enumerate() {
        let index = (columns[x] << column_bits | columns[x + 1]) << column_bits | columns[x + 2];
        let entry = &mut table[index as usize];
        if *entry == 0 {
            *entry = ask(rule, rows, x) + 1;
        }
        *state = *entry - 1;
    }
}

#[inline(always)]
fn step_by_cache(rule: &Rule, cache: &mut [u128], rows: GroupRows, next: &mut [u8; GROUP]) {
    // Odd numbers with well-mixed bits.
    const MIXERS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xc2b2_ae3d_27d4_eb4f];

    let columns = columns_of(rows, u8::BITS);

    for (x, state) in next.iter_mut().enumerate() {
        let sides = u64::from(columns[x]) << 24 | u64::from(columns[x + 2]);
        let middle = u64::from(columns[x + 1]);
        let key = u128::from(sides) << 64 | u128::from(middle << 8);
        let hash = sides.wrapping_mul(MIXERS[0]) ^ middle.wrapping_mul(MIXERS[1]);

        let entry = &mut cache[(hash >> (u64::BITS - CACHE_BITS)) as usize];
        if *entry & !0xff != key {
            *entry = key | u128::from(ask(rule, rows, x));
        }
        *state = *entry as u8;
    }
}

/// Each column of three cells as one number.
#[inline(always)]
fn columns_of([above, here, below]: GroupRows, bits_per_cell: u32) -> [u32; GROUP + 2] {
    let mut columns = [0; GROUP + 2];
    for (x, column) in columns.iter_mut().enumerate() {
        let upper = u32::from(above[x]) << bits_per_cell | u32::from(here[x]);
        *column = upper << bits_per_cell | u32::from(below[x]);
    }
    columns
}

/// The rule's answer for the square whose left column is `x`.
#[cold]
fn ask(rule: &Rule, rows: GroupRows, x: usize) -> u8 {
    rule.next_state(std::array::from_fn(|cell| rows[cell / 3][x + cell % 3]))
}
