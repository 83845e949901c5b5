//! `--fill`.

use super::{PLAIN, RED, WHITE, first_frame, size_of};
use crate::support::{Sandbox, animation, frames_of};

#[test]
fn the_grid_reaches_every_side() {
    for camera in ["fit", "track"] {
        for (width, height) in [(540, 960), (333, 101), (200, 200)] {
            let options = format!(
                "pattern=glider frames=3 tween=2 camera={camera} grid=red scale=9 fill=true pixels={width}x{height}"
            );

            for frame in frames_of(&animation(&options)) {
                assert_eq!(size_of(&frame), (width, height));
                for (left, top) in [(0, 0), (width - 9, height - 9)] {
                    let is_upright = |x| (top..top + 9).all(|y| frame.pixel(x, y) == Some(RED));
                    let is_level = |y| (left..left + 9).all(|x| frame.pixel(x, y) == Some(RED));
                    assert!(
                        (left..left + 9).any(is_upright) && (top..top + 9).any(is_level),
                        "{options}"
                    );
                }
            }
        }
    }
}

#[test]
fn it_is_a_wider_view_with_its_outermost_cells_cut_equally() {
    let cells = "size=30 seed=3 scale=10 grid=red";
    let filled = first_frame(&format!("{cells} view=10,10,4,4 pixels=94x56 fill=true"));
    let wider = first_frame(&format!("{cells} view=7,9,10,6"));

    for y in 0..56 {
        for x in 0..94 {
            assert_eq!(filled.pixel(x, y), wider.pixel(x + 3, y + 2), "({x}, {y})");
        }
    }
}

#[test]
fn the_cells_stay_where_they_were() {
    for pixels in ["480x160", "481x163", "154x500"] {
        let options = format!("pattern=glider pixels={pixels}");
        let filled = first_frame(&format!("{options} fill=true"));

        assert!(
            filled.to_rgba() == first_frame(&options).to_rgba(),
            "{pixels}"
        );
    }
}

#[test]
fn a_soup_covers_the_picture_inside_its_padding() {
    for lattice in ["square", "hex"] {
        let frame = first_frame(&format!(
            "{PLAIN} p=1 pixels=205x99 padding=4 fill=true lattice={lattice}"
        ));

        for y in 0..99 {
            for x in 0..205 {
                let is_inside = (4..201).contains(&x) && (4..95).contains(&y);
                assert_eq!(
                    frame.pixel(x, y) == Some(WHITE),
                    is_inside,
                    "{lattice} ({x}, {y})"
                );
            }
        }
    }
}

#[test]
fn text_takes_the_pictures_shape_and_its_recipe_keeps_it() {
    let sandbox = Sandbox::new();

    let report = sandbox
        .ok("--text hello --pixels 803x201 --fill --frames 2 --json a.gif a.svg")
        .json();

    assert_eq!(report["size"], serde_json::json!([101, 26]));
    sandbox.ok("check a.gif a.svg");
}

#[test]
fn it_works_zoomed_out_on_sheets_and_with_trails() {
    let sandbox = Sandbox::new();

    for flags in [
        "acorn --skip 3000 --frames 2",
        "glider --sheet 3",
        "glider --seamless --trail 3 --counts",
        "gosper-gun --camera zoom --frames 3 --step 200",
        "glider --frames 2 --lattice hex --mark 0,0",
    ] {
        sandbox.ok(&format!("{flags} --pixels 401x203 --fill a.gif"));
        sandbox.ok("check a.gif");
    }
}

#[test]
fn a_picture_that_is_mostly_empty_leads_to_it() {
    let sandbox = Sandbox::new();
    let said = |flags: &str| sandbox.ok(&format!("{flags} --frames 1 a.png")).stderr;

    assert!(said("gosper-gun --pixels 540x960").contains("--fill takes them"));
    assert!(said("--size 32 --pixels 960x300").contains("has no --size"));
    assert!(said("--fill").contains("no effect without --pixels"));

    assert!(!said("gosper-gun --pixels 540x960 --fill").contains("--fill"));
    assert!(!said("--pixels 540x960").contains("--fill"));
}
