//! Well-known rules by name.

/// Name, rule string and character.
pub const NAMED_RULES: &[(&str, &str, &str)] = &[
    ("life", "B3/S23", "Conway's Game of Life"),
    (
        "highlife",
        "B36/S23",
        "much like Life, with a small replicator",
    ),
    (
        "day-and-night",
        "B3678/S34678",
        "live and dead cells behave alike",
    ),
    (
        "seeds",
        "B2/S",
        "every cell dies at once, yet most patterns explode",
    ),
    (
        "life-without-death",
        "B3/S012345678",
        "ink that spreads and grows ladders",
    ),
    ("replicator", "B1357/S1357", "every pattern copies itself"),
    (
        "fredkin",
        "B1357/S02468",
        "another rule where every pattern copies itself",
    ),
    ("2x2", "B36/S125", "blocks of 2×2 cells act as one"),
    ("34-life", "B34/S34", "small oscillators; soups explode"),
    ("diamoeba", "B35678/S5678", "diamonds with restless edges"),
    ("morley", "B368/S245", "slow spaceships of long period"),
    (
        "anneal",
        "B4678/S35678",
        "regions merge and their borders smooth out",
    ),
    ("maze", "B3/S12345", "grows into corridors"),
    (
        "mazectric",
        "B3/S1234",
        "grows into long straight corridors",
    ),
    ("coral", "B3/S45678", "slow, dense growth"),
    ("amoeba", "B357/S1358", "large churning blobs"),
    ("serviettes", "B234/S", "lace from small symmetric seeds"),
    ("gnarl", "B1/S1", "fractals from a single cell"),
    ("drylife", "B37/S23", "Life with births at seven"),
    ("pedestrian-life", "B38/S23", "Life with births at eight"),
    (
        "honeylife",
        "B38/S238",
        "Life with births and survivals at eight",
    ),
    (
        "tlife",
        "B3/S2-i34q",
        "a close relative of Life in which the T-tetromino travels",
    ),
    (
        "just-friends",
        "B2-a/S12",
        "sparse, with many small spaceships",
    ),
    (
        "brians-brain",
        "/2/3",
        "Generations: sparks that nearly all travel",
    ),
    (
        "star-wars",
        "345/2/4",
        "Generations: fixed stations and fleets of ships",
    ),
    ("frogs", "12/34/3", "Generations: small hopping ships"),
    ("fireworks", "2/13/21", "Generations: long, glowing bursts"),
    ("bloomerang", "234/34678/24", "Generations: kaleidoscopes"),
    ("lava", "12345/45678/8", "Generations: flowing fronts"),
    ("swirl", "23/34/8", "Generations: spirals"),
];

/// Other names that files use, as `messages::name_key` reduces them.
pub(super) const ALIASES: &[(&str, &str)] = &[
    ("conway", "life"),
    ("conwayslife", "life"),
    ("conwaysgameoflife", "life"),
    ("gameoflife", "life"),
    ("daynight", "dayandnight"),
    ("move", "morley"),
];
