//! Random rules of every family, on every kind of grid, against bgolly.

#[path = "../../examples/golly/bgolly.rs"]
pub mod bgolly;

use lifegif::Universe;
use rand_mt::Mt;

use crate::support::Sandbox;

/// Rule suffixes. The empty one is the open plane.
const GRIDS: [&str; 17] = [
    "",
    ":P20,13",
    ":T20,13",
    ":T67,1",
    ":T2,2",
    ":T20+3,13",
    ":T20,13-5",
    ":T0,13",
    ":T20,0",
    ":P0,13",
    ":K20*,13",
    ":K20,13*",
    ":K20*+1,13",
    ":K21*+1,13",
    ":K13,20*+1",
    ":C20,13",
    ":S17",
];

/// The letters of Hensel notation for each count of neighbours.
const HENSEL_LETTERS: [&str; 9] = [
    "",
    "ce",
    "ceakin",
    "ceakinjqry",
    "ceakinjqrytwz",
    "ceakinjqry",
    "ceakin",
    "ce",
    "",
];

const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The characters in a MAP rule for the Moore, hexagonal and von Neumann neighbourhoods.
const MAP_LENGTHS: [usize; 3] = [86, 22, 6];

/// Makes random rules, the same ones every time.
struct Dice(Mt);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit
    }

    /// Keeps each character with a chance of two in five.
    fn some_of(&mut self, choices: &str) -> String {
        let mut chosen = String::new();
        for choice in choices.chars() {
            if self.below(5) < 2 {
                chosen.push(choice);
            }
        }
        chosen
    }

    /// One side of a rule in Hensel notation, such as `2-a3ik`.
    fn hensel(&mut self, counts: &str) -> String {
        let mut side = String::new();
        for count in self.some_of(counts).chars() {
            let neighbours = count.to_digit(10).unwrap() as usize;
            let letters = self.some_of(HENSEL_LETTERS[neighbours]);

            side.push(count);
            if !letters.is_empty() && self.below(2) == 0 {
                side.push('-');
            }
            side += &letters;
        }
        side
    }

    /// A MAP rule without B0.
    fn map(&mut self, length: usize) -> String {
        // B0 is the top bit of the first character.
        let mut digits = vec![self.below(32)];
        while digits.len() < length - 1 {
            digits.push(self.below(64));
        }
        // Only the top two bits of the last character are used.
        digits.push(self.below(4) << 4);

        let mut rule = String::from("MAP");
        for digit in digits {
            rule.push(char::from(BASE64[digit]));
        }
        rule
    }

    /// A rule of every family.
    fn rules(&mut self) -> Vec<String> {
        let birth = self.some_of("12345678");
        let survival = self.some_of("01234567");
        let states = 3 + self.below(20);

        let mut rules = vec![
            "B3/S23".into(),
            format!("B{birth}/S{survival}"),
            format!("B0{birth}/S{survival}"),
            format!("B0{birth}/S{survival}8"),
            format!("B{}/S{}H", self.some_of("0123456"), self.some_of("0123456")),
            format!("B{}/S{}V", self.some_of("01234"), self.some_of("01234")),
            format!(
                "B{}/S{}",
                self.hensel("012345678"),
                self.hensel("012345678")
            ),
            format!("{survival}/{birth}/{states}"),
            format!(
                "{}/{}/{states}",
                self.hensel("012345678"),
                self.hensel("12345678")
            ),
            format!(
                "{}/{}/{states}H",
                self.some_of("0123456"),
                self.some_of("123456")
            ),
            format!(
                "{}/{}/{states}V",
                self.some_of("01234"),
                self.some_of("1234")
            ),
        ];
        for length in MAP_LENGTHS {
            rules.push(self.map(length));
            rules.push(format!("{}/{states}", self.map(length)));
        }
        rules
    }
}

/// Whether lifegif and bgolly agree on a soup after some generations.
///
/// bgolly starts from the file that lifegif saves, so this also shows that Golly reads it.
fn soup_matches_bgolly(sandbox: &Sandbox, rule: &str, soup_options: &str) -> bool {
    sandbox.ok(&format!(
        "--rule {rule} {soup_options} --frames 1 --save-state saved.rle"
    ));
    let saved = sandbox.path("saved.rle");
    let universe = Universe::open(&saved).unwrap().rule(rule).unwrap();
    let mut ours = universe.simulate().unwrap();

    // The saved file has our spelling of the rule, which would hide a misreading of the original.
    let respelled = sandbox.text("saved.rle").replace(&ours.rule(), rule);
    sandbox.write("as-written.rle", respelled);
    let as_written = sandbox.path("as-written.rle");

    ours.advance(25).unwrap();
    bgolly::agrees(&saved, &ours).unwrap() && bgolly::agrees(&as_written, &ours).unwrap()
}

#[test]
#[ignore = "needs bgolly"]
fn random_rules_on_every_grid_match_bgolly() {
    let sandbox = Sandbox::new();
    let mut dice = Dice(Mt::new(3));
    let mut disagreements = Vec::new();

    for grid in GRIDS.repeat(2) {
        let edges = if grid.is_empty() {
            "--edges open --size 20"
        } else {
            ""
        };
        for rule in dice.rules() {
            let rule = format!("{rule}{grid}");
            let seed = dice.below(999);
            // Under B0, odd generations are stored inverted.
            let skip = dice.below(2);

            let soup_options = format!("{edges} --p 0.4 --seed {seed} --skip {skip}");
            if !soup_matches_bgolly(&sandbox, &rule, &soup_options) {
                disagreements.push(rule);
            }
        }
    }
    assert!(disagreements.is_empty(), "{disagreements:?}");
}

#[test]
#[ignore = "needs bgolly"]
fn files_land_on_bounded_grids_where_golly_puts_them() {
    let files = [
        "x = 3, y = 3, rule = B3/S23:P9,8\nbo$2bo$3o!",
        "x = 6, y = 4, rule = B3/S23:T9,8\nbo$2bo$3o!",
        "x = 0, y = 0, rule = B3/S23:T9,8\nbo$2bo$3o!",
        "x = 12, y = 3, rule = B3/S23:T9,8\nbo$2bo$12o!",
        "x = 12, y = 3, rule = B3/S23:T0,8\nbo$2bo$12o!",
        "x = 12, y = 9, rule = B3/S23:T0,8\nbo$2bo$12o!",
        "#MCell 4.20\n#GAME Generations\n#RULE 345/2/4\n#BOARD 21x20\n#WRAP 1\n#L $$..AB$.4AC$..A\n",
        "#MCell 4.20\n#GAME Generations\n#RULE 345/2/4\n#BOARD 20x21\n#WRAP 0\n#L ..AB$.3A$..A$.A\n",
        "#Life 1.05\n#R 23/3:T9,8\n#P -3 1\n.*\n..*\n***\n",
    ];

    let sandbox = Sandbox::new();
    let file = sandbox.path("in.txt");
    for contents in files {
        sandbox.write("in.txt", contents);
        let mut ours = Universe::open(&file).unwrap().simulate().unwrap();
        ours.advance(3).unwrap();
        assert!(bgolly::agrees(&file, &ours).unwrap(), "{contents}");
    }
}
