//! Golly's macrocell files: a quadtree in which equal squares are written once.
//!
//! After the `[M2]` signature, each line is a comment or a node, and the last node is the root.
//! A node of level k is a square of 2^k cells a side.
//!
//! | Line | Node |
//! |---|---|
//! | `.*$..*$***$` | 8×8 cells of two states; `$` ends a row |
//! | `1 nw ne sw se` | 2×2 cells, given by their states |
//! | `k nw ne sw se` | Four earlier nodes of level k - 1, counted from 1; 0 is an empty square |
//!
//! A small file can describe trillions of cells, so they are kept as the tree that they are.

use super::reader::PatternReader;
use crate::error::{Error, Result};
use crate::input::lines::Lines;
use crate::life::{CellTree, Cells, TreeContent};
use crate::pattern::placement::Anchor;

const STATES_LEAF_LEVEL: u32 = 1;
const DRAWN_LEAF_LEVEL: u32 = 3;
const DRAWN_LEAF_SIDE: usize = 1 << DRAWN_LEAF_LEVEL;

/// The largest square whose corners fit in an `i128`.
const MAX_LEVEL: u32 = 126;

/// So many nodes take as much memory as a square of 64×64 cells does.
const NODES_PER_SQUARE: u64 = 8;

/// The node number that stands for an empty square.
const EMPTY: u32 = 0;

/// Reads a macrocell file, starting at its signature.
pub fn read(reader: &mut PatternReader, mut lines: Lines<'_>) -> Result<()> {
    reader.pattern.anchor = Anchor::Absolute;
    let _signature = reader.next_line(&mut lines);

    let mut tree = CellTree::default();
    while let Some(line) = reader.next_line(&mut lines) {
        if line.starts_with('#') {
            read_comment(reader, line)?;
        } else if line.starts_with(['.', '*', '$']) {
            tree.push(DRAWN_LEAF_LEVEL, read_drawn_leaf(line)?);
        } else {
            read_numbered_node(reader, line, &mut tree)?;
        }
        reader
            .cells
            .check_room(u64::from(tree.root()) / NODES_PER_SQUARE)?;
    }

    // Golly centres the root one row down.
    reader.pattern.cells = Cells::from_tree(tree)?.shifted((0, 1));
    Ok(())
}

fn read_comment(reader: &mut PatternReader, line: &str) -> Result<()> {
    match line.split_once(char::is_whitespace) {
        Some(("#R", rule)) => reader.set_rule(rule.trim()),
        Some(("#G", generation)) => reader.set_generation(generation)?,
        Some(("#N", name)) => reader.offer_name(name),
        _ => {}
    }
    Ok(())
}

fn read_drawn_leaf(line: &str) -> Result<TreeContent> {
    let mut bits = 0;
    for (y, row) in line.split('$').enumerate() {
        for (x, character) in row.chars().enumerate() {
            if character != '.' && character != '*' {
                return Err(Error::input(format!(
                    "'{character}' is not a cell of a macrocell leaf"
                )));
            }
            if x >= DRAWN_LEAF_SIDE || y >= DRAWN_LEAF_SIDE {
                return Err(Error::input("a leaf holds more than 8×8 cells"));
            }
            if character == '*' {
                bits |= 1 << (y * DRAWN_LEAF_SIDE + x);
            }
        }
    }

    Ok(TreeContent::Bits(bits))
}

fn read_numbered_node(reader: &mut PatternReader, line: &str, tree: &mut CellTree) -> Result<()> {
    let Some([level @ 1..=u32::MAX, quarters @ ..]) = five_numbers(line) else {
        return Err(Error::input(
            "a macrocell node is five numbers: its level and its four quarters",
        ));
    };
    if level > MAX_LEVEL {
        return Err(Error::limit(format!(
            "the pattern's square is 2^{level} cells across, which is too large"
        )));
    }

    let content = if level == STATES_LEAF_LEVEL {
        leaf_of_states(reader, quarters)?
    } else {
        branch(level, quarters, tree)?
    };
    tree.push(level, content);
    Ok(())
}

fn five_numbers(line: &str) -> Option<[u32; 5]> {
    let mut words = line.split_whitespace();
    let mut numbers = [0; 5];
    for number in &mut numbers {
        *number = words.next()?.parse().ok()?;
    }

    if words.next().is_some() {
        return None;
    }
    Some(numbers)
}

fn leaf_of_states(reader: &mut PatternReader, numbers: [u32; 4]) -> Result<TreeContent> {
    let mut states = [0; 4];
    for (state, number) in states.iter_mut().zip(numbers) {
        *state = u8::try_from(number).map_err(|_| Error::input("a state is past 255"))?;
        reader.note_state(*state);
    }

    Ok(TreeContent::States(states))
}

fn branch(level: u32, quarters: [u32; 4], earlier: &CellTree) -> Result<TreeContent> {
    let quarter_level = level - 1;

    for number in quarters {
        let fits = earlier
            .node(number)
            .is_some_and(|quarter| quarter.level == quarter_level);
        if number != EMPTY && !fits {
            return Err(Error::input(format!(
                "node {number} is not an earlier node of level {quarter_level}"
            )));
        }
    }
    Ok(TreeContent::Quarters(quarters))
}
