//! A list in which each value is stored once, with a hash table to find it by.

use std::hint::black_box;

/// What tells the items of an [`Interner`] apart.
pub trait Keyed: Copy {
    fn hash(&self) -> u32;
    fn has_key_of(&self, other: &Self) -> bool;
}

/// Mixes two words into 32 bits, by folding their 128-bit product.
#[inline]
pub fn mix(a: u64, b: u64) -> u32 {
    // Any odd numbers with well-mixed bits will do. These are from the digits of pi.
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x1319_8a2e_0370_7345);
    let folded = product as u64 ^ (product >> 64) as u64;
    (folded ^ (folded >> 32)) as u32
}

/// An item's hash and its index. With the hash at hand, a probe need not read other items.
#[derive(Clone, Copy, Default)]
struct IndexSlot {
    hash: u32,
    /// 0 if the slot is free.
    index: u32,
}

const LEAST_SLOTS: usize = 1 << 10;

/// Item 0 is the blank that it was made with. That is never looked up.
pub struct Interner<T> {
    pub items: Vec<T>,
    /// A power of two of them, at most two thirds in use.
    slots: Vec<IndexSlot>,
}

impl<T: Keyed> Interner<T> {
    /// An item, with its share of the slots while the table doubles.
    pub const BYTES_PER_ITEM: u64 = (size_of::<T>() + 9 * size_of::<IndexSlot>() / 2) as u64;

    pub fn new(blank: T) -> Self {
        Self::of(vec![blank])
    }

    /// An interner of items that all differ.
    pub fn of(items: Vec<T>) -> Self {
        let count = (items.len() * 2).next_power_of_two().max(LEAST_SLOTS);
        let mut slots = vec![IndexSlot::default(); count];
        for (index, item) in (0..).zip(&items).skip(1) {
            let hash = item.hash();
            place(&mut slots, IndexSlot { hash, index });
        }
        Self { items, slots }
    }

    /// Starts to fetch an item's slot from memory, so that several fetches overlap.
    #[inline]
    pub fn prepare(&self, item: &T) {
        black_box(self.slots[item.hash() as usize & (self.slots.len() - 1)].index);
    }

    /// The index of the item with this one's key. It is added if there is none.
    #[inline]
    pub fn index_of(&mut self, item: T) -> u32 {
        let hash = item.hash();
        let mask = self.slots.len() - 1;

        let mut place = hash as usize & mask;
        loop {
            let slot = self.slots[place];
            if slot.index == 0 {
                break;
            }
            if slot.hash == hash && self.items[slot.index as usize].has_key_of(&item) {
                return slot.index;
            }
            place = (place + 1) & mask;
        }

        let index = self.items.len() as u32;
        self.items.push(item);
        self.slots[place] = IndexSlot { hash, index };
        if 3 * self.items.len() > 2 * self.slots.len() {
            self.grow();
        }
        index
    }

    #[cold]
    fn grow(&mut self) {
        let mut slots = vec![IndexSlot::default(); 2 * self.slots.len()];
        for &slot in self.slots.iter().filter(|slot| slot.index != 0) {
            place(&mut slots, slot);
        }
        self.slots = slots;
    }

    /// Takes the items out, and frees the table.
    pub fn take_items(&mut self) -> Vec<T> {
        self.slots = Vec::new();
        std::mem::take(&mut self.items)
    }
}

/// Puts a slot in the first free place from its own on.
fn place(slots: &mut [IndexSlot], slot: IndexSlot) {
    let mask = slots.len() - 1;
    let mut place = slot.hash as usize & mask;
    while slots[place].index != 0 {
        place = (place + 1) & mask;
    }
    slots[place] = slot;
}
