//! Golly's macrocell files: a quadtree in which equal squares are written once.

use super::source::Lines;
use super::{Reader, keep_first};
use crate::error::{Error, Result};
use crate::math::set_bits;
use crate::pattern::placement::Anchor;

/// The largest square whose corners fit in an `i128`.
const MAX_LEVEL: u64 = 126;

enum Content {
    /// 8×8 cells of two states, a byte for each row.
    Rows([u8; 8]),
    /// 2×2 cells of any state.
    States([u8; 4]),
    /// The numbers of four earlier nodes; 0 is empty.
    Quarters([u32; 4]),
}

struct Node {
    /// The side is 2 to this power.
    level: u8,
    /// The squares of 64×64 cells in it that are not empty. Known before any cell is made.
    squares: u64,
    content: Content,
}

pub fn read(reader: &mut Reader, mut lines: Lines<'_>) -> Result<()> {
    reader.pattern.anchor = Anchor::Absolute;
    let mut nodes = Vec::new();
    reader.next_line(&mut lines);
    while let Some(line) = reader.next_line(&mut lines) {
        match line.split_once(char::is_whitespace) {
            Some(("#R", rule)) => reader.set_rule(rule.trim()),
            Some(("#G", generation)) => reader.set_generation(generation)?,
            Some(("#N", name)) => keep_first(&mut reader.pattern.name, name),
            _ if line.starts_with('#') => {}
            _ if line.starts_with(['.', '*', '$']) => nodes.push(read_leaf(line)?),
            _ => nodes.push(read_branch(reader, line, &nodes)?),
        }
    }
    let Some(root) = nodes.last() else {
        return Ok(());
    };
    reader.cells.check_room(root.squares)?;
    let half = 1i128 << (root.level - 1);
    // Golly centres the root one row down. Shifting afterwards keeps squares whole.
    reader.shift = (0, 1);
    expand(reader, &nodes, root, -half, -half)
}

fn read_leaf(line: &str) -> Result<Node> {
    let mut rows = [0u8; 8];
    for (y, row) in line.split('$').enumerate() {
        for (x, character) in row.chars().enumerate() {
            match character {
                '.' | '*' if x >= 8 || y >= 8 => {
                    return Err(Error::input("a leaf holds more than 8×8 cells"));
                }
                '.' | '*' => rows[y] |= u8::from(character == '*') << x,
                _ => {
                    return Err(Error::input(format!(
                        "'{character}' is not a cell of a macrocell leaf"
                    )));
                }
            }
        }
    }
    Ok(Node {
        level: 3,
        squares: u64::from(rows != [0; 8]),
        content: Content::Rows(rows),
    })
}

fn read_branch(reader: &mut Reader, line: &str, nodes: &[Node]) -> Result<Node> {
    let numbers: Option<Vec<u32>> = line
        .split_whitespace()
        .take(6)
        .map(|word| word.parse().ok())
        .collect();
    let Some(&[level @ 1..=u32::MAX, nw, ne, sw, se]) = numbers.as_deref() else {
        return Err(Error::input(
            "a macrocell node is five numbers: its level and its four quarters",
        ));
    };
    let quarters = [nw, ne, sw, se];
    if u64::from(level) > MAX_LEVEL {
        return Err(Error::limit(format!(
            "the pattern's square is 2^{level} cells across, which is too large"
        )));
    } else if level == 1 {
        if quarters.iter().any(|&state| state > 255) {
            return Err(Error::input("a state is past 255"));
        }
        let states = quarters.map(|state| state as u8);
        states
            .into_iter()
            .for_each(|state| reader.note_state(state));
        return Ok(Node {
            level: 1,
            squares: u64::from(states != [0; 4]),
            content: Content::States(states),
        });
    }
    let mut squares = 0u64;
    for number in quarters.into_iter().filter(|&number| number != 0) {
        let quarter = nodes
            .get(number as usize - 1)
            .filter(|node| u32::from(node.level) == level - 1);
        let wrong = || {
            Error::input(format!(
                "node {number} is not an earlier node of level {}",
                level - 1
            ))
        };
        squares = squares.saturating_add(quarter.ok_or_else(wrong)?.squares);
    }
    let squares = if level <= 6 { squares.min(1) } else { squares };
    Ok(Node {
        level: level as u8,
        squares,
        content: Content::Quarters(quarters),
    })
}

fn expand(reader: &mut Reader, nodes: &[Node], node: &Node, x: i128, y: i128) -> Result<()> {
    // Out of range either way; the builder says so.
    let narrow = |coordinate: i128| coordinate.clamp(-(1 << 60), 1 << 60) as i64;
    let (left, top) = (narrow(x), narrow(y));
    match node.content {
        // A tree of nothing but empty squares could otherwise take for ever.
        _ if node.squares == 0 => Ok(()),
        Content::Rows(rows) => set_bits(u64::from_le_bytes(rows)).try_for_each(|cell| {
            reader
                .cells
                .push(left + cell as i64 % 8, top + cell as i64 / 8, 1, 1)
        }),
        Content::States(states) => (0..4).zip(states).try_for_each(|(cell, state)| {
            reader.cells.push(left + cell % 2, top + cell / 2, 1, state)
        }),
        Content::Quarters(quarters) => {
            let half = 1i128 << (node.level - 1);
            (0..4)
                .zip(quarters)
                .filter(|&(_, number)| number != 0)
                .try_for_each(|(place, number)| {
                    expand(
                        reader,
                        nodes,
                        &nodes[number as usize - 1],
                        x + place % 2 * half,
                        y + place / 2 * half,
                    )
                })
        }
    }
}
