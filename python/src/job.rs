//! Animations, and what can be made of them.

use std::path::PathBuf;
use std::sync::Mutex;

use lifegif::{Animation, Format, Picture, Summary};
use pyo3::prelude::*;

use crate::boundary::{as_keyword, call};
use crate::file::Source;
use crate::frames::Frames;
use crate::options::borrowed;

type Warnings = Vec<String>;
/// The number of a board, and the x, y, width and height of a part of it.
type Window = (u64, i64, i64, u64, u64);

/// The library's `Animation`.
#[pyclass(frozen, module = "lifegif._native")]
pub struct Job(Animation);

#[pymethods]
impl Job {
    /// Starts from the recipe in a picture, or else from the defaults.
    #[new]
    fn new(py: Python<'_>, picture: Option<PathBuf>) -> PyResult<Self> {
        call(py, || match picture {
            Some(path) => Picture::open(path)?.animation().map(Self),
            None => Ok(Self(Animation::default())),
        })
    }

    fn with_options(&self, py: Python<'_>, options: Vec<(String, String)>) -> PyResult<Self> {
        call(py, || self.0.clone().options(borrowed(&options)).map(Self))
    }

    fn with_file(&self, py: Python<'_>, name: &str, file: Source) -> PyResult<Self> {
        call(py, || {
            self.0.clone().option_file(name, file.input()).map(Self)
        })
    }

    fn without(&self, py: Python<'_>, name: &str) -> PyResult<Self> {
        call(py, || self.0.clone().without(name).map(Self))
    }

    fn boards_needed(&self, py: Python<'_>) -> PyResult<Option<u64>> {
        call(py, || self.0.boards_needed())
    }

    fn levels_shown(&self, py: Python<'_>) -> PyResult<Option<Vec<Window>>> {
        let Some(shown) = call(py, || self.0.levels_shown())? else {
            return Ok(None);
        };

        let mut windows = Vec::new();
        for (board, area) in shown {
            windows.push((board, area.x(), area.y(), area.width(), area.height()));
        }
        Ok(Some(windows))
    }

    fn first_part(&self, py: Python<'_>, format: &str, bytes: u64) -> PyResult<Option<Self>> {
        let part = call(py, || self.0.first_part(format.parse()?, bytes))?;
        Ok(part.map(Self))
    }

    fn save(
        &self,
        py: Python<'_>,
        path: PathBuf,
        stats: Option<PathBuf>,
        plot: Option<PathBuf>,
        state: Option<PathBuf>,
    ) -> PyResult<Warnings> {
        call(py, || {
            let mut export = self.0.export().file(path);
            if let Some(path) = stats {
                export = export.stats(path);
            }
            if let Some(path) = plot {
                export = export.plot(path);
            }
            if let Some(path) = state {
                export = export.save_state(path);
            }
            export.run().map(warnings_of)
        })
    }

    /// The file, its number of frames, and the warnings.
    fn encode(&self, py: Python<'_>, format: &str) -> PyResult<(Vec<u8>, u64, Warnings)> {
        call(py, || {
            let format: Format = format.parse()?;
            let export = self.0.export().file_or("the output", format);
            let (summary, files) = export.run_in_memory()?;

            let bytes = files.into_values().next().unwrap_or_default();
            Ok((bytes, summary.frames(), warnings_of(summary)))
        })
    }

    fn render(&self, py: Python<'_>) -> PyResult<Frames> {
        let frames = call(py, || self.0.render())?;
        Ok(Frames(Mutex::new(frames)))
    }

    fn update_golden(&self, py: Python<'_>, path: PathBuf) -> PyResult<Warnings> {
        call(py, || self.0.export().golden(path).run().map(warnings_of))
    }

    /// None for a match. Otherwise the differences in words and, if pixels differ, as a PNG.
    fn compare(
        &self,
        py: Python<'_>,
        path: PathBuf,
    ) -> PyResult<Option<(String, Option<Vec<u8>>)>> {
        call(py, || {
            let comparison = self.0.compare(path)?.spelled(as_keyword);
            if comparison.is_match() {
                return Ok(None);
            }
            Ok(Some((comparison.to_string(), comparison.diff_image()?)))
        })
    }
}

fn warnings_of(summary: Summary) -> Warnings {
    summary.spelled(as_keyword).warnings().to_vec()
}
