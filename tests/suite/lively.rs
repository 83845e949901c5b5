//! `--seed lively`.

use std::ops::ControlFlow;

use lifegif::{Animation, ErrorKind, Universe};

use crate::support::naive::Board;
use crate::support::{Sandbox, animation, offset_of};

const SMALL: &str = "--size 12x10 --p 0.3 --scale 1";

/// The seed that the docs promise for a soup of [`SMALL`] that is shown at these generations.
fn liveliest(generations: &[usize]) -> u64 {
    let mut scores = Vec::new();
    for seed in 0..256 {
        let life = Board::soup(12, 10, 0.3, seed).life();
        let boards: Vec<Board> = life.take(generations.last().unwrap() + 1).collect();

        let mut changes = Vec::new();
        for &generation in generations.iter().filter(|&&generation| generation > 0) {
            let before = &boards[generation - 1].cells;
            let pairs = before.iter().zip(&boards[generation].cells);
            changes.push(pairs.filter(|(old, new)| old != new).count());
        }

        let stretches = changes.windows(changes.len().div_ceil(10));
        let sums = stretches.map(|stretch| stretch.iter().sum::<usize>());
        scores.push(sums.min().unwrap());
    }

    let best = scores.iter().max().unwrap();
    scores.iter().position(|score| score == best).unwrap() as u64
}

fn seed_chosen(sandbox: &Sandbox, flags: &str) -> u64 {
    let ran = sandbox.ok(&format!("--seed lively {flags} --json a.gif"));
    ran.json()["seed"].as_u64().unwrap()
}

fn recipe_of(sandbox: &Sandbox, picture: &str) -> String {
    let info = sandbox.ok(&format!("info --json {picture}")).json();
    info["command"].as_str().unwrap().to_owned()
}

