//! What a front end other than the command needs: the list of options, its own spelling of them, and
//! a way to stop.

use lifegif::{
    Animation, ErrorKind, Format, Input, OptionInfo, OptionKind, Picture, Result, Universe,
    Verifier, cancellable,
};

use crate::support::{Sandbox, animation, rendered};

fn as_keyword(name: &str, value: Option<&str>) -> String {
    let name = name.replace('-', "_");
    match value {
        Some(value) => format!("{name}={value}"),
        None => name,
    }
}

#[test]
fn every_listed_option_takes_its_choices_and_a_value_of_its_kind() {
    for option in OptionInfo::all() {
        let mut values = option.choices();
        values.extend(match option.kind() {
            OptionKind::Switch => Some("true"),
            OptionKind::Integer => Some("3"),
            OptionKind::Number => Some("0.5"),
            OptionKind::Time => Some("1.5s"),
            OptionKind::Size => Some("8x6"),
            OptionKind::Rectangle => Some("-1,0,8,6"),
            OptionKind::Color => Some("#123456"),
            OptionKind::Colors => Some("red,#123456"),
            _ => None,
        });

        assert!(option.kind() != OptionKind::Choice || !values.is_empty());
        for value in values {
            let outcome = Animation::default().options([(option.name(), value)]);
            assert!(outcome.is_ok(), "{option:?} {value}");
        }
    }
}

#[test]
fn the_list_has_defaults_and_its_help_names_only_real_options() {
    let named = |name: &str| OptionInfo::all().find(|option| option.name() == name);
    assert_eq!(
        named("margin").unwrap().default_text().as_deref(),
        Some("2")
    );
    assert_eq!(named("caption").unwrap().default_text(), None);
    assert_eq!(named("p").unwrap().alias(), Some("density"));
    assert!(named("mark").unwrap().is_repeatable());

    for option in OptionInfo::all() {
        for flag in option.help().split("--").skip(1) {
            let name = flag.split([' ', ',', '.']).next().unwrap();
            assert!(named(name).is_some(), "{option:?} names --{name}");
        }
    }
}

#[test]
fn messages_are_spelled_for_the_front_end_and_users_text_is_not() {
    let export = animation("size=8 frames=2 max-bytes=9").export();
    let error = export
        .file("my --max-bytes.gif")
        .run_in_memory()
        .unwrap_err();
    assert!(
        error
            .to_string()
            .starts_with("my --max-bytes.gif: --max-bytes 9 cannot")
    );
    assert!(
        error
            .spelled(as_keyword)
            .to_string()
            .starts_with("my --max-bytes.gif: max_bytes=9 cannot")
    );

    let export = animation("pattern=block frames=3 border=true").export();
    let (summary, _) = export.file("a.gif").run_in_memory().unwrap();
    let summary = summary.spelled(as_keyword);
    assert_eq!(
        summary.warnings(),
        ["border has no effect without a grid to close; add grid=gray"]
    );
    assert_eq!(
        summary.hint(),
        Some("nothing changes; auto makes a single frame")
    );

    let slow = animation("size=12 frames=4 step=2 p=.4");
    let array = Input::from_bytes("a.npy", slow.to_bytes(Format::Npy).unwrap());
    let verification = Verifier::default().verify(&array).unwrap();
    assert!(verification.to_string().contains("--step 2"));
    assert!(
        verification
            .spelled(as_keyword)
            .to_string()
            .contains("step=2")
    );

    let golden = Input::from_bytes("a.gif", slow.to_bytes(Format::Gif).unwrap());
    let comparison = slow
        .options([("grid", "gray")])
        .unwrap()
        .compare(golden)
        .unwrap();
    assert!(comparison.to_string().contains("--grid"));
    assert!(!comparison.spelled(as_keyword).to_string().contains("--"));
}

/// Asserts that `work` asks whether to stop at least this often, and ends when it is told to.
#[track_caller]
fn assert_stops_at_question<T>(number: u32, work: impl FnOnce() -> Result<T>) {
    let mut questions = 0;
    let should_stop = move || {
        questions += 1;
        questions == number
    };

    let mut has_failed = false;
    let outcome = cancellable(should_stop, || work().inspect_err(|_| has_failed = true));

    assert_eq!(
        outcome.err().map(|error| error.kind()),
        Some(ErrorKind::Cancelled)
    );
    assert!(has_failed, "it went on to the end");
}

