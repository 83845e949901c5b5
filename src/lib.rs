//! Conway's Game of Life as animated images and video.

mod error;
mod life;
mod numbers;
mod simd;
mod words;
