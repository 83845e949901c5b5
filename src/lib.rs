//! Conway's Game of Life as animated images and video.

mod error;
mod font;
mod life;
mod numbers;
mod seed;
mod simd;
mod words;
