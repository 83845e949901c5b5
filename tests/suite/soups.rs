//! Random soups, from their cells to their pixels, against numpy and a naive stepper.

use lifegif::{Edges, Simulation, Universe};
use proptest::collection::vec;
use proptest::prelude::*;
use sha2::{Digest, Sha256};

use crate::support::decode::decode;
use crate::support::naive::Board;
use crate::support::{Sandbox, cases, run, table};

/// The SHA-256 of the universe as numpy holds it: a byte for each cell, row by row.
fn hash_of_cells(simulation: &Simulation, width: u64, height: u64) -> String {
    let mut bytes = vec![0; (width * height) as usize];
    for (x, y, state) in simulation.cells() {
        bytes[y as usize * width as usize + x as usize] = state;
    }

    let mut hex = String::new();
    for byte in Sha256::digest(bytes) {
        hex += &format!("{byte:02x}");
    }
    hex
}

#[test]
fn soups_are_numpys() {
    let rows = table("soups.tsv");
    assert_eq!(rows.len(), 18);

    for row in rows {
        let [width, height, p, seed, edges, generation, population, hash] = &row[..] else {
            panic!("wrong number of columns in {row:?}");
        };
        let width = width.parse().unwrap();
        let height = height.parse().unwrap();
        let p = p.parse().unwrap();
        let seed = seed.parse().unwrap();
        let edges = if edges == "wrap" {
            Edges::Wrap
        } else {
            Edges::Dead
        };

        let universe = Universe::random(width, height, p, seed).unwrap();
        let mut simulation = universe.edges(edges).simulate().unwrap();
        simulation.advance(generation.parse().unwrap()).unwrap();

        assert_eq!(&simulation.population().to_string(), population, "{row:?}");
        assert_eq!(&hash_of_cells(&simulation, width, height), hash, "{row:?}");
    }
}

/// A Life-like rule, as the counts of neighbours that the naive stepper takes.
#[derive(Clone, Debug)]
struct CountRule {
    birth: Vec<usize>,
    survival: Vec<usize>,
}

impl CountRule {
    fn text(&self) -> String {
        let birth: String = self.birth.iter().map(usize::to_string).collect();
        let survival: String = self.survival.iter().map(usize::to_string).collect();
        format!("B{birth}/S{survival}")
    }
}

/// Life half of the time, and otherwise any rule without B0.
fn any_rule() -> impl Strategy<Value = CountRule> {
    let life = CountRule {
        birth: vec![3],
        survival: vec![2, 3],
    };
    let births = vec(1..9usize, 0..4);
    let survivals = vec(0..9usize, 0..5);
    let other = (births, survivals).prop_map(|(birth, survival)| CountRule { birth, survival });
    prop_oneof![Just(life), other]
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn files_decode_to_the_naive_steppers_pixels(
        // The engines work on 64 cells at a time or more, so sizes gather around such multiples.
        width in prop_oneof![1..4usize, 62..67usize, 254..259usize],
        height in prop_oneof![1..4usize, 5..20usize, 63..66usize],
        rule in any_rule(),
        wraps in any::<bool>(),
        scale in 1..6usize,
        seed in any::<u32>(),
        p in prop_oneof![1 => Just(0.0), 1 => Just(1.0), 2 => 0.05..0.7],
        skip in 0..4usize,
        step in 1..3usize,
    ) {
        const FRAMES: usize = 5;

        let mut board = Board::soup(width, height, p, seed);
        let mut expected = Vec::new();
        for frame in 0..FRAMES {
            let generations = if frame == 0 { skip } else { step };
            for _ in 0..generations {
                board = board.step(&rule.birth, &rule.survival, wraps);
            }
            expected.push(board.pixels(scale));
        }

        let rule = rule.text();
        let edges = if wraps { "wrap" } else { "dead" };
        let arguments = format!(
            "--size {width}x{height} --p {p} --seed {seed} --rule {rule} --edges {edges} \
             --scale {scale} --skip {skip} --step {step} --frames {FRAMES} \
             --alive white --dead black a.gif a.png frames/"
        );

        let sandbox = Sandbox::new();
        for instructions in ["baseline", "sse4.2", "avx2", "best"] {
            run_with_instructions(&sandbox, &arguments, instructions);
            for output in ["a.gif", "a.png", "frames"] {
                let frames = decode(&sandbox.path(output)).frames;
                prop_assert!(frames == expected, "{output} on {instructions}");
            }
        }
    }
}

