//! Reading a `@TABLE`.
//!
//! ```text
//! n_states:3
//! neighborhood:vonNeumann
//! symmetries:rotate4
//! var a={1,2}
//! 0,a,0,a,0,a      the centre, its neighbours and the new state; a repeated name has one value
//! 100002           with up to ten states, commas may be left out
//! ```

use super::sections::{Section, setting_in, state_count, words};
use super::variables::Variables;
use crate::error::{Error, Result};
use crate::life::{CellCondition, NewState, Symmetry, Table, TableNeighbourhood, TableRow};
use crate::limits::{MAX_EXPANDED_TABLE_ROWS, MAX_TABLE_ROWS};
use crate::messages::{quoted, suggestion};

const NEIGHBOURHOODS: [(&str, TableNeighbourhood); 4] = [
    ("vonNeumann", TableNeighbourhood::VonNeumann),
    ("Moore", TableNeighbourhood::Moore),
    ("hexagonal", TableNeighbourhood::Hexagonal),
    ("oneDimensional", TableNeighbourhood::OneDimensional),
];

/// How many rows a permuted one counts as. It is stored once, but is slower to match.
const ROWS_PER_PERMUTED_ROW: u64 = 16;

/// With more states than this, a row counts for more, as it takes more memory.
const STATES_PER_ROW: u64 = 64;

pub fn read(section: &Section<'_>) -> Result<Table> {
    let mut reader = TableReader::default();
    let last_line = section.read_each(|line| reader.read_line(line))?;
    reader
        .finish()
        .map_err(|error| section.locate(last_line, error))
}

#[derive(Default)]
struct TableReader<'a> {
    states: Option<u16>,
    neighbourhood: Option<TableNeighbourhood>,
    /// It may come before the neighbourhood, which says what it means, and may change among rows.
    symmetry_name: Option<&'a str>,
    /// There from the first variable or row on.
    variables: Option<Variables<'a>>,
    rows: Vec<(TableRow, Symmetry)>,
    /// What counts towards [`MAX_TABLE_ROWS`].
    stored_rows: u64,
    /// What counts towards [`MAX_EXPANDED_TABLE_ROWS`].
    expanded_rows: u64,
}

impl<'a> TableReader<'a> {
    fn read_line(&mut self, line: &'a str) -> Result<()> {
        if let Some(("var", definition)) = line.split_once(char::is_whitespace) {
            return self.variables()?.define(definition);
        }

        match setting_in(line) {
            Some((key, value)) if key == "symmetries" => self.symmetry_name = Some(value),
            Some((key, value)) if key == "n_states" => {
                let states = Some(state_count(value)?);
                self.check_may_change(states != self.states)?;
                self.states = states;
            }
            Some((key, value)) if key == "neighborhood" || key == "neighbourhood" => {
                let neighbourhood = Some(neighbourhood_named(value)?);
                self.check_may_change(neighbourhood != self.neighbourhood)?;
                self.neighbourhood = neighbourhood;
            }
            _ => return self.read_row(line),
        }

        // A wrong symmetry is reported on its own line, and not on the first row's.
        if self.symmetry_name.is_some() && self.neighbourhood.is_some() {
            self.symmetry()?;
        }
        Ok(())
    }

    fn check_may_change(&self, changes: bool) -> Result<()> {
        if changes && self.variables.is_some() {
            return Err(Error::input(
                "n_states and neighborhood cannot change after a variable or a row",
            ));
        }
        Ok(())
    }

    fn settings(&self) -> Result<(u16, TableNeighbourhood)> {
        self.states.zip(self.neighbourhood).ok_or_else(no_settings)
    }

    fn symmetry(&self) -> Result<Symmetry> {
        match (self.symmetry_name, self.neighbourhood) {
            (Some(name), Some(neighbourhood)) => symmetry_named(name, neighbourhood),
            _ => Err(no_settings()),
        }
    }

    fn variables(&mut self) -> Result<&mut Variables<'a>> {
        let (states, _) = self.settings()?;
        Ok(self.variables.get_or_insert_with(|| Variables::new(states)))
    }

    fn read_row(&mut self, line: &str) -> Result<()> {
        let (states, neighbourhood) = self.settings()?;
        let symmetry = self.symmetry()?;
        let variables = self.variables()?;

        let words = words_of_row(line, neighbourhood, states)?;
        let (row, combinations) = row_of(&words, variables)?;

        let images = symmetry.images_of(row, neighbourhood).len() as u64;
        let weight = match symmetry {
            Symmetry::Permute => ROWS_PER_PERMUTED_ROW,
            Symmetry::Turns { .. } => images * u64::from(states).div_ceil(STATES_PER_ROW),
        };
        self.stored_rows += weight;
        self.expanded_rows += images * combinations;
        self.check_limits()?;

        self.rows.push((row, symmetry));
        Ok(())
    }

    fn check_limits(&self) -> Result<()> {
        if self.stored_rows > MAX_TABLE_ROWS {
            return Err(Error::limit(format!(
                "with its symmetries, the table is past the limit of {MAX_TABLE_ROWS} rows"
            )));
        }
        if self.expanded_rows > MAX_EXPANDED_TABLE_ROWS {
            return Err(Error::limit(format!(
                "its repeated variables expand the table past the limit of \
                 {MAX_EXPANDED_TABLE_ROWS} rows; give each a name of its own unless they must be equal"
            )));
        }
        Ok(())
    }

    fn finish(self) -> Result<Table> {
        let (states, neighbourhood) = self.settings()?;
        let sets = self.variables.map(Variables::into_sets).unwrap_or_default();
        Ok(Table::new(states, neighbourhood, sets, &self.rows))
    }
}

