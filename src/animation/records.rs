//! The outputs that are not pictures: `--stats` and `--save-state`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::output::{NewFolders, Staged, Target};
use crate::error::{Error, Result};
use crate::life::{Census, World};
use crate::render::Scene;
use crate::seed::write_rle;

/// The name that stands for standard output.
pub const STDOUT: &str = "-";

/// A file of text that appears whole or not at all.
pub struct Record {
    path: PathBuf,
    file: Staged,
}

impl Record {
    pub fn open(path: &Path, folders: &mut NewFolders) -> Result<Self> {
        let file = match path == Path::new(STDOUT) {
            true => Staged::stream(Box::new(io::stdout()), true),
            false => Staged::file(path, true, folders),
        };
        let file = file.map_err(|cause| Error::io("write", path.display(), &cause))?;
        Ok(Self { path: path.into(), file })
    }

    pub fn write(&mut self, write: impl FnOnce(&mut Staged) -> io::Result<()>) -> Result<()> {
        write(&mut self.file).map_err(|cause| Error::io("write", self.path.display(), &cause))
    }

    pub fn commit(self) -> Result<()> {
        self.file.commit().map_err(|cause| Error::io("write", self.path.display(), &cause))
    }
}

pub struct Records {
    stats: Option<Record>,
    state: Option<Record>,
}

impl Records {
    pub fn open(stats: Option<&Path>, state: Option<&Path>, folders: &mut NewFolders) -> Result<Self> {
        if let Some(path) = stats.into_iter().chain(state).find(|path| Target::new(path, None).is_ok()) {
            return Err(Error::option(format!(
                "--stats and --save-state write text, and {} names a picture; use .csv or .rle",
                path.display()
            )));
        }
        let mut stats = stats.map(|path| Record::open(path, folders)).transpose()?;
        stats.iter_mut().try_for_each(|stats| {
            stats.write(|file| writeln!(file, "generation,population,births,deaths"))
        })?;
        Ok(Self { stats, state: state.map(|path| Record::open(path, folders)).transpose()? })
    }

    pub fn has_stats(&self) -> bool {
        self.stats.is_some()
    }

    pub fn add(&mut self, scene: &Scene) -> Result<()> {
        let Census { population, births, deaths } = scene.census;
        let row = |file: &mut Staged| writeln!(file, "{},{population},{births},{deaths}", scene.generation);
        self.stats.as_mut().map_or(Ok(()), |stats| stats.write(row))
    }

    /// Writes all that is left. The last frame's universe is only asked for if it is to be saved.
    pub fn finish(&mut self, last_world: impl FnOnce() -> Result<World>) -> Result<()> {
        if let Some(state) = &mut self.state {
            let world = last_world()?;
            state.write(|file| write_rle(file, &world, &world.rule_spec(), world.shift_to_golly()))?;
        }
        self.stats.iter_mut().chain(&mut self.state).try_for_each(|record| record.write(Staged::flush))
    }

    pub fn commit(self) -> Result<()> {
        self.stats.into_iter().chain(self.state).try_for_each(Record::commit)
    }
}
