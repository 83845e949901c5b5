//! `lifegif.toml`: shared defaults and a list of assets.

use std::path::{Path, PathBuf};

use super::Animation;
use crate::compare::Comparison;
use crate::error::Result;
use crate::input::Input;
use crate::options::{ManifestEntry, read_manifest};
use crate::run;

/// The assets that a `lifegif.toml` lists.
///
/// ```toml
/// [defaults]
/// theme = "light"
///
/// [[asset]]
/// output = "docs/gun.gif"
/// pattern = "gosper-gun"
/// seamless = true
/// ```
#[derive(Clone, Debug)]
pub struct Manifest {
    assets: Vec<Asset>,
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pictures_read: Vec<PathBuf>,
}

/// One file that a manifest describes.
#[derive(Clone, Debug)]
pub struct Asset {
    path: PathBuf,
    animation: Animation,
    is_video: bool,
}

impl Asset {
    fn new(entry: ManifestEntry) -> Self {
        Self {
            is_video: entry.target.format.is_video(),
            path: entry.path,
            animation: Animation(entry.options),
        }
    }

    /// Where it goes: its `output`, joined to the manifest's folder.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What it shows.
    pub fn animation(&self) -> &Animation {
        &self.animation
    }

    /// Whether it is a video, which cannot be compared as a golden.
    pub fn is_video(&self) -> bool {
        self.is_video
    }

    /// Checks only that the file is there and within its `max-bytes`, which is all that can be
    /// asked of a video.
    pub fn check_bytes(&self) -> Result<Comparison> {
        run::check_bytes(&self.animation.0, &self.path().into())
    }
}

impl Manifest {
    /// Reads a manifest, and the patterns and pictures that it names, which are on disk in any case.
    pub fn open(file: impl Into<Input>) -> Result<Self> {
        let contents = read_manifest(&file.into())?;
        Ok(Self {
            assets: contents.entries.into_iter().map(Asset::new).collect(),
            pictures_read: contents.pictures_read,
        })
    }

    /// The assets, in the order listed.
    pub fn assets(&self) -> &[Asset] {
        &self.assets
    }
}

/// The files that checking a manifest reads: its assets, and those that they are made from.
#[cfg(feature = "cli")]
pub fn files_named_by(manifest: &Manifest) -> Vec<&Path> {
    let mut files = Vec::new();
    for asset in &manifest.assets {
        files.push(asset.path());
        files.extend(asset.animation.0.input_paths());
    }
    for picture in &manifest.pictures_read {
        files.push(picture);
    }
    files
}
