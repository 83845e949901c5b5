//! Writing RLE that Golly reads.

use std::io::{self, Write};

use crate::life::{RuleSpec, World};

const LINE_LENGTH: usize = 70;

/// Writes the cells moved by `shift`, with their position, generation and rule.
pub fn write_rle(
    out: &mut impl Write,
    world: &World,
    rule: &RuleSpec,
    shift: (i64, i64),
) -> io::Result<()> {
    let bounds = world.bounds();
    let (left, top) = bounds.map_or((0, 0), |bounds| (bounds.left, bounds.top));
    let (width, height) = bounds.map_or((0, 0), |bounds| bounds.size());
    let (x, y) = if bounds.is_some() {
        (left + shift.0, top + shift.1)
    } else {
        (0, 0)
    };
    writeln!(out, "#CXRLE Pos={x},{y} Gen={}", world.generation())?;
    writeln!(out, "x = {width}, y = {height}, rule = {rule}")?;

    let mut line = Vec::new();
    let mut put = |count: u64, symbol: &[u8]| -> io::Result<()> {
        let start = line.len();
        match count {
            0 => return Ok(()),
            1 => {}
            _ => write!(line, "{count}")?,
        }
        line.extend_from_slice(symbol);
        if line.len() > LINE_LENGTH {
            out.write_all(&line[..start])?;
            out.write_all(b"\n")?;
            line.drain(..start);
        }
        Ok(())
    };
    let two_states = rule.rule.states() == 2;
    let (mut x, mut y) = (left, top);
    world.for_each_run(|run| {
        put(run.y.abs_diff(y), b"$")?;
        put(
            run.x.abs_diff(if run.y == y { x } else { left }),
            if two_states { b"b" } else { b"." },
        )?;
        (x, y) = (run.end(), run.y);
        match ((run.state - 1) / 24, b'A' + (run.state - 1) % 24) {
            _ if two_states => put(run.length, b"o"),
            (0, letter) => put(run.length, &[letter]),
            (group, letter) => put(run.length, &[b'p' + group - 1, letter]),
        }
    })?;
    put(1, b"!")?;
    line.push(b'\n');
    out.write_all(&line)
}