fn no_settings() -> Error {
    Error::input("a table must start with n_states:, neighborhood: and symmetries:")
}

fn neighbourhood_named(name: &str) -> Result<TableNeighbourhood> {
    for (known, neighbourhood) in NEIGHBOURHOODS {
        if name.eq_ignore_ascii_case(known) {
            return Ok(neighbourhood);
        }
    }

    let known = NEIGHBOURHOODS.map(|(known, _)| known);
    let hint = suggestion(name, known, &format!("use {}", known.join(", ")));
    Err(Error::unsupported(format!(
        "unknown neighborhood {}{hint}",
        quoted(name)
    )))
}

fn symmetry_named(name: &str, neighbourhood: TableNeighbourhood) -> Result<Symmetry> {
    use TableNeighbourhood::{Hexagonal, Moore, OneDimensional, VonNeumann};

    let (count, reflects) = match (name.to_ascii_lowercase().as_str(), neighbourhood) {
        ("permute", _) => return Ok(Symmetry::Permute),
        ("none", _) => (1, false),
        ("reflect", OneDimensional) | ("reflect_horizontal", VonNeumann | Moore) => (1, true),
        ("rotate4", VonNeumann | Moore) => (4, false),
        ("rotate4reflect", VonNeumann | Moore) => (4, true),
        ("rotate8", Moore) => (8, false),
        ("rotate8reflect", Moore) => (8, true),
        ("rotate2", Hexagonal) => (2, false),
        ("rotate3", Hexagonal) => (3, false),
        ("rotate6", Hexagonal) => (6, false),
        ("rotate6reflect", Hexagonal) => (6, true),
        _ => {
            return Err(Error::input(format!(
                "{} is not a symmetry of this table's neighborhood",
                quoted(name)
            )));
        }
    };
    Ok(Symmetry::Turns { count, reflects })
}

/// A word for each cell, and one for the new state. As in Golly, any more are a remark.
fn words_of_row(line: &str, neighbourhood: TableNeighbourhood, states: u16) -> Result<Vec<&str>> {
    let wanted = neighbourhood.ring().len() + 2;

    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    if states <= 10 && digits >= wanted {
        return Ok((0..wanted).map(|place| &line[place..=place]).collect());
    }

    let words: Vec<&str> = words(line).take(wanted).collect();
    if words.len() < wanted {
        return Err(Error::input(format!(
            "{} is not a row of {wanted} entries: the centre, its neighbours and the new state",
            quoted(line)
        )));
    }
    Ok(words)
}

/// The row, and the number of ways to choose the values of its bound variables.
fn row_of(words: &[&str], variables: &Variables<'_>) -> Result<(TableRow, u64)> {
    let inputs = &words[..words.len() - 1];
    let output = words[words.len() - 1];

    // Each is in the row twice or more, so there are at most five, and their product is small.
    let mut bound: Vec<&str> = Vec::new();
    let mut combinations = 1;
    for (place, &word) in inputs.iter().enumerate() {
        if words[place + 1..].contains(&word) && variables.has(word) && !bound.contains(&word) {
            bound.push(word);
            combinations *= variables.states_in(variables.set_of(word)?).len() as u64;
        }
    }
    bound.sort_unstable();
    bound.reverse();
    let number_of = |word: &str| bound.iter().position(|&name| name == word);

    let mut entries = [CellCondition::default(); 9];
    for (entry, &word) in entries.iter_mut().zip(inputs) {
        entry.set = variables.set_of(word)?;
        entry.bound = number_of(word).map(|number| number as u8);
    }

    let output_states = variables.states_in(variables.set_of(output)?);
    let outcome = match (number_of(output), output_states) {
        (Some(number), _) => NewState::Bound(number as u8),
        (None, &[state]) => NewState::State(state),
        (None, _) => {
            return Err(Error::input(format!(
                "the new state {} is a variable that no cell of the row gives a value",
                quoted(output)
            )));
        }
    };
    Ok((TableRow { entries, outcome }, combinations))
}