/// Runs the command with no SIMD instructions beyond those named.
fn run_with_instructions(sandbox: &Sandbox, arguments: &str, instructions: &str) {
    let mut command = sandbox.command(arguments);
    command.env("LIFEGIF_SIMD", instructions);
    run(&mut command, b"").expect(0, &[]);
}

#[test]
fn bytes_do_not_depend_on_threads_or_instructions() {
    let names = [
        "a.gif",
        "a.png",
        "a.webp",
        "a/frame_0000.png",
        "a/frame_0039.png",
    ];
    let sandbox = Sandbox::new();
    let files_made_with = |threads: u32, instructions: &str| {
        let arguments = format!("--frames 40 --trail 2 --threads {threads} a.gif a.png a.webp a/");
        run_with_instructions(&sandbox, &arguments, instructions);
        names.map(|name| sandbox.read(name))
    };

    let on_one_thread = files_made_with(1, "best");
    assert!(files_made_with(2, "baseline") == on_one_thread);
    assert!(files_made_with(7, "avx2") == on_one_thread);
}

#[test]
fn the_defaults_are_a_soup_of_64_cells_a_side() {
    let sandbox = Sandbox::new();
    let ran = sandbox.ok("a.gif");
    sandbox.ok(
        "--size 64x64 --density 20% --seed 0 --frames 200 --interval 200 --scale 8 \
         --theme dark --rule life b.gif",
    );
    assert!(sandbox.read("a.gif") == sandbox.read("b.gif"));

    let bytes = sandbox.read("a.gif").len();
    let summary = format!(
        "wrote a.gif (512x512, 200 frames, {bytes} bytes): random cells of seed 0, 64x64 cells, generations 0 to 199\n"
    );
    assert_eq!(ran.stderr, summary);
}

#[test]
fn a_random_seed_is_reported_and_reproduces() {
    let sandbox = Sandbox::new();
    let mut seeds = Vec::new();
    for name in ["a.gif", "b.gif", "c.gif"] {
        let ran = sandbox.ok(&format!("--seed random --frames 2 --json {name}"));
        seeds.push(ran.json()["seed"].as_u64().unwrap());
    }
    assert!(seeds[0] != seeds[1] || seeds[1] != seeds[2]);

    let again = sandbox.ok(&format!("--seed {} --frames 2 --quiet again.gif", seeds[0]));
    assert_eq!(again.stderr, "");
    assert!(sandbox.read("a.gif") == sandbox.read("again.gif"));
}

/// The line of `--stats` for a generation, given the one just before it.
fn stats_line(generation: usize, before: &Board, now: &Board) -> String {
    let mut population = 0;
    let mut births = 0;
    let mut deaths = 0;
    for (&was_alive, &is_alive) in before.cells.iter().zip(&now.cells) {
        population += usize::from(is_alive);
        births += usize::from(is_alive && !was_alive);
        deaths += usize::from(was_alive && !is_alive);
    }
    format!("{generation},{population},{births},{deaths}\n")
}

#[test]
fn stats_count_each_generations_births_and_deaths() {
    let boards: Vec<Board> = Board::soup(70, 9, 0.2, 0).life().take(7).collect();
    let mut expected = String::from("generation,population,births,deaths\n");
    for generation in [0usize, 2, 4, 6] {
        let before = &boards[generation.saturating_sub(1)];
        expected += &stats_line(generation, before, &boards[generation]);
    }

    let sandbox = Sandbox::new();
    sandbox.ok("--size 70x9 --frames 4 --step 2 --stats s.csv");
    assert_eq!(sandbox.text("s.csv"), expected);
}
