//! The variables of a table, and the sets of states that they and plain numbers stand for.

use std::collections::HashMap;

use super::sections::words;
use crate::error::{Error, Result};
use crate::life::StateSet;
use crate::limits::{MAX_TABLE_VARIABLES, MAX_VARIABLE_VALUES};
use crate::messages::quoted;

#[derive(Clone, Copy)]
struct Variable {
    set: u32,
    /// Its values once the variables in it are written out, repeats included.
    length: usize,
}

pub struct Variables<'a> {
    states: u16,
    /// First each state alone, and then the set of each variable.
    sets: Vec<StateSet>,
    by_name: HashMap<&'a str, Variable>,
}

impl<'a> Variables<'a> {
    pub fn new(states: u16) -> Self {
        let mut sets = vec![StateSet::default(); usize::from(states)];
        for (set, state) in sets.iter_mut().zip(0..=u8::MAX) {
            set.insert(state);
        }

        Self {
            states,
            sets,
            by_name: HashMap::new(),
        }
    }

    /// Reads what follows `var`, as in `a={0,1,b}`, `a{0,1}` or `a=b`. It replaces an earlier
    /// variable of its name.
    pub fn define(&mut self, text: &'a str) -> Result<()> {
        let malformed = || Error::input("a variable is written as in var a={0,1,2}");
        let (name, list) = text
            .trim()
            .split_once(['=', '{', ' ', '\t'])
            .ok_or_else(malformed)?;
        if self.sets.len() - usize::from(self.states) == MAX_TABLE_VARIABLES {
            return Err(Error::limit(format!(
                "a table may have at most {MAX_TABLE_VARIABLES} variables"
            )));
        }

        let mut set = StateSet::default();
        let mut length = 0;
        for word in list.split(['=', '{', '}']).flat_map(words) {
            let part = self.look_up(word)?;
            length += part.length;
            if length > MAX_VARIABLE_VALUES {
                return Err(Error::limit(format!(
                    "a variable may expand to at most {MAX_VARIABLE_VALUES} values"
                )));
            }

            for &state in self.states_in(part.set) {
                set.insert(state);
            }
        }
        if length == 0 {
            return Err(malformed());
        }

        let variable = Variable {
            set: self.sets.len() as u32,
            length,
        };
        self.sets.push(set);
        self.by_name.insert(name, variable);
        Ok(())
    }

    pub fn has(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    /// The number of the set that a variable or a state stands for.
    pub fn set_of(&self, word: &str) -> Result<u32> {
        Ok(self.look_up(word)?.set)
    }

    pub fn states_in(&self, set: u32) -> &[u8] {
        self.sets[set as usize].listed()
    }

    pub fn into_sets(self) -> Vec<StateSet> {
        self.sets
    }

    fn look_up(&self, word: &str) -> Result<Variable> {
        if let Some(&variable) = self.by_name.get(word) {
            return Ok(variable);
        }

        match word.parse::<u32>() {
            Ok(state) if state < u32::from(self.states) => Ok(Variable {
                set: state,
                length: 1,
            }),
            Ok(state) => Err(Error::input(format!(
                "the rule has no state {state}, since n_states is {}",
                self.states
            ))),
            Err(_) => Err(Error::input(format!(
                "{} is neither a state nor an earlier variable",
                quoted(word)
            ))),
        }
    }
}
