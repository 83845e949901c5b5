//! The outputs that are not frames: `--stats`, `--plot` and `--save-state`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::folders::NewFolders;
use super::staged::{Delivery, Staged};
use super::target::{OutputStorage, STDOUT, Target};
use super::transaction::Transaction;
use crate::error::{Error, Result};
use crate::life::{Census, World};
use crate::limits::MAX_SAVED_CELLS;
use crate::pattern::write_state;
use crate::plot::{Plot, PlotFormat};
use crate::progress::Monitor;
use crate::render::Scene;
use crate::spelling::Argument;

const STATS_HEADER: &str = "generation,population,births,deaths";

/// A file that needs no encoder, such as statistics or the picture of a difference. It
/// appears whole or not at all.
struct Record {
    path: PathBuf,
    file: Staged,
}

impl Record {
    fn open(
        path: &Path,
        storage: OutputStorage,
        delivery: Delivery,
        folders: &mut NewFolders,
    ) -> Result<Self> {
        let failed = |cause: io::Error| Error::io("write", path.display(), &cause);

        let file = if storage == OutputStorage::Memory {
            Staged::memory(path)
        } else if path == Path::new(STDOUT) {
            Staged::stdout(delivery).map_err(failed)?
        } else {
            Staged::file(path, delivery, folders).map_err(failed)?
        };
        file.check_replaceable().map_err(failed)?;
        Ok(Self {
            path: path.into(),
            file,
        })
    }

    /// Runs `write` on the file, and names the file if that fails.
    pub fn write(&mut self, write: impl FnOnce(&mut Staged) -> io::Result<()>) -> Result<()> {
        write(&mut self.file).map_err(|cause| Error::io("write", self.path.display(), &cause))
    }

    fn deliver(&mut self, monitor: &mut Monitor<'_>) -> Result<()> {
        self.write(Staged::flush)?;
        self.file.deliver(monitor)
    }

    fn put_in_place(self, transaction: &mut Transaction) -> Result<()> {
        self.file
            .put_in_place(transaction)
            .map_err(|cause| Error::io("write", self.path.display(), &cause))
    }
}

/// A file that asks whether to stop as it is written, since a large state takes minutes.
struct Polled<'a, 'm> {
    file: &'a mut Staged,
    monitor: &'a mut Monitor<'m>,
    /// The error that stopped it, which an `io::Error` would not keep.
    interruption: &'a mut Option<Error>,
}

impl Write for Polled<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Err(error) = self.monitor.poll(bytes.len()) {
            *self.interruption = Some(error);
            return Err(io::ErrorKind::Other.into());
        }
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Where the records of a job go.
#[derive(Clone, Default)]
pub struct RecordPaths {
    pub stats: Option<PathBuf>,
    pub state: Option<PathBuf>,
    pub plot: Option<PathBuf>,
}

impl RecordPaths {
    pub fn all(&self) -> Vec<&Path> {
        let paths = self.stats.iter().chain(&self.state).chain(&self.plot);
        paths.map(PathBuf::as_path).collect()
    }

    /// Refuses a name that says another format than the record's.
    pub fn check_extensions(&self, storage: OutputStorage) -> Result<()> {
        for path in self.stats.iter().chain(&self.state) {
            check_not_named_as_picture(path, storage)?;
        }
        if let Some(path) = &self.plot {
            PlotFormat::of(path)?;
        }
        Ok(())
    }
}

/// The records of a job. They go through the same steps as its [outputs](super::Output).
#[derive(Default)]
pub struct Records {
    stats: Option<Record>,
    state: Option<Record>,
    plot_file: Option<Record>,
    /// What goes into `plot_file` at the end.
    plot: Option<Plot>,
}

impl Records {
    /// There must be a `plot` if there is a path for one.
    pub fn open(
        paths: &RecordPaths,
        storage: OutputStorage,
        plot: Option<Plot>,
        folders: &mut NewFolders,
    ) -> Result<Self> {
        let mut records = Self {
            plot,
            ..Self::default()
        };
        if let Some(path) = &paths.stats {
            let mut record = Record::open(path, storage, Delivery::AsWritten, folders)?;
            record.write(|file| writeln!(file, "{STATS_HEADER}"))?;
            records.stats = Some(record);
        }
        if let Some(path) = &paths.state {
            records.state = Some(Record::open(path, storage, Delivery::AtTheEnd, folders)?);
        }
        if let Some(path) = &paths.plot {
            records.plot_file = Some(Record::open(path, storage, Delivery::AtTheEnd, folders)?);
        }
        Ok(records)
    }

