//! Random tables, against a reading that writes out every row.

use std::collections::BTreeMap;

use lifegif::Universe;

use super::soup;
use crate::fuzz::Dice;

const STATES: u8 = 3;
const VARIABLES: [&str; 4] = ["a", "b", "c", "d"];

type Offset = (i64, i64);

struct Neighbourhood {
    name: &'static str,
    ring: &'static [Offset],
    symmetries: &'static [&'static str],
}

#[rustfmt::skip]
const NEIGHBOURHOODS: [Neighbourhood; 4] = [
    Neighbourhood {
        name: "vonNeumann",
        ring: &[(0, -1), (1, 0), (0, 1), (-1, 0)],
        symmetries: &["none", "permute", "rotate4", "rotate4reflect", "reflect_horizontal"],
    },
    Neighbourhood {
        name: "Moore",
        ring: &[(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)],
        symmetries: &["permute", "rotate4reflect", "reflect_horizontal", "rotate8", "rotate8reflect"],
    },
    Neighbourhood {
        name: "hexagonal",
        ring: &[(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)],
        symmetries: &["permute", "rotate2", "rotate3", "rotate6", "rotate6reflect"],
    },
    Neighbourhood {
        name: "oneDimensional",
        ring: &[(-1, 0), (1, 0)],
        symmetries: &["none", "permute", "reflect"],
    },
];

pub struct RandomTable {
    neighbourhood: &'static Neighbourhood,
    symmetry: &'static str,
    variables: BTreeMap<&'static str, Vec<u8>>,
    rows: Vec<Vec<&'static str>>,
}

impl RandomTable {
    pub fn new(dice: &mut Dice) -> Self {
        let neighbourhood = dice.pick(&NEIGHBOURHOODS);

        let mut variables = BTreeMap::new();
        for name in VARIABLES {
            let lists: [&[u8]; 6] = [
                &[0, 1, 2],
                &[2, 0, 1],
                &[1, 2, 0],
                &[2, 1],
                &[1, 0],
                &[0, 2],
            ];
            variables.insert(name, dice.pick(&lists).to_vec());
        }

        // The first row keeps empty space empty.
        let length = neighbourhood.ring.len() + 2;
        let mut rows = vec![vec!["0"; length]];
        for _ in 0..20 {
            let words = ["0", "0", "1", "2", "a", "b", "c", "d"];
            let mut row: Vec<&str> = (1..length).map(|_| *dice.pick(&words)).collect();
            row.push(*dice.pick(&row));
            rows.push(row);
        }

        Self {
            neighbourhood,
            symmetry: *dice.pick(neighbourhood.symmetries),
            variables,
            rows,
        }
    }

    pub fn text(&self) -> String {
        let mut text = format!(
            "@RULE Random\n@TABLE\nn_states:{STATES}\nneighborhood:{}\nsymmetries:{}\n",
            self.neighbourhood.name, self.symmetry
        );
        for (name, values) in &self.variables {
            let values: Vec<String> = values.iter().map(u8::to_string).collect();
            text += &format!("var {name}={{{}}}\n", values.join(","));
        }
        for row in &self.rows {
            text += &format!("{}\n", row.join(","));
        }
        text
    }

    /// Every row without variables, in the order in which they are tried.
    fn written_out(&self) -> Vec<Vec<u8>> {
        let mut written = Vec::new();
        for row in &self.rows {
            let is_repeated = |name: &&str| row.iter().filter(|&word| word == name).count() > 1;
            let (bound, free): (Vec<&str>, Vec<&str>) =
                VARIABLES.into_iter().partition(is_repeated);

            // The first name changes fastest.
            let names = [free, bound].concat();
            let count: usize = names
                .iter()
                .map(|name| self.variables[name].len())
                .product();
            for mut number in 0..count {
                let mut values = BTreeMap::new();
                for name in &names {
                    let listed = &self.variables[name];
                    values.insert(name, listed[number % listed.len()]);
                    number /= listed.len();
                }

                let state_of = |word: &&str| word.parse().unwrap_or_else(|_| values[word]);
                written.push(row.iter().map(state_of).collect());
            }
        }
        written
    }

    /// The first in sorted order of all that the symmetry makes of these neighbours.
    fn canonical(&self, ring: &[u8]) -> Vec<u8> {
        let mut least = ring.to_vec();
        if self.symmetry == "permute" {
            least.sort();
            return least;
        }

        let offsets = self.neighbourhood.ring;
        let mut starts = vec![ring.to_vec()];
        if self.symmetry == "rotate6reflect" {
            starts.push(ring.iter().rev().copied().collect());
        } else if self.symmetry.contains("reflect") {
            let opposite = |&(x, y): &Offset| offsets.iter().position(|&other| other == (-x, y));
            starts.push(
                offsets
                    .iter()
                    .map(|offset| ring[opposite(offset).unwrap()])
                    .collect(),
            );
        }

        let turns = self
            .symmetry
            .chars()
            .find_map(|c| c.to_digit(10))
            .unwrap_or(1) as usize;
        for mut image in starts {
            for _ in 0..turns {
                image.rotate_right(ring.len() / turns);
                least = least.min(image.clone());
            }
        }
        least
    }

    /// One step of a square torus.
    fn step(&self, cells: &[u8], side: i64) -> Vec<u8> {
        let mut outcomes = BTreeMap::new();
        for row in self.written_out() {
            let key = (row[0], self.canonical(&row[1..row.len() - 1]));
            outcomes.entry(key).or_insert(row[row.len() - 1]);
        }

        let at = |x: i64, y: i64| cells[(y.rem_euclid(side) * side + x.rem_euclid(side)) as usize];
        let mut next = Vec::new();
        for y in 0..side {
            for x in 0..side {
                let offsets = self.neighbourhood.ring.iter();
                let ring: Vec<u8> = offsets.map(|(dx, dy)| at(x + dx, y + dy)).collect();
                let key = (at(x, y), self.canonical(&ring));
                next.push(*outcomes.get(&key).unwrap_or(&key.0));
            }
        }
        next
    }
}

#[test]
fn random_tables_do_what_their_rows_say() {
    const SIDE: i64 = 24;
    let as_grid = |cells: Vec<super::Cell>| {
        let mut grid = vec![0; (SIDE * SIDE) as usize];
        for (x, y, state) in cells {
            grid[((y + SIDE / 2) * SIDE + x + SIDE / 2) as usize] = state;
        }
        grid
    };

    let mut dice = Dice::new(1);
    for _ in 0..150 {
        let table = RandomTable::new(&mut dice);
        let rule = format!("Random:T{SIDE},{SIDE}");
        let file = soup(&rule, SIDE as usize, &[0, 1, 2], &mut dice) + &table.text();
        let mut ours = Universe::parse(&file).unwrap().simulate().unwrap();
        let expected = table.step(&as_grid(ours.cells()), SIDE);

        ours.advance(1).unwrap();

        assert!(as_grid(ours.cells()) == expected, "{file}");
    }
}

#[test]
fn variables_and_rows_may_be_written_as_loosely_as_in_golly() {
    let file = "x = 1, y = 1, rule = Foo\nA!\n@RULE Foo\n@TABLE\n\
        symmetries: none\nneighborhood: oneDimensional\nn_states: 3\n\
        var a{0,1}\nvar b=a\nvar c = { b, 2 }\n1, b, c, 2 and a remark";
    let mut ours = Universe::parse(file).unwrap().simulate().unwrap();

    ours.advance(1).unwrap();

    assert_eq!(ours.cells(), [(0, 0, 2)]);
}