#[test]
fn every_long_call_can_be_cancelled() {
    let sandbox = Sandbox::new();
    let chaos = Universe::random(300, 300, 0.3, 1)
        .unwrap()
        .rule("B2/S")
        .unwrap();
    let far = Animation::new(chaos.clone()).skip(1 << 50);
    let long = animation("size=16 frames=100 rule=B2/S");
    let gif = Input::from_bytes("a.gif", long.to_bytes(Format::Gif).unwrap());
    let array = Input::from_bytes("a.npy", long.to_bytes(Format::Npy).unwrap());

    assert_stops_at_question(3, || far.save(sandbox.path("new/a.gif")));
    assert_stops_at_question(3, || far.to_bytes(Format::Webp));
    assert_stops_at_question(3, || far.render()?.next().unwrap());
    assert_stops_at_question(3, || far.clone().seamless(true).render());
    assert_stops_at_question(3, || chaos.simulate()?.advance(1 << 50));
    assert_stops_at_question(3, || chaos.simulate()?.behavior());
    assert_stops_at_question(50, || long.compare(&gif));
    assert_stops_at_question(50, || lifegif::diff(&gif, &gif));
    assert_stops_at_question(50, || Picture::open(&gif)?.measure());
    assert_stops_at_question(50, || Verifier::default().verify(&gif));
    assert_stops_at_question(50, || Verifier::default().verify(&array));
    assert_stops_at_question(3, || Universe::parse("ob".repeat(100_000) + "!"));
    assert!(sandbox.names("").is_empty());
}

#[test]
fn a_stop_is_final_and_ends_with_its_call() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 8 --frames 3 --no-recipe a.gif");
    let before = sandbox.read("a.gif");
    let update = || {
        animation("size=8 frames=3")
            .export()
            .golden(sandbox.path("a.gif"))
            .run()
    };

    // The first question comes while the golden is read, which must not make it look broken.
    assert_stops_at_question(1, update);

    assert!(sandbox.read("a.gif") == before);
    assert!(update().unwrap().outputs().is_empty());
}

#[test]
fn an_inner_call_is_stopped_by_an_outer_one() {
    let work = || animation("size=8 frames=9").to_bytes(Format::Gif);

    assert_stops_at_question(2, || cancellable(|| false, work));
}

#[test]
fn an_option_takes_a_file_in_memory_and_can_be_taken_away() {
    let blinker = Input::from_bytes("b.csv", b"0,0,0\n1,1,1\n0,0,0\n".to_vec());
    let from_bytes = animation("frames=1 theme=ember").option_file("board", blinker);
    let plain = from_bytes.unwrap().without("theme").unwrap();

    let grid = [[0u8, 0, 0], [1, 1, 1], [0, 0, 0]];
    let from_grid = Animation::new(Universe::from_grid(&grid).unwrap()).frames(1);
    assert!(rendered(&plain) == rendered(&from_grid));

    assert_eq!(
        plain.without("thene").unwrap_err().kind(),
        ErrorKind::InvalidOption
    );
}

#[test]
fn the_boards_needed_include_those_that_are_skipped() {
    let needed = |options| animation(options).boards_needed().unwrap();

    assert_eq!(needed("skip=5"), None);
    assert_eq!(needed("frames=10"), Some(10));
    // Boards 5, 8, 11 and 14, counted from 0.
    assert_eq!(needed("frames=4 skip=5 step=3"), Some(15));
    assert_eq!(needed("duration=2s fps=10"), Some(20));
}

#[test]
fn only_a_recording_of_levels_lists_the_boards_that_it_shows() {
    let shown = |value: f64| {
        let universe = Universe::replay_grids([[[0.0, value, 1.0]]; 5]).unwrap();
        Animation::new(universe).step(2).levels_shown().unwrap()
    };

    let mut boards = Vec::new();
    for (board, area) in shown(0.5).unwrap() {
        assert_eq!(
            (area.x(), area.y(), area.width(), area.height()),
            (0, 0, 3, 1)
        );
        boards.push(board);
    }
    assert_eq!(boards, [0, 2, 4]);
    assert_eq!(shown(1.0), None);
}

#[test]
fn the_first_part_fits_and_is_the_start_of_the_whole() {
    let whole = animation("size=32 scale=2 frames=60 p=0.4");
    let bytes = whole.to_bytes(Format::Gif).unwrap().len() as u64;
    assert!(whole.first_part(Format::Gif, bytes).unwrap().is_none());

    let part = whole.first_part(Format::Gif, bytes / 2).unwrap().unwrap();
    assert!(part.to_bytes(Format::Gif).unwrap().len() as u64 <= bytes / 2);

    let frames = rendered(&part);
    assert!(frames.len() > 10);
    assert!(rendered(&whole).starts_with(&frames));
}

#[test]
fn a_first_argument_is_told_apart_by_its_name_and_its_boards() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 8 --frames 1 one.npy");
    sandbox.ok("--size 8 --frames 2 two.npy");

    let option = |name| OptionInfo::for_start(sandbox.path(name)).name();
    assert_eq!(option("glider.rle"), "pattern");
    assert_eq!(option("GRID.CSV"), "board");
    assert_eq!(option("one.npy"), "board");
    assert_eq!(option("two.npy"), "replay");
}
