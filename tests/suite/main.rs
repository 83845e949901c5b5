//! The tests of the command and the library, as users meet them.
//!
//! Those marked `#[ignore]` need an outside program, and fail without it.

mod action;
mod boards;
mod browser;
mod budget;
mod cameras;
mod check;
mod compatibility;
mod docs;
mod figures;
mod file_sizes;
mod fonts;
mod formats;
mod fuzz;
mod hashlife;
mod help;
mod hexagons;
mod installing;
mod library;
mod looks;
mod loops;
mod manifest;
mod memory;
mod messages;
mod other_producers;
mod outputs;
mod patterns;
mod placing;
mod play;
mod plots;
mod ranges;
mod recipes;
mod reference_engine;
mod refusals;
mod released_renders;
mod rule_files;
mod seeds;
mod soups;
mod support;
mod svg;
mod time;
mod validators;
mod verify;
mod video;
mod views;
