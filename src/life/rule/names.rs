//! Well-known rules by name.

use crate::messages::name_key;

/// A rule that has a name.
pub struct KnownRule {
    /// The name that `--rule` takes.
    pub name: &'static str,
    /// The rule string.
    pub rule: &'static str,
    /// A few words on its character.
    pub description: &'static str,
}

/// The rule string that `name` stands for, however it is capitalised or punctuated.
pub fn rule_named(name: &str) -> Option<&'static str> {
    let key = name_key(name);

    // Pattern files use other names too.
    let key = match key.as_str() {
        "conway" | "conwayslife" | "conwaysgameoflife" | "gameoflife" => "life",
        "daynight" => "dayandnight",
        "bugs" | "boscosrule" => "bosco",
        "move" => "morley",
        other => other,
    };

    let known = NAMED_RULES
        .iter()
        .find(|known| name_key(known.name) == key)?;
    Some(known.rule)
}

/// Every rule that has a name, in the order in which they are listed.
pub const NAMED_RULES: &[KnownRule] = &[
    KnownRule {
        name: "life",
        rule: "B3/S23",
        description: "Conway's Game of Life",
    },
    KnownRule {
        name: "highlife",
        rule: "B36/S23",
        description: "much like Life, with a small replicator",
    },
    KnownRule {
        name: "day-and-night",
        rule: "B3678/S34678",
        description: "live and dead cells behave alike",
    },
    KnownRule {
        name: "seeds",
        rule: "B2/S",
        description: "every cell dies at once, yet most patterns explode",
    },
    KnownRule {
        name: "life-without-death",
        rule: "B3/S012345678",
        description: "ink that spreads and grows ladders",
    },
    KnownRule {
        name: "replicator",
        rule: "B1357/S1357",
        description: "every pattern copies itself",
    },
    KnownRule {
        name: "fredkin",
        rule: "B1357/S02468",
        description: "another rule where every pattern copies itself",
    },
    KnownRule {
        name: "2x2",
        rule: "B36/S125",
        description: "blocks of 2×2 cells act as one",
    },
    KnownRule {
        name: "34-life",
        rule: "B34/S34",
        description: "small oscillators; soups explode",
    },
    KnownRule {
        name: "diamoeba",
        rule: "B35678/S5678",
        description: "diamonds with restless edges",
    },
    KnownRule {
        name: "morley",
        rule: "B368/S245",
        description: "slow spaceships of long period",
    },
    KnownRule {
        name: "anneal",
        rule: "B4678/S35678",
        description: "regions merge and their borders smooth out",
    },
    KnownRule {
        name: "maze",
        rule: "B3/S12345",
        description: "grows into corridors",
    },
    KnownRule {
        name: "mazectric",
        rule: "B3/S1234",
        description: "grows into long straight corridors",
    },
    KnownRule {
        name: "coral",
        rule: "B3/S45678",
        description: "slow, dense growth",
    },
    KnownRule {
        name: "amoeba",
        rule: "B357/S1358",
        description: "large churning blobs",
    },
    KnownRule {
        name: "serviettes",
        rule: "B234/S",
        description: "lace from small symmetric seeds",
    },
    KnownRule {
        name: "gnarl",
        rule: "B1/S1",
        description: "fractals from a single cell",
    },
    KnownRule {
        name: "drylife",
        rule: "B37/S23",
        description: "Life with births at seven",
    },
    KnownRule {
        name: "pedestrian-life",
        rule: "B38/S23",
        description: "Life with births at eight",
    },
    KnownRule {
        name: "honeylife",
        rule: "B38/S238",
        description: "Life with births and survivals at eight",
    },
    KnownRule {
        name: "tlife",
        rule: "B3/S2-i34q",
        description: "a close relative of Life in which the T-tetromino travels",
    },
    KnownRule {
        name: "just-friends",
        rule: "B2-a/S12",
        description: "sparse, with many small spaceships",
    },
    KnownRule {
        name: "brians-brain",
        rule: "/2/3",
        description: "Generations: sparks that nearly all travel",
    },
    KnownRule {
        name: "star-wars",
        rule: "345/2/4",
        description: "Generations: fixed stations and fleets of ships",
    },
    KnownRule {
        name: "frogs",
        rule: "12/34/3",
        description: "Generations: small hopping ships",
    },
    KnownRule {
        name: "fireworks",
        rule: "2/13/21",
        description: "Generations: long, glowing bursts",
    },
    KnownRule {
        name: "bloomerang",
        rule: "234/34678/24",
        description: "Generations: kaleidoscopes",
    },
    KnownRule {
        name: "lava",
        rule: "12345/45678/8",
        description: "Generations: flowing fronts",
    },
    KnownRule {
        name: "swirl",
        rule: "23/34/8",
        description: "Generations: spirals",
    },
    KnownRule {
        name: "bosco",
        rule: "R5,C0,M1,S34..58,B34..45,NM",
        description: "Larger than Life: round bugs that travel",
    },
    KnownRule {
        name: "majority",
        rule: "R4,C0,M1,S41..81,B41..81,NM",
        description: "Larger than Life: soups settle into smooth blobs",
    },
    KnownRule {
        name: "waffle",
        rule: "R7,C0,M1,S100..200,B75..170,NM",
        description: "Larger than Life: a growing lattice",
    },
    KnownRule {
        name: "globe",
        rule: "R8,C0,M0,S163..223,B74..252,NM",
        description: "Larger than Life: round worlds",
    },
    KnownRule {
        name: "rule-30",
        rule: "W30",
        description: "Wolfram: a chaotic triangle from one cell",
    },
    KnownRule {
        name: "rule-110",
        rule: "W110",
        description: "Wolfram: ships on a woven ground",
    },
    KnownRule {
        name: "wireworld",
        rule: "WireWorld",
        description: "Brian Silverman's electrons that run along wires",
    },
    KnownRule {
        name: "langtons-ant",
        rule: "Langtons-Ant",
        description: "Christopher Langton's ant, which builds a highway",
    },
    KnownRule {
        name: "jvn29",
        rule: "JvN29",
        description: "John von Neumann's 29 states, for machines that copy themselves",
    },
    KnownRule {
        name: "nobili32",
        rule: "Nobili32",
        description: "Renato Nobili's 32 states, in which those signals can cross",
    },
];
