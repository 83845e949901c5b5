//! `--auto` keeps its subject in view, runs for long enough, and suits the look and the pace to it.

use super::{FILLER, RAKE};
use crate::support::Sandbox;
use crate::support::decode::decode;

const MARKED_BLINKER: &str = "x = 5, y = 3, rule = LifeHistory\n3A2$4.D!";

/// The flags that `--auto` chose.
fn choices(sandbox: &Sandbox, arguments: &str) -> String {
    let ran = sandbox.ok(&format!("--auto {arguments}"));
    let mut lines = ran.stderr.lines();
    let chosen = lines.find_map(|line| line.strip_prefix("--auto chose "));
    chosen.unwrap().to_string()
}

fn last_generation(sandbox: &Sandbox, arguments: &str) -> u64 {
    let summary = sandbox.ok(&format!("--auto --json {arguments}")).json();
    summary["last_generation"].as_u64().unwrap()
}

fn has_color(frame: &[u8], color: [u8; 3]) -> bool {
    frame.chunks(4).any(|pixel| pixel[..3] == color)
}

#[test]
fn a_collision_of_distant_ships_is_seen_from_close_by_and_is_never_blank() {
    const ALIVE: [u8; 3] = [0xe6, 0xed, 0xf3];
    let sandbox = Sandbox::new();
    let ships = "--place 0,0=glider --place 200,200,rot180=glider";

    let flags = choices(&sandbox, &format!("{ships} out.gif"));

    assert!(flags.contains("--scale 8 --view 71,72,61,59"), "{flags}");
    let frames = decode(&sandbox.path("out.gif")).frames;
    assert!(frames.iter().all(|frame| has_color(frame, ALIVE)));
    sandbox.ok(&format!("check {ships} {flags} out.gif"));
    sandbox.ok(&format!("check {ships} --auto out.gif"));
}

#[test]
fn a_long_wait_for_a_ship_is_skipped_unless_the_start_is_given() {
    let sandbox = Sandbox::new();
    let shot = "--place 0,0=glider --place 300,300=block";

    let free = choices(&sandbox, &format!("{shot} out.gif"));
    let given = choices(&sandbox, &format!("{shot} --skip 0 out.gif"));

    assert!(free.contains("--skip 1074"), "{free}");
    assert!(!given.contains("--skip") && !given.contains("--view"));

    let counted = choices(&sandbox, &format!("{shot} --stats out.csv out.gif"));
    assert!(!counted.contains("--skip") && !counted.contains("--view"));
}

#[test]
fn a_grid_that_is_mostly_empty_is_cropped_unless_its_size_is_given() {
    let sandbox = Sandbox::new();

    let of_rule = choices(&sandbox, "blinker --rule B3/S23:T400,400 out.gif");
    let of_size = choices(&sandbox, "blinker --edges wrap --size 400 out.gif");

    assert!(of_rule.contains("--view=-13,-13,27,27"), "{of_rule}");
    assert!(!of_size.contains("--view"), "{of_size}");
}

#[test]
fn fast_growth_ends_while_its_cells_can_be_seen() {
    let sandbox = Sandbox::new();
    sandbox.write("filler.rle", FILLER);

    // It grows by a cell each generation, and 320 cells have two pixels each.
    assert_eq!(last_generation(&sandbox, "filler.rle out.gif"), 256);
}

#[test]
fn a_vast_pattern_runs_until_signals_have_crossed_it() {
    // A gun in the corner of a field of blocks, too wide for its growth to be believed.
    let mut field = String::from("--place 0,0=gosper-gun");
    for row in 0..30 {
        for column in 0..30 {
            field += &format!(" --place {},{}=block", 200 + 400 * column, 400 * row);
        }
    }

    let last = last_generation(&Sandbox::new(), &format!("{field} --frames 4 out.gif"));

    // The stream flies 11,600 cells to the far corner, at a cell in four generations.
    assert!(last > 46_400, "{last}");
}

#[test]
fn a_grid_parts_large_cells_in_a_colour_close_to_the_dead_one() {
    let sandbox = Sandbox::new();

    for (arguments, grid) in [
        ("block", Some("#292d33")),
        ("block --theme light", Some("#e3e3e3")),
        ("block --dead navy", Some("#1c1c9c")),
        ("block --scale 7", None),
        ("lwss --scale 4", Some("#292d33")),
        ("block --grid none", None),
        ("block --theme lifewiki", None),
        ("block --shape circle", None),
        ("block --dead transparent", None),
    ] {
        let flags = choices(&sandbox, &format!("{arguments} out.gif"));

        let chosen = flags
            .split_once("--grid ")
            .map(|(_, color)| color.trim_matches('\''));
        assert_eq!(chosen, grid, "{arguments}");
    }
}

#[test]
fn a_grid_moves_by_a_quarter_of_a_cell_at_most() {
    let sandbox = Sandbox::new();

    assert!(choices(&sandbox, "lwss out.gif").contains("--tween 2 --delay 125"));
    for arguments in [
        "glider out.gif",
        "lwss out.npy",
        "lwss --grid none out.gif",
        "lwss --shape circle out.gif",
        "lwss --scale 2 out.gif",
        "lwss --step 4 out.gif",
        "acorn --camera core --pixels 160x136 out.y4m",
    ] {
        let flags = choices(&sandbox, arguments);
        assert!(!flags.contains("--tween"), "{arguments}: {flags}");
    }
}

