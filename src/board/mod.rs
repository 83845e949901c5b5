//! Boards: rectangles of live and dead cells, as people's own Life programs save them.

#![allow(dead_code, unused_imports)]

mod cells;

pub use cells::Board;
