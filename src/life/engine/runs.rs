//! Runs of cells, as every engine hands them over.

use std::ops::ControlFlow;

/// Neighbouring cells of one row in one state, which is never 0.
#[derive(Clone, Copy)]
pub struct CellRun {
    pub x: i64,
    pub y: i64,
    pub length: u64,
    pub state: u8,
}

impl CellRun {
    /// One past the last column.
    pub fn end(&self) -> i64 {
        self.x + self.length as i64
    }
}

/// Takes one run of cells, and says whether it wants more.
pub type RunVisitor<'a> = dyn FnMut(CellRun) -> ControlFlow<()> + 'a;

/// Joins cells that come in reading order into runs, for a visitor.
pub struct RunJoiner<'a, 'b> {
    /// The run that the next cell may lengthen.
    run: Option<CellRun>,
    visit: &'a mut RunVisitor<'b>,
}

impl<'a, 'b> RunJoiner<'a, 'b> {
    pub fn new(visit: &'a mut RunVisitor<'b>) -> Self {
        Self { run: None, visit }
    }

    #[inline]
    pub fn add_cell(&mut self, x: i64, y: i64, state: u8) -> ControlFlow<()> {
        match &mut self.run {
            Some(run) if run.end() == x && run.y == y && run.state == state => run.length += 1,
            _ => {
                self.end_run()?;
                self.run = Some(CellRun {
                    x,
                    y,
                    length: 1,
                    state,
                });
            }
        }
        ControlFlow::Continue(())
    }

    /// Hands over the run so far. It must be called after the last cell.
    #[inline]
    pub fn end_run(&mut self) -> ControlFlow<()> {
        match self.run.take() {
            Some(run) => (self.visit)(run),
            None => ControlFlow::Continue(()),
        }
    }
}
