//! The main job: the right cells, as the right pixels.

use lifegif::{Edges, Universe};
use proptest::prelude::*;
use sha2::{Digest, Sha256};

use crate::support::decode::decode;
use crate::support::naive::Board;
use crate::support::{Sandbox, cases, run, table};

#[test]
fn soups_are_numpys() {
    let rows = table("soups.tsv");
    assert_eq!(rows.len(), 18);
    for row in rows {
        let [width, height, seed, generation, population] =
            [0, 1, 3, 5, 6].map(|column| row[column].parse::<u64>().unwrap());
        let edges = if row[4] == "wrap" {
            Edges::Wrap
        } else {
            Edges::Dead
        };
        let universe =
            Universe::random(width, height, row[2].parse().unwrap(), seed as u32).unwrap();
        let mut simulation = universe.edges(edges).simulate().unwrap();
        simulation.advance(generation).unwrap();
        let mut bytes = vec![0; (width * height) as usize];
        simulation
            .cells()
            .into_iter()
            .for_each(|(x, y, state)| bytes[(y * width as i64 + x) as usize] = state);
        let hash: String = Sha256::digest(bytes)
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect();
        assert_eq!(
            (simulation.population(), &hash),
            (population, &row[7]),
            "{row:?}"
        );
    }
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn files_decode_to_the_naive_steppers_pixels(
        width in prop_oneof![1..4usize, 62..67usize, 254..259usize],
        height in prop_oneof![1..4usize, 5..20usize, 63..66usize],
        (birth, survival) in prop_oneof![
            Just((vec![3], vec![2, 3])),
            (prop::collection::vec(1..9usize, 0..4), prop::collection::vec(0..9usize, 0..5)),
        ],
        (wrap, scale, seed) in (any::<bool>(), 1..6usize, any::<u32>()),
        (p, skip, step) in (prop_oneof![Just(0.0), Just(1.0), 0.05..0.7, 0.05..0.7], 0..4usize, 1..3usize),
    ) {
        let boards = std::iter::successors(Some(Board::soup(width, height, p, seed)), |board| Some(board.step(&birth, &survival, wrap)));
        let expected: Vec<_> = boards.skip(skip).step_by(step).take(5).map(|board| board.pixels(scale)).collect();
        let digits = |counts: &[usize]| counts.iter().map(usize::to_string).collect::<String>();
        let (rule, edges) = (format!("B{}/S{}", digits(&birth), digits(&survival)), if wrap { "wrap" } else { "dead" });
        let arguments = format!(
            "--size {width}x{height} --p {p} --seed {seed} --rule {rule} --edges {edges} --scale {scale} \
             --skip {skip} --step {step} --frames 5 --alive white --dead black a.gif a.png frames/"
        );
        let sandbox = Sandbox::new();
        for instructions in ["baseline", "sse4.2", "avx2", "best"] {
            run(sandbox.command(&arguments).env("LIFEGIF_SIMD", instructions), b"").expect(0, &[]);
            for output in ["a.gif", "a.png", "frames"] {
                prop_assert!(decode(&sandbox.path(output)).frames == expected, "{output} on {instructions}");
            }
        }
    }
}

#[test]
fn bytes_do_not_depend_on_threads_or_instructions() {
    let sandbox = Sandbox::new();
    let files = |threads: u32, instructions: &str| {
        let mut command = sandbox.command(&format!(
            "--frames 40 --trail 2 --threads {threads} a.gif a.png a.webp a/"
        ));
        run(command.env("LIFEGIF_SIMD", instructions), b"").expect(0, &[]);
        [
            "a.gif",
            "a.png",
            "a.webp",
            "a/frame_0000.png",
            "a/frame_0039.png",
        ]
        .map(|name| sandbox.read(name))
    };
    let alone = files(1, "best");
    assert!(files(2, "baseline") == alone && files(7, "avx2") == alone);
}

#[test]
fn the_defaults_are_the_card_job() {
    let sandbox = Sandbox::new();
    let ran = sandbox.ok("a.gif");
    sandbox.ok("--size 64x64 --density 20% --seed 0 --frames 200 --interval 200 --scale 8 --theme dark --rule life b.gif");
    assert!(sandbox.read("a.gif") == sandbox.read("b.gif"));
    let bytes = sandbox.read("a.gif").len();
    let summary = format!(
        "wrote a.gif (512x512, 200 frames, {bytes} bytes): seed 0, 64x64 cells, generations 0 to 199\n"
    );
    assert_eq!(ran.stderr, summary);
}

#[test]
fn a_random_seed_is_reported_and_reproduces() {
    let sandbox = Sandbox::new();
    let seeds = ["a", "b", "c"].map(|name| {
        sandbox
            .ok(&format!("--seed random --frames 2 --json {name}.gif"))
            .json()["seed"]
            .as_u64()
            .unwrap()
    });
    assert!(seeds[0] != seeds[1] || seeds[1] != seeds[2]);
    assert_eq!(
        sandbox
            .ok(&format!("--seed {} --frames 2 --quiet again.gif", seeds[0]))
            .stderr,
        ""
    );
    assert!(sandbox.read("a.gif") == sandbox.read("again.gif"));
}

#[test]
fn stats_count_each_generations_births_and_deaths() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 70x9 --frames 4 --step 2 --stats s.csv");
    let boards: Vec<Board> = Board::soup(70, 9, 0.2, 0).life().take(7).collect();
    let mut expected = String::from("generation,population,births,deaths\n");
    for generation in [0usize, 2, 4, 6] {
        let (now, before) = (
            &boards[generation].cells,
            &boards[generation.saturating_sub(1)].cells,
        );
        let count = |wanted: (bool, bool)| {
            before
                .iter()
                .zip(now)
                .filter(|&(a, b)| (*a, *b) == wanted)
                .count()
        };
        let (births, deaths) = (count((false, true)), count((true, false)));
        expected += &format!(
            "{generation},{},{births},{deaths}\n",
            births + count((true, true))
        );
    }
    assert_eq!(sandbox.text("s.csv"), expected);
}
