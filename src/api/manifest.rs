//! `lifegif.toml`: shared defaults and a list of assets.

use std::fmt;
use std::path::{Path, PathBuf};

use super::Animation;
use crate::compare::Comparison;
use crate::encode::Format;
use crate::error::Result;
use crate::input::Input;
use crate::options::{ManifestEntry, ManifestPlot, read_manifest};
use crate::run::{self, Job, KeptPlot, Summary};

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
    plots: Vec<PlotAsset>,
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pictures_read: Vec<PathBuf>,
}

/// One picture or video that a manifest describes.
#[derive(Clone, Debug)]
pub struct Asset {
    path: PathBuf,
    animation: Animation,
    format: Format,
}

impl Asset {
    fn new(entry: ManifestEntry) -> Self {
        Self {
            format: entry.target.format,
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
        self.format.is_video()
    }

    /// Checks only that the file is there and within its `max-bytes`.
    pub fn check_bytes(&self) -> Result<Comparison> {
        run::check_bytes(&self.animation.0, &self.path().into())
    }
}

/// A chart of the population, which an asset's `plot` names.
#[derive(Clone)]
pub struct PlotAsset(KeptPlot);

impl PlotAsset {
    fn new(plot: ManifestPlot) -> Self {
        Self(KeptPlot {
            path: plot.path,
            options: plot.options,
            picture: plot.picture,
        })
    }

    /// Where it goes: its `plot`, joined to the manifest's folder.
    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// Draws it in memory and compares that with its file. A mismatch or a missing file is a
    /// value, not an error.
    pub fn compare(&self) -> Result<Comparison> {
        self.0.check(&mut Job::default())
    }

    /// Writes it if it is missing, broken or shows something else. None if it was up to date.
    ///
    /// It takes any lively seed and any choices of `auto` from its asset's picture, so update that first.
    pub fn update(&self) -> Result<Option<Summary>> {
        self.0.update(&mut Job::default())
    }
}

impl fmt::Debug for PlotAsset {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_tuple("PlotAsset")
            .field(&self.0.path)
            .finish()
    }
}

impl Manifest {
    /// Reads a manifest, and the patterns and pictures that it names, which are on disk in any case.
    pub fn open(file: impl Into<Input>) -> Result<Self> {
        let contents = read_manifest(&file.into())?;
        Ok(Self {
            assets: contents.entries.into_iter().map(Asset::new).collect(),
            plots: contents.plots.into_iter().map(PlotAsset::new).collect(),
            pictures_read: contents.pictures_read,
        })
    }

    /// The pictures and videos, in the order listed.
    pub fn assets(&self) -> &[Asset] {
        &self.assets
    }

    /// The plots, in the order listed.
    pub fn plots(&self) -> &[PlotAsset] {
        &self.plots
    }
}

/// The manifest with these options on top of those of every asset and plot.
#[cfg(feature = "cli")]
pub fn with_options(mut manifest: Manifest, options: &[(&str, &str)]) -> Result<Manifest> {
    use crate::options::Origin;

    for asset in &mut manifest.assets {
        asset.animation.0.set_all(options, Origin::Flags)?;
    }
    for plot in &mut manifest.plots {
        plot.0.options.set_all(options, Origin::Flags)?;
    }
    Ok(manifest)
}

/// Checks an asset that is a video, by its recipe.
#[cfg(feature = "cli")]
pub fn check_video(asset: &Asset) -> Result<run::VideoCheck> {
    run::check_video(&asset.animation.0, &asset.path().into(), asset.format)
}

/// Refuses a manifest in which a sequence would write or remove the file of an asset or a plot.
#[cfg(feature = "cli")]
pub fn check_files_are_apart(manifest: &Manifest) -> Result<()> {
    let mut files = Vec::new();
    for asset in &manifest.assets {
        files.push((asset.path(), &asset.animation.0));
    }
    for plot in &manifest.plots {
        files.push((plot.path(), &plot.0.options));
    }
    run::check_goldens_are_apart(&files)
}

/// The files that checking a manifest reads: its assets, and those that they are made from.
#[cfg(feature = "cli")]
pub fn files_named_by(manifest: &Manifest) -> Vec<&Path> {
    let mut files = Vec::new();
    for asset in &manifest.assets {
        files.push(asset.path());
        files.extend(asset.animation.0.input_paths());
    }
    for plot in &manifest.plots {
        files.push(plot.path());
        files.extend(plot.0.options.input_paths());
    }
    for picture in &manifest.pictures_read {
        files.push(picture);
    }
    files
}
