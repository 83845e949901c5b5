//! Reading a `@TREE`.
//!
//! ```text
//! num_states=2
//! num_neighbors=4
//! num_nodes=9
//! 1 0 1            level 1: the new state, for each state of the centre
//! 2 0 0            a higher level: a node of the level below, counted from 0, for each state
//! ```

use super::sections::{Section, setting_in, state_count, words};
use crate::error::{Error, Result};
use crate::life::{TableNeighbourhood, Tree};
use crate::messages::quoted;

/// The level of a root that looks at the centre and eight neighbours.
const MAX_LEVEL: u32 = 9;

pub fn read(section: &Section<'_>) -> Result<Tree> {
    let mut reader = TreeReader::default();
    let last_line = section.read_each(|line| reader.read_line(line))?;
    reader
        .finish()
        .map_err(|error| section.locate(last_line, error))
}

#[derive(Default)]
struct TreeReader {
    states: Option<u16>,
    neighbourhood: Option<TableNeighbourhood>,
    stated_nodes: Option<u32>,
    /// Of each node so far.
    levels: Vec<u8>,
    entries: Vec<u32>,
}

impl TreeReader {
    fn read_line(&mut self, line: &str) -> Result<()> {
        match setting_in(line) {
            Some((key, value)) if self.levels.is_empty() => self.read_setting(&key, value),
            _ => self.read_node(line),
        }
    }

    fn read_setting(&mut self, key: &str, value: &str) -> Result<()> {
        match (key, value) {
            ("num_states", _) => self.states = Some(state_count(value)?),
            ("num_nodes", _) => self.stated_nodes = Some(number(value)?),
            ("num_neighbors", "4") => self.neighbourhood = Some(TableNeighbourhood::VonNeumann),
            ("num_neighbors", "8") => self.neighbourhood = Some(TableNeighbourhood::Moore),
            ("num_neighbors", _) => return Err(Error::input("num_neighbors must be 4 or 8")),
            _ => {
                let key = quoted(key);
                return Err(Error::input(format!("a tree has no setting {key}")));
            }
        }
        Ok(())
    }

    fn settings(&self) -> Result<(u16, TableNeighbourhood)> {
        let missing = || Error::input("a tree must start with num_states= and num_neighbors=");
        self.states.zip(self.neighbourhood).ok_or_else(missing)
    }

    fn read_node(&mut self, line: &str) -> Result<()> {
        let (states, _) = self.settings()?;
        let mut words = words(line);

        let level = number(words.next().unwrap_or_default())?;
        if !(1..=MAX_LEVEL).contains(&level) {
            return Err(Error::input(format!(
                "a node's level must be from 1 to {MAX_LEVEL}, not {level}"
            )));
        }

        let start = self.entries.len();
        for word in words {
            let entry = number(word)?;
            self.check_entry(entry, level as u8, states)?;
            self.entries.push(entry);
        }

        let count = self.entries.len() - start;
        if count != usize::from(states) {
            return Err(Error::input(format!(
                "a node needs an entry for each of the {states} states, and this one has {count}"
            )));
        }
        self.levels.push(level as u8);
        Ok(())
    }

    /// Each entry leads one level down, so no path can loop.
    fn check_entry(&self, entry: u32, level: u8, states: u16) -> Result<()> {
        if level == 1 {
            if entry >= u32::from(states) {
                return Err(Error::input(format!("the rule has no state {entry}")));
            }
            return Ok(());
        }

        let below = level - 1;
        if self.levels.get(entry as usize) != Some(&below) {
            return Err(Error::input(format!(
                "node {entry} is not an earlier node of level {below}; nodes count from 0"
            )));
        }
        Ok(())
    }

    fn finish(self) -> Result<Tree> {
        let (states, neighbourhood) = self.settings()?;

        let nodes = self.levels.len();
        if let Some(stated) = self.stated_nodes
            && stated as usize != nodes
        {
            return Err(Error::input(format!(
                "num_nodes is {stated}, and the tree has {nodes}"
            )));
        }

        let root_level = neighbourhood.ring().len() as u8 + 1;
        if self.levels.last() != Some(&root_level) {
            return Err(Error::input(format!(
                "the last node is the root, and must be of level {root_level}"
            )));
        }
        Ok(Tree::new(states, neighbourhood, self.entries))
    }
}

fn number(word: &str) -> Result<u32> {
    word.parse()
        .map_err(|_| Error::input(format!("{} is not a number below 2^32", quoted(word))))
}
