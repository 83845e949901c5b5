//! How cells are drawn. The goldens are part of the promise: their pixels never change.

use lifegif::Theme;

use crate::support::naive::Board;
use crate::support::{animation, in_project, rendered};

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

pub const SMALL: &str = "size=14 p=0.4 seed=2 frames=5 scale=8";

/// The look on a small soup, unless it brings its own pattern.
pub fn small(look: &str) -> String {
    format!(
        "{} {look}",
        if look.starts_with("pattern") {
            "scale=8"
        } else {
            SMALL
        }
    )
}

#[test]
fn each_look_matches_its_golden() {
    for (name, look) in LOOKS {
        animation(&small(look)).assert_golden(in_project(&format!("tests/golden/{name}.png")));
    }
}

#[test]
fn each_theme_matches_its_golden() {
    for theme in Theme::all() {
        let animation = animation(&format!(
            "{SMALL} frames=16 scale=4 theme={theme} trail=6 age=true"
        ));
        animation.assert_golden(in_project(&format!("tests/golden/theme-{theme}.png")));
    }
}

#[test]
fn the_named_themes_have_their_stated_colours() {
    let colors = |options: &str| {
        let mut colors: Vec<[u8; 4]> = rendered(&animation(&format!("{SMALL} {options}")))
            .concat()
            .as_chunks()
            .0
            .to_vec();
        colors.sort();
        colors.dedup();
        colors
            .iter()
            .map(|[red, green, blue, _]| format!("{red:02x}{green:02x}{blue:02x}"))
            .collect::<Vec<_>>()
    };
    assert_eq!(colors("").len(), 2);
    assert_eq!(colors("theme=matplotlib"), ["440154", "fde725"]);
    assert_eq!(colors("theme=lifewiki"), ["000000", "c6c6c6", "ffffff"]);
    assert_eq!(colors("theme=lifewiki scale=1"), ["000000", "ffffff"]);
    assert_eq!(
        colors("theme=lifewiki grid=none alive=f80 dead='rgb(1, 2, 3)'"),
        ["010203", "ff8800"]
    );
}

#[test]
fn shades_follow_each_cells_own_past() {
    let boards: Vec<Board> = Board::soup(30, 20, 0.3, 0).life().take(60).collect();
    // Generations alive, or minus those since it died, as far as either is drawn.
    let past = |generation: usize, cell: usize| {
        let unchanged = (0..=generation)
            .rev()
            .take_while(|&earlier| boards[earlier].cells[cell] == boards[generation].cells[cell])
            .count();
        match boards[generation].cells[cell] {
            true => unchanged.min(12) as i32,
            false if unchanged > 5 || unchanged > generation => 0,
            false => -(unchanged as i32),
        }
    };
    let mut seen = std::collections::BTreeSet::new();
    for (skip, step) in [(0, 1), (3, 2), (19, 20)] {
        let frames = rendered(&animation(&format!(
            "size=30x20 p=0.3 scale=1 trail=5 age=true frames=3 skip={skip} step={step}"
        )));
        for (generation, frame) in (skip..).step_by(step).zip(frames) {
            seen.extend(
                frame
                    .chunks(4)
                    .enumerate()
                    .map(|(cell, color)| (past(generation, cell), color.to_vec())),
            );
        }
    }
    let colors: std::collections::BTreeSet<_> = seen.iter().map(|(_, color)| color).collect();
    assert!(
        seen.len() >= 14
            && seen.len() == colors.len()
            && seen
                .iter()
                .zip(seen.iter().skip(1))
                .all(|(a, b)| a.0 != b.0),
        "{seen:?}"
    );
}

#[test]
fn a_caption_shrinks_when_its_number_outgrows_its_room() {
    let growing = "pattern=block rule=B1/S012345678 skip=2000 frames=1 view=0,0,8,8 scale=8";
    let counted = animation(&format!("{growing} caption='pop {{population}}'"));
    let population = counted
        .render()
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .population();
    let typed = animation(&format!("{growing} caption='pop {population}'"));

    // The strips differ in height, so compare only their rows that have ink.
    let inked_rows = |animation: &lifegif::Animation| {
        let frame = rendered(animation).remove(0);
        let strip = frame.chunks(64 * 4).skip(64);
        strip
            .filter(|row| row.contains(&0xe6))
            .map(Vec::from)
            .collect::<Vec<_>>()
    };
    assert!(population > 1_000_000);
    assert_eq!(inked_rows(&counted), inked_rows(&typed));

    let narrow = animation(&format!("{growing} scale=3 caption={{population}}"));
    let error = narrow.render().unwrap().next().unwrap().unwrap_err();
    assert!(error.to_string().contains("--caption needs"), "{error}");
}

#[test]
fn decomposed_accents_draw_as_whole_letters() {
    let frames = |word: &str| rendered(&animation(&format!("frames=1 text={word} caption={word}")));
    assert!(frames("cafe\u{301}") == frames("caf\u{e9}"));
}
