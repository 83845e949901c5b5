//! Random rules of every family, on every kind of grid, against bgolly.

#[path = "../../examples/golly/bgolly.rs"]
mod bgolly;

use lifegif::Universe;
use rand_mt::Mt;

use crate::support::Sandbox;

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

const LETTERS: [&str; 9] = [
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

struct Dice(Mt);

impl Dice {
    fn below(&mut self, limit: u32) -> u32 {
        self.0.next_u32() % limit
    }

    fn some_of(&mut self, choices: &str) -> String {
        choices.chars().filter(|_| self.below(5) < 2).collect()
    }

    fn hensel(&mut self, counts: &str) -> String {
        let with_letters = |dice: &mut Self, count: char| match dice
            .some_of(LETTERS[count as usize - '0' as usize])
        {
            letters if !letters.is_empty() && dice.below(2) == 0 => format!("{count}-{letters}"),
            letters => format!("{count}{letters}"),
        };
        self.some_of(counts)
            .chars()
            .map(|count| with_letters(self, count))
            .collect()
    }

    /// Without B0, which is the first bit.
    fn map(&mut self, length: usize) -> String {
        let alphabet = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        let limit = |place: usize| if place == 0 { 32 } else { 64 };
        let data: String = (0..length - 1)
            .map(|place| char::from(alphabet[self.below(limit(place)) as usize]))
            .collect();
        format!(
            "MAP{data}{}",
            char::from(alphabet[self.below(4) as usize * 16])
        )
    }

    fn rules(&mut self) -> Vec<String> {
        let (birth, survival, states) = (
            self.some_of("12345678"),
            self.some_of("01234567"),
            3 + self.below(20),
        );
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
        for length in [86, 22, 6] {
            rules.extend([self.map(length), format!("{}/{states}", self.map(length))]);
        }
        rules
    }
}

#[test]
#[ignore = "needs bgolly"]
fn random_rules_on_every_grid_match_bgolly() {
    let (sandbox, mut dice) = (Sandbox::new(), Dice(Mt::new(3)));
    let mut disagreements = Vec::new();
    for grid in GRIDS.iter().cycle().take(2 * GRIDS.len()) {
        for rule in dice.rules() {
            // bgolly starts from the file that lifegif saves, so this also shows that Golly reads it.
            let edges = if grid.is_empty() {
                "--edges open --size 20"
            } else {
                ""
            };
            sandbox.ok(&format!(
                "--rule {rule}{grid} {edges} --p 0.4 --seed {} --skip {} --frames 1 --save-state in.rle",
                dice.below(999),
                dice.below(2)
            ));
            let mut ours = Universe::open(sandbox.path("in.rle"))
                .unwrap()
                .rule(&format!("{rule}{grid}"))
                .unwrap()
                .simulate()
                .unwrap();
            let as_written = sandbox
                .text("in.rle")
                .replace(&ours.rule(), &format!("{rule}{grid}"));
            sandbox.write("as-written.rle", as_written);
            ours.advance(25).unwrap();
            if !["in.rle", "as-written.rle"]
                .iter()
                .all(|file| bgolly::agrees(&sandbox.path(file), &ours).unwrap())
            {
                disagreements.push(format!("{rule}{grid}"));
            }
        }
    }
    assert_eq!(disagreements, [""; 0]);
}

#[test]
#[ignore = "needs bgolly"]
fn files_land_on_bounded_grids_where_golly_puts_them() {
    let sandbox = Sandbox::new();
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
    for contents in files {
        sandbox.write("in.txt", contents);
        let mut ours = Universe::open(sandbox.path("in.txt"))
            .unwrap()
            .simulate()
            .unwrap();
        ours.advance(3).unwrap();
        assert!(
            bgolly::agrees(&sandbox.path("in.txt"), &ours).unwrap(),
            "{contents}"
        );
    }
}