/// Writes `a.gif` as a release might have that took seed 7 for the liveliest.
fn write_with_other_choice(sandbox: &Sandbox, flags: &str) {
    assert_ne!(seed_chosen(sandbox, flags), 7);
    let lively = sandbox.read("a.gif");
    sandbox.ok(&format!("--seed 7 {flags} a.gif"));
    let plain = sandbox.read("a.gif");
    assert!(offset_of(br#""chosen":["seed""#, &lively).is_some());

    // The recipe is a comment, in blocks that each start with their length.
    let start = offset_of(b"\x21\xfe", &plain).unwrap() + 2;
    let mut end = start;
    let mut comment = Vec::new();
    while plain[end] != 0 {
        let length = usize::from(plain[end]);
        comment.extend(&plain[end + 1..=end + length]);
        end += length + 1;
    }

    let comment = String::from_utf8(comment).unwrap();
    let comment = if comment.contains(r#""chosen":["#) {
        comment.replace(r#""chosen":["#, r#""chosen":["seed","#)
    } else {
        comment.replace('{', r#"{"chosen":["seed"],"#)
    };

    let mut file = plain[..start].to_vec();
    for block in comment.as_bytes().chunks(255) {
        file.push(block.len() as u8);
        file.extend(block);
    }
    file.extend(&plain[end..]);
    sandbox.write("a.gif", file);
}

#[test]
fn it_takes_the_seed_whose_quietest_stretch_is_busiest() {
    let sandbox = Sandbox::new();
    let cases: [(&str, Vec<usize>); 4] = [
        ("--frames 40", (0..40).collect()),
        (
            "--frames 12 --skip 30 --step 3",
            (30..64).step_by(3).collect(),
        ),
        (
            "--frames 44 --tween 2 --direction bounce",
            (0..22).collect(),
        ),
        ("--sheet 3 --step 9", vec![0, 9, 18]),
    ];

    for (flags, generations) in cases {
        let seed = seed_chosen(&sandbox, &format!("{SMALL} {flags}"));
        assert_eq!(seed, liveliest(&generations), "{flags}");
    }
}

#[test]
fn the_number_is_printed_and_makes_the_same_picture() {
    let sandbox = Sandbox::new();
    let ran = sandbox.ok(&format!("{SMALL} --frames 30 --seed lively --json a.gif"));
    let seed = ran.json()["seed"].to_string();

    assert_eq!(ran.json()["chosen"], serde_json::json!(["--seed", seed]));
    ran.expect(0, &[&format!("--seed lively chose {seed}\n")]);
    assert!(recipe_of(&sandbox, "a.gif").contains(&format!("--seed {seed} ")));
    sandbox.ok("check a.gif");
    sandbox.ok(&format!("check {SMALL} --frames 30 --seed {seed} a.gif"));
}

#[test]
fn the_engine_has_no_say() {
    let sandbox = Sandbox::new();
    let flags = "--size 16 --edges open --frames 3 --skip 300 --scale 1";

    assert_eq!(
        seed_chosen(&sandbox, &format!("{flags} --engine hashlife")),
        seed_chosen(&sandbox, &format!("{flags} --engine direct"))
    );
}

#[test]
fn check_keeps_a_pictures_seed_while_its_cells_and_times_stay() {
    for flags in ["--frames 30", "--auto", "--sheet 3", "--duration 4s"] {
        let sandbox = Sandbox::new();
        write_with_other_choice(&sandbox, &format!("{SMALL} {flags}"));
        let lively = format!("{SMALL} {flags} --seed lively a.gif");

        sandbox.ok(&format!("check {lively}"));

        sandbox.ok(&format!("check --update {lively} --theme neon"));
        assert!(
            recipe_of(&sandbox, "a.gif").contains("--seed 7 "),
            "{flags}"
        );
        sandbox.ok(&format!("check {lively} --theme neon"));

        for change in ["--skip 1", "--p 0.31"] {
            write_with_other_choice(&sandbox, &format!("{SMALL} {flags}"));
            sandbox.ok(&format!("check --update {lively} {change}"));
            assert!(
                !recipe_of(&sandbox, "a.gif").contains("--seed 7 "),
                "{flags}"
            );
        }
    }
}

#[test]
fn a_seed_that_was_given_is_no_choice_and_a_choice_replaces_no_given_seed() {
    let sandbox = Sandbox::new();
    let flags = format!("{SMALL} --auto a.gif");

    sandbox.ok(&format!("--seed 7 {flags}"));
    sandbox
        .run(&format!("check --seed lively {flags}"))
        .expect(1, &[]);

    sandbox.ok(&format!("--seed lively {flags}"));
    sandbox
        .run(&format!("check --seed 7 {flags}"))
        .expect(1, &[]);
}

#[test]
fn build_keeps_the_seed_and_plots_that_soup() {
    let sandbox = Sandbox::new();
    write_with_other_choice(&sandbox, &format!("{SMALL} --frames 30"));
    let picture = sandbox.read("a.gif");
    sandbox.write(
        "lifegif.toml",
        "[[asset]]\noutput = 'a.gif'\nplot = 'a.svg'\nseed = 'lively'\n\
         size = '12x10'\np = 0.3\nscale = 1\nframes = 30",
    );

    sandbox.ok("build");

    assert_eq!(sandbox.read("a.gif"), picture);
    sandbox.ok(&format!("{SMALL} --frames 30 --seed 7 --plot b.svg"));
    assert_eq!(sandbox.text("a.svg"), sandbox.text("b.svg"));
}

#[test]
fn it_is_refused_where_there_is_nothing_to_judge() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 12 --frames 5 a.npy");

    sandbox.refuses("verify --seed lively a.npy", &["--seed lively", "number"]);
    sandbox.refuses("--seed lively --seamless a.gif", &["--seamless", "settled"]);
    sandbox.refuses("--seed lively --frames 1 a.png", &["--frames", "--skip"]);

    let error = Universe::default().lively_soup(0.2).simulate().err();
    assert_eq!(error.unwrap().kind(), ErrorKind::InvalidOption);
}

#[test]
fn it_warns_where_it_has_no_choice() {
    let sandbox = Sandbox::new();

    sandbox
        .ok("glider --seamless --seed lively a.gif")
        .expect(0, &["--seed has no effect without a soup"]);
    sandbox
        .ok("--size 8 --skip 1e12 --frames 2 --seed lively a.gif")
        .expect(0, &["took seed 0", "too large"]);
}

#[test]
fn the_builder_chooses_as_the_flag_does() {
    let universe = Universe::default().size(12, 10).lively_soup(0.3);
    let built = Animation::new(universe).frames(40).export();

    let (summary, _) = built.file("a.gif").run_in_memory().unwrap();

    let generations: Vec<usize> = (0..40).collect();
    assert_eq!(summary.seed().map(u64::from), Some(liveliest(&generations)));
}

#[test]
fn the_search_can_be_cancelled() {
    let mut reports = 0;
    let export = animation("size=512 frames=50 seed=lively").export();
    let export = export.file("a.gif").on_progress(|_| {
        reports += 1;
        ControlFlow::Break(())
    });

    let error = export.run_in_memory().unwrap_err();

    // A search that went on to the next seed would report again.
    assert_eq!(error.kind(), ErrorKind::Cancelled);
    assert_eq!(reports, 1);
}
