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
//! A small file can describe trillions of cells, so the whole tree is read and measured before
//! any cell is made.

use super::reader::PatternReader;
use super::syntax::CellPosition;
use crate::error::{Error, Result};
use crate::input::lines::Lines;
use crate::math::set_bits;
use crate::pattern::placement::Anchor;

const STATES_LEAF_LEVEL: u32 = 1;
const DRAWN_LEAF_LEVEL: u32 = 3;
const DRAWN_LEAF_SIDE: usize = 1 << DRAWN_LEAF_LEVEL;

/// The level of the squares of 64×64 in which cells are stored, and by which memory is reckoned.
const TILE_LEVEL: u32 = 6;

/// The largest square whose corners fit in an `i128`.
const MAX_LEVEL: u32 = 126;

/// The node number that stands for an empty square.
const EMPTY: u32 = 0;

/// One line of the tree.
struct MacrocellNode {
    level: u32,
    /// How many squares of 64×64 in it have cells. A smaller node counts as one, if it has any.
    tiles: u64,
    content: MacrocellContent,
}

/// Lists of four go north-west, north-east, south-west, south-east.
enum MacrocellContent {
    /// 8×8 live or dead cells, row by row from the lowest bit.
    Bits(u64),
    /// The states of 2×2 cells.
    States([u8; 4]),
    /// The numbers of four earlier nodes.
    Quarters([u32; 4]),
}

/// Reads a macrocell file, starting at its signature.
pub fn read(reader: &mut PatternReader, mut lines: Lines<'_>) -> Result<()> {
    reader.pattern.anchor = Anchor::Absolute;
    let _signature = reader.next_line(&mut lines);

    let mut nodes = Vec::new();
    while let Some(line) = reader.next_line(&mut lines) {
        if line.starts_with('#') {
            read_comment(reader, line)?;
        } else if line.starts_with(['.', '*', '$']) {
            nodes.push(read_drawn_leaf(line)?);
        } else {
            nodes.push(read_numbered_node(reader, line, &nodes)?);
        }
    }

    let Some(root) = nodes.last() else {
        return Ok(());
    };
    reader.cells.check_room(root.tiles)?;

    // Golly centres the root one row down. Moving the cells afterwards keeps the nodes in line
    // with the tiles, so that they take no more than were counted.
    reader.shift_down = 1;
    let corner = -half_side(root);
    expand(reader, &nodes, root, corner, corner)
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

fn read_drawn_leaf(line: &str) -> Result<MacrocellNode> {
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

    Ok(MacrocellNode {
        level: DRAWN_LEAF_LEVEL,
        tiles: u64::from(bits != 0),
        content: MacrocellContent::Bits(bits),
    })
}

fn read_numbered_node(
    reader: &mut PatternReader,
    line: &str,
    earlier: &[MacrocellNode],
) -> Result<MacrocellNode> {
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

    if level == STATES_LEAF_LEVEL {
        leaf_of_states(reader, quarters)
    } else {
        branch(level, quarters, earlier)
    }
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

fn leaf_of_states(reader: &mut PatternReader, numbers: [u32; 4]) -> Result<MacrocellNode> {
    let mut states = [0; 4];
    for (state, number) in states.iter_mut().zip(numbers) {
        *state = u8::try_from(number).map_err(|_| Error::input("a state is past 255"))?;
        reader.note_state(*state);
    }

    Ok(MacrocellNode {
        level: STATES_LEAF_LEVEL,
        tiles: u64::from(states != [0; 4]),
        content: MacrocellContent::States(states),
    })
}

fn branch(level: u32, quarters: [u32; 4], earlier: &[MacrocellNode]) -> Result<MacrocellNode> {
    let quarter_level = level - 1;
    let mut tiles: u64 = 0;

    for number in quarters {
        if number == EMPTY {
            continue;
        }
        match earlier.get(number as usize - 1) {
            Some(quarter) if quarter.level == quarter_level => {
                tiles = tiles.saturating_add(quarter.tiles);
            }
            _ => {
                return Err(Error::input(format!(
                    "node {number} is not an earlier node of level {quarter_level}"
                )));
            }
        }
    }

    // Up to this size, all four quarters lie in the same tile.
    if level <= TILE_LEVEL {
        tiles = tiles.min(1);
    }
    Ok(MacrocellNode {
        level,
        tiles,
        content: MacrocellContent::Quarters(quarters),
    })
}

/// Adds the cells of `node`, with its top-left corner at (`left`, `top`).
fn expand(
    reader: &mut PatternReader,
    nodes: &[MacrocellNode],
    node: &MacrocellNode,
    left: i128,
    top: i128,
) -> Result<()> {
    // A tree of nothing but empty squares could otherwise take for ever.
    if node.tiles == 0 {
        return Ok(());
    }

    let corner = CellPosition::clamped(left, top);
    match node.content {
        MacrocellContent::Bits(bits) => {
            for bit in set_bits(bits) {
                let x = corner.x + (bit % DRAWN_LEAF_SIDE) as i64;
                let y = corner.y + (bit / DRAWN_LEAF_SIDE) as i64;
                reader.push_live_cell(x, y)?;
            }
        }
        MacrocellContent::States(states) => {
            for (index, state) in (0..).zip(states) {
                let x = corner.x + index % 2;
                let y = corner.y + index / 2;
                reader.cells.push(x, y, 1, state)?;
            }
        }
        MacrocellContent::Quarters(quarters) => {
            let half = half_side(node);
            for (index, number) in (0..).zip(quarters) {
                if number != EMPTY {
                    let quarter = &nodes[number as usize - 1];
                    let quarter_left = left + (index % 2) * half;
                    let quarter_top = top + (index / 2) * half;
                    expand(reader, nodes, quarter, quarter_left, quarter_top)?;
                }
            }
        }
    }
    Ok(())
}

fn half_side(node: &MacrocellNode) -> i128 {
    1 << (node.level - 1)
}
