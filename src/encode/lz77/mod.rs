//! The compression that PNG and WebP have in common: LZ77, and then Huffman codes.
//!
//! Both formats store a picture as literal bytes and copies of earlier bytes. They differ only in
//! how lengths and distances are numbered, which is their [`Alphabet`].
//!
//! A general compressor would search at every byte. This one is given [`Rows`], in which a row that
//! repeats is there only once, and it goes by runs of equal bytes. Start with [`matcher`]: for a few
//! rows at a time, [`search`] lists the copies that are possible, and [`choice`] takes those that
//! save the most at the current [`prices`].

mod alphabet;
mod band;
mod bits;
mod candidates;
mod choice;
mod code_lengths;
mod compare;
mod hash_chain;
mod huffman;
mod limits;
mod matcher;
mod packing;
mod prices;
mod rows;
mod search;
mod tokens;

pub use alphabet::{Alphabet, CodeSymbol};
pub use bits::BitWriter;
pub use code_lengths::CodeLengths;
pub use huffman::{HuffmanCode, MAX_CODE_BITS};
pub use limits::Effort;
pub use matcher::tokenize;
pub use packing::BitOrder;
pub use rows::Rows;
pub use tokens::Tokens;