#[test]
fn a_spaceship_too_large_for_a_grid_crosses_a_still_view() {
    let sandbox = Sandbox::new();

    // It flies a third of its 405 cells, in whole periods.
    let convoy = "--place 0,0=lwss --place 400,0=lwss out.gif";
    assert_eq!(last_generation(&sandbox, convoy), 272);
}

#[test]
fn a_chosen_grid_gives_way_to_new_colours_and_small_cells() {
    let sandbox = Sandbox::new();
    let grid_of =
        |name: &str| sandbox.ok(&format!("info {name} --json")).json()["recipe"]["grid"].clone();
    sandbox.ok("pulsar --auto old.gif");

    sandbox.ok("--from old.gif --scale 1 small.gif");
    sandbox.ok("diehard --auto --max-bytes 8k budget.gif");
    sandbox.ok("check --update pulsar --auto --theme light old.gif");

    assert!(grid_of("small.gif").is_null());
    assert!(grid_of("budget.gif").is_null());
    assert_eq!(grid_of("old.gif"), "#e3e3e3");
}

#[test]
fn a_recipe_keeps_the_grid_and_the_view_that_were_given_for_it() {
    let sandbox = Sandbox::new();
    sandbox.ok("pulsar --grid red --view 0,0,9,9 --frames 2 old.gif");

    sandbox.ok("--from old.gif --auto new.gif");

    let picture = decode(&sandbox.path("new.gif"));
    assert!(has_color(&picture.frames[0], [255, 0, 0]));
    assert_eq!(picture.size, (9 * 32, 9 * 32));
}

#[test]
fn a_history_file_has_its_own_colours_unless_its_cells_are_counted() {
    let sandbox = Sandbox::new();
    sandbox.write("marked.rle", MARKED_BLINKER);

    for (others, has_history) in [
        ("", true),
        ("--theme light", false),
        ("--history=false", false),
        ("--stats out.csv", false),
    ] {
        sandbox.ok(&format!("marked.rle --auto {others} out.gif"));

        let frames = decode(&sandbox.path("out.gif")).frames;
        assert_eq!(has_color(&frames[0], [255, 0, 0]), has_history, "{others}");
    }
}

#[test]
fn the_trails_of_a_history_rule_do_not_draw_the_view_away() {
    let sandbox = Sandbox::new();

    let flags = choices(&sandbox, "gosper-gun --rule LifeHistory out.gif");

    assert!(flags.contains("--history") && flags.contains("--view=-12,-12,60,33"));
    sandbox.ok("check gosper-gun --rule LifeHistory --auto out.gif");
}

#[test]
fn video_glides_fills_the_picture_and_keeps_its_pace() {
    let sandbox = Sandbox::new();
    sandbox.write("rake.rle", RAKE);

    for (arguments, flags) in [
        ("pulsar --fps 60 out.y4m", "--tween 15 --fill"),
        ("rake.rle out.y4m", "--tween 3 --delay 40 --camera track"),
        ("acorn out.y4m", "--camera glide"),
        ("r-pentomino --fps 30 out.y4m", "--step 2 --hold-first"),
    ] {
        let chosen = choices(&sandbox, &format!("--pixels 160x136 {arguments}"));
        assert!(chosen.contains(flags), "{arguments}: {chosen}");
    }

    let for_gif = choices(&sandbox, "pulsar --fps 50 --pixels 160x136 out.gif");
    assert!(!for_gif.contains("--tween") && !for_gif.contains("--fill"));
}

/// All that some releases list as chosen.
const SHORT_LIST: &str =
    r#""chosen":["frames","seamless","step","delay","hold-first","hold-last","scale","camera"]"#;

/// Writes `old.svg`, with this list of chosen options in its recipe.
fn write_with_list(sandbox: &Sandbox, flags: &str, chosen: &str) {
    sandbox.ok(&format!("{flags} old.svg"));
    let svg = String::from_utf8(sandbox.read("old.svg")).unwrap();
    let marked = svg.replacen(r#""version":1"#, &format!(r#""version":1,{chosen}"#), 1);
    assert_ne!(marked, svg);
    sandbox.write("old.svg", marked);
}

#[test]
fn a_golden_that_left_fewer_options_open_keeps_its_look() {
    let sandbox = Sandbox::new();
    sandbox.write("marked.rle", MARKED_BLINKER);

    for (start, made_with, asked_with) in [
        ("lwss", "--seamless --delay 250 --scale 32", ""),
        ("marked.rle", "--seamless --delay 400 --scale 32", ""),
        (
            "diehard",
            "--frames 20 --delay 50 --scale 18",
            "--duration 1s",
        ),
    ] {
        write_with_list(&sandbox, &format!("{start} {made_with}"), SHORT_LIST);

        sandbox.ok(&format!("check {start} --auto {asked_with} old.svg"));
    }
    sandbox
        .run("check diehard --auto --duration 2s old.svg")
        .expect(1, &[]);
}

#[test]
fn such_a_golden_keeps_its_look_where_a_budget_cut_the_frames_that_were_given() {
    let sandbox = Sandbox::new();
    let asked = "diehard --frames 100 --max-bytes 9k";
    let chosen = SHORT_LIST.replace(r#""frames","#, "");

    // The padding takes up the room of the list, so that the budget cuts as it did then.
    let padding = chosen.len() + 1;
    let made_with = format!("--max-bytes {} --delay 50 --scale 18", 9000 - padding);
    write_with_list(
        &sandbox,
        &format!("diehard --frames 100 {made_with}"),
        &chosen,
    );
    let frames = sandbox.ok("info old.svg --json").json()["recipe"]["frames"].clone();
    assert_ne!(frames, 100);

    sandbox.ok(&format!("check {asked} --auto old.svg"));
}
