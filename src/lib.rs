//! Conway's Game of Life as animated images and video.

mod encode;
mod error;
mod font;
mod life;
mod numbers;
mod raster;
mod render;
mod seed;
mod simd;
mod words;
