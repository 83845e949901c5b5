//! Writing RLE that Golly reads.

use std::io::{self, Write};

use super::runs::{RLE_PREFIXES, STATES_PER_PREFIX};
use crate::life::{Rect, RuleSpec, World};

const MAX_LINE_LENGTH: usize = 70;

/// Writes all that it takes to continue: the cells in Golly's coordinates, and any rule file.
pub fn write_state(out: &mut impl Write, world: &World) -> io::Result<()> {
    write_rle(out, world, &world.rule_spec(), world.shift_to_golly())?;

    match world.rule().file_text() {
        Some(file) => write!(out, "\n{file}"),
        None => Ok(()),
    }
}

/// Writes the cells moved by `shift`, with their position, generation and rule.
pub fn write_rle(
    out: &mut impl Write,
    world: &World,
    rule: &RuleSpec,
    shift: (i64, i64),
) -> io::Result<()> {
    let with_walls = world.with_walls_shown();
    let world = with_walls.as_ref().unwrap_or(world);

    let generation = world.generation();
    let Some(bounds) = world.bounds() else {
        write_header(out, Rect::new(0, 0, 0, 0), generation, rule)?;
        return writeln!(out, "!");
    };

    let (dx, dy) = shift;
    let shifted = Rect::new(
        bounds.left + dx,
        bounds.top + dy,
        bounds.width(),
        bounds.height(),
    );
    write_header(out, shifted, generation, rule)?;

    let mut writer = RunWriter {
        out,
        line: Vec::new(),
        has_two_states: world.rule().states() == 2,
    };
    // Where the cell after the last one written would be.
    let mut x = bounds.left;
    let mut y = bounds.top;

    world.for_each_run(|run| {
        if run.y != y {
            writer.write_run(run.y.abs_diff(y), b"$")?;
            x = bounds.left;
            y = run.y;
        }
        writer.write_dead_cells(run.x.abs_diff(x))?;
        x = run.end();
        writer.write_cells(run.length, run.state)
    })?;
    writer.finish()
}

fn write_header(
    out: &mut impl Write,
    bounds: Rect,
    generation: u64,
    rule: &RuleSpec,
) -> io::Result<()> {
    let (width, height) = bounds.size();
    writeln!(
        out,
        "#CXRLE Pos={},{} Gen={generation}",
        bounds.left, bounds.top
    )?;
    writeln!(out, "x = {width}, y = {height}, rule = {rule}")
}

/// Writes runs, and breaks lines between them.
struct RunWriter<W> {
    out: W,
    /// The line that is being filled.
    line: Vec<u8>,
    /// Two states are written as `b` and `o`, and more as `.` and capitals.
    has_two_states: bool,
}

impl<W: Write> RunWriter<W> {
    fn write_dead_cells(&mut self, count: u64) -> io::Result<()> {
        let symbol = if self.has_two_states { b"b" } else { b"." };
        self.write_run(count, symbol)
    }

    /// Writes cells of a state above 0.
    fn write_cells(&mut self, count: u64, state: u8) -> io::Result<()> {
        if self.has_two_states {
            return self.write_run(count, b"o");
        }

        let capital = b'A' + (state - 1) % STATES_PER_PREFIX;
        let prefix_number = (state - 1) / STATES_PER_PREFIX;
        if prefix_number == 0 {
            return self.write_run(count, &[capital]);
        }
        let prefix = *RLE_PREFIXES.start() as u8 + prefix_number - 1;
        self.write_run(count, &[prefix, capital])
    }

    fn write_run(&mut self, count: u64, symbol: &[u8]) -> io::Result<()> {
        if count == 0 {
            return Ok(());
        }

        let run_start = self.line.len();
        if count > 1 {
            write!(self.line, "{count}")?;
        }
        self.line.extend_from_slice(symbol);

        // A run that does not fit starts the next line.
        if self.line.len() > MAX_LINE_LENGTH {
            self.out.write_all(&self.line[..run_start])?;
            self.out.write_all(b"\n")?;
            self.line.drain(..run_start);
        }
        Ok(())
    }

    fn finish(mut self) -> io::Result<()> {
        self.write_run(1, b"!")?;
        self.line.push(b'\n');
        self.out.write_all(&self.line)
    }
}
