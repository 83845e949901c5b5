//! How cells are drawn. The goldens are part of the promise: their pixels never change.

use std::collections::{BTreeMap, BTreeSet};

use lifegif::{Animation, Theme};

use crate::support::naive::Board;
use crate::support::{animation, frames_of, hex, in_project, rendered};

/// The name of each golden, and its options.
pub const LOOKS: [(&str, &str); 14] = [
    ("grid", "grid=#444"),
    ("gap", "gap=2"),
    ("rounded", "shape=rounded gap=1 scale=12"),
    ("circle", "shape=circle scale=12"),
    ("trail", "trail=4"),
    ("age", "age=true skip=8"),
    ("caption", "caption='gen {generation}: {population}'"),
    ("transparent", "dead=transparent shape=circle trail=2"),
    ("stencil", "alive=transparent dead=navy"),
    ("own-colors", "alive=orange dead=#024 trail=3 age=true"),
    ("generations", "rule=fireworks theme=ember skip=6"),
    ("zoomed-out", "size=200 scale=1/5"),
    ("text", "text='Life\\ngif' size=40 scale=2"),
    (
        "panned",
        "pattern=lwss seamless=true tween=2 grid=#333 trail=3",
    ),
];

/// A soup that is quick to draw.
pub const SMALL: &str = "size=14 p=0.4 seed=2 frames=5 scale=8";

/// The look on a small soup, unless it brings its own pattern.
pub fn small(look: &str) -> String {
    if look.starts_with("pattern") {
        format!("scale=8 {look}")
    } else {
        format!("{SMALL} {look}")
    }
}

#[test]
fn each_look_matches_its_golden() {
    for (name, look) in LOOKS {
        let golden = in_project(&format!("tests/golden/{name}.png"));

        animation(&small(look)).assert_golden(golden);
    }
}

#[test]
fn each_theme_matches_its_golden() {
    for theme in Theme::all() {
        let options = format!("{SMALL} frames=16 scale=4 theme={theme} trail=6 age=true");
        let golden = in_project(&format!("tests/golden/theme-{theme}.png"));

        animation(&options).assert_golden(golden);
    }
}

/// The colours that a look draws, in order, as hexadecimal RGB.
fn colors_of(look: &str) -> Vec<String> {
    let pixels = rendered(&animation(&small(look))).concat();
    let colors: BTreeSet<&[u8]> = pixels.chunks(4).collect();
    colors.iter().map(|rgba| hex(&rgba[..3])).collect()
}

#[test]
fn the_default_look_has_two_colours() {
    assert_eq!(colors_of("").len(), 2);
}

#[test]
fn the_named_themes_have_their_stated_colours() {
    assert_eq!(colors_of("theme=matplotlib"), ["440154", "fde725"]);
    assert_eq!(colors_of("theme=lifewiki"), ["000000", "c6c6c6", "ffffff"]);
    // At this scale there is no room for the grid.
    assert_eq!(colors_of("theme=lifewiki scale=1"), ["000000", "ffffff"]);
}

#[test]
fn colours_that_are_given_replace_those_of_the_theme() {
    let colors = colors_of("theme=lifewiki grid=none alive=f80 dead='rgb(1, 2, 3)'");

    assert_eq!(colors, ["010203", "ff8800"]);
}

/// Cells older than this all have one colour.
const OLDEST_AGE: usize = 12;
const TRAIL: usize = 5;

/// As much of a cell's history as its colour shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Past {
    AliveFor(usize),
    DeadFor(usize),
    /// Never alive, or dead for longer than the trail.
    Blank,
}

/// The past of a cell in the last of these generations.
fn past_of(cell: usize, history: &[Board]) -> Past {
    let is_alive = history.last().unwrap().cells[cell];
    let newest_first = history.iter().rev();
    let unchanged = newest_first
        .take_while(|board| board.cells[cell] == is_alive)
        .count();

    if is_alive {
        Past::AliveFor(unchanged.min(OLDEST_AGE))
    } else if unchanged > TRAIL || unchanged == history.len() {
        Past::Blank
    } else {
        Past::DeadFor(unchanged)
    }
}

#[test]
fn shades_follow_each_cells_own_past() {
    let boards: Vec<Board> = Board::soup(30, 20, 0.3, 0).life().take(60).collect();
    let soup = format!("size=30x20 p=0.3 scale=1 trail={TRAIL} age=true frames=3");
    let mut color_of_past = BTreeMap::new();

    for (skip, step) in [(0, 1), (3, 2), (19, 20)] {
        let frames = rendered(&animation(&format!("{soup} skip={skip} step={step}")));

        for (index, frame) in frames.iter().enumerate() {
            let generation = skip + index * step;
            for (cell, color) in frame.chunks(4).enumerate() {
                let past = past_of(cell, &boards[..=generation]);
                let first_color = color_of_past.entry(past).or_insert(color.to_vec());
                assert_eq!(first_color, color, "{past:?} has two colours");
            }
        }
    }

    // Most of the 18 possible pasts came up, and no two share a colour.
    let colors: BTreeSet<_> = color_of_past.values().collect();
    assert!(color_of_past.len() >= 14, "{color_of_past:?}");
    assert_eq!(colors.len(), color_of_past.len(), "{color_of_past:?}");
}

/// A block that has grown to millions of cells, in a picture of 64x64 pixels.
const GROWN: &str = "pattern=block rule=B1/S012345678 skip=2000 frames=1 view=0,0,8,8 scale=8";

/// The rows of the caption under [`GROWN`] that have any text in them.
fn inked_rows(animation: &Animation) -> Vec<Vec<u8>> {
    const SIDE: usize = 64;
    const RED_OF_INK: u8 = 0xe6;

    let frame = &rendered(animation)[0];
    let mut rows = Vec::new();
    for row in frame.chunks(SIDE * 4).skip(SIDE) {
        if row.contains(&RED_OF_INK) {
            rows.push(row.to_vec());
        }
    }
    rows
}

#[test]
fn a_caption_shrinks_when_its_number_outgrows_its_room() {
    let counted = animation(&format!("{GROWN} caption='pop {{population}}'"));
    let population = frames_of(&counted)[0].population();
    assert!(population > 1_000_000);
    let typed = animation(&format!("{GROWN} caption='pop {population}'"));

    // The strips differ in height, so only their rows that have ink can be compared.
    let counted_rows = inked_rows(&counted);
    let typed_rows = inked_rows(&typed);

    assert!(!typed_rows.is_empty());
    assert_eq!(counted_rows, typed_rows);
}

#[test]
fn a_caption_that_cannot_shrink_enough_is_an_error() {
    let narrow = animation(&format!("{GROWN} scale=3 caption={{population}}"));

    let error = narrow.render().unwrap().next().unwrap().unwrap_err();

    assert!(error.to_string().contains("--caption needs"), "{error}");
}

#[test]
fn decomposed_accents_draw_as_whole_letters() {
    let draw = |word: &str| rendered(&animation(&format!("frames=1 text={word} caption={word}")));

    assert!(draw("cafe\u{301}") == draw("caf\u{e9}"));
}