    fn all(&self) -> impl Iterator<Item = &Record> {
        self.stats.iter().chain(&self.state).chain(&self.plot_file)
    }

    /// Whether they must be given every frame's scene, with its census.
    pub fn needs_census(&self) -> bool {
        self.stats.is_some() || self.plot.is_some()
    }

    /// How many files there are to write.
    pub fn file_count(&self) -> usize {
        self.all().count()
    }

    /// Whether no record is still being written: there is none, or each one's reader has gone.
    pub fn are_all_closed(&self) -> bool {
        self.all().all(|record| record.file.is_closed())
    }

    /// Adds a frame to the plot and the statistics.
    pub fn add(&mut self, scene: &Scene, monitor: &mut Monitor<'_>) -> Result<()> {
        if let Some(plot) = &mut self.plot {
            plot.add(scene.generation, scene.census.population);
        }
        let Some(stats) = &mut self.stats else {
            return Ok(());
        };

        let Census {
            population,
            births,
            deaths,
        } = scene.census;
        stats
            .write(|file| writeln!(file, "{},{population},{births},{deaths}", scene.generation))?;
        stats.file.keep_pace(monitor)
    }

    /// Draws the plot and saves the state. The last frame's universe is only asked for if it is wanted.
    pub fn finish<'m>(
        &mut self,
        monitor: &mut Monitor<'m>,
        last_world: impl FnOnce(&mut Monitor<'m>) -> Result<World>,
    ) -> Result<()> {
        if let (Some(plot), Some(record)) = (&self.plot, &mut self.plot_file) {
            let bytes = plot.encode()?;
            record.write(|file| file.write_all(&bytes))?;
        }
        let Some(state) = &mut self.state else {
            return Ok(());
        };

        let world = last_world(monitor)?;
        if world.population() > MAX_SAVED_CELLS {
            return Err(Error::limit(format!(
                "{}: {} cells are past the limit of 2^32",
                Argument::SaveState,
                world.population()
            )));
        }

        let mut interruption = None;
        let written = state.write(|file| {
            let mut polled = Polled {
                file,
                monitor,
                interruption: &mut interruption,
            };
            write_state(&mut polled, &world)
        });
        interruption.map_or(written, Err)
    }

    /// Writes all that is buffered, and waits until pipes and devices have taken it.
    pub fn deliver(&mut self, monitor: &mut Monitor<'_>) -> Result<()> {
        let records = [&mut self.stats, &mut self.state, &mut self.plot_file];
        for record in records.into_iter().flatten() {
            record.deliver(monitor)?;
        }
        Ok(())
    }

    /// Gives the files their own names.
    pub fn put_in_place(self, transaction: &mut Transaction) -> Result<()> {
        let records = [self.stats, self.state, self.plot_file];
        for record in records.into_iter().flatten() {
            record.put_in_place(transaction)?;
        }
        Ok(())
    }
}

fn check_not_named_as_picture(path: &Path, storage: OutputStorage) -> Result<()> {
    if Target::stored_in(storage, path, None).is_ok() {
        return Err(Error::option(format!(
            "{} and {} write text, and {} names a picture; use .csv or .rle",
            Argument::Stats,
            Argument::SaveState,
            path.display()
        )));
    }
    Ok(())
}

/// Writes one file that is no part of a job, whole or not at all.
pub fn write_whole_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut folders = NewFolders::default();
    let mut record = Record::open(path, OutputStorage::Disk, Delivery::AtTheEnd, &mut folders)?;
    record.write(|file| file.write_all(bytes))?;
    record.deliver(&mut Monitor::default())?;

    let is_one_file = true;
    Transaction::run(is_one_file, |transaction| record.put_in_place(transaction))
}
