//! `--counts`.

use std::collections::HashMap;

use lifegif::Frame;

use super::{PLAIN, Pixel, crop, first_frame, size_of};
use crate::support::naive::Board;
use crate::support::{Sandbox, animation, frames_of};

const SCALE: u32 = 12;

/// Reads counts from pictures, by how they look on cells whose neighbours were laid out by hand.
struct Reader(HashMap<Vec<Pixel>, usize>);

impl Reader {
    fn new() -> Self {
        let mut tiles = HashMap::new();
        for count in 0..=8 {
            for centre in ["b", "o"] {
                let mut cells = vec!["o"; count];
                cells.resize(8, "b");
                cells.insert(4, centre);
                let rows: Vec<String> = cells.chunks(3).map(<[_]>::concat).collect();

                // Four cells in far corners fix the place of the nine, however many are alive.
                let rle = format!("o5bo2$2b{}2$o5bo!", rows.join("$2b"));
                let frame = counted(&format!("place=0,0={rle} view=3,3,1,1"));
                tiles.insert(tile(&frame, 0, 0), count);
            }
        }
        assert_eq!(tiles.len(), 18, "two counts look alike");
        Self(tiles)
    }

    fn count(&self, frame: &Frame, x: i64, y: i64) -> usize {
        self.0[&tile(frame, x, y)]
    }
}

fn counted(options: &str) -> Frame {
    first_frame(&format!("{PLAIN} counts=true scale={SCALE} {options}"))
}

fn tile(frame: &Frame, x: i64, y: i64) -> Vec<Pixel> {
    crop(frame, x as u32 * SCALE, y as u32 * SCALE, SCALE, SCALE)
}

#[test]
fn counts_follow_the_edges_and_the_rules_neighbourhood() {
    let von_neumann = vec![(0, -1), (-1, 0), (1, 0), (0, 1)];
    let hexagonal = [von_neumann.clone(), vec![(-1, -1), (1, 1)]].concat();
    let moore = [hexagonal.clone(), vec![(1, -1), (-1, 1)]].concat();
    let rules = [
        ("B3/S23", &moore),
        ("B2/S34H", &hexagonal),
        ("B2/S1V", &von_neumann),
        ("MAPFkl5lg", &von_neumann),
    ];
    let reader = Reader::new();
    let board = Board::soup(9, 7, 0.5, 3);

    for (rule, neighbours) in rules {
        for edges in ["wrap", "dead", "open"] {
            // The whole universe, and a view whose neighbours are out of sight.
            for (left, top, width, height) in [(0, 0, 9, 7), (6, 1, 3, 2)] {
                let frame = counted(&format!(
                    "size=9x7 p=0.5 seed=3 rule={rule} edges={edges} \
                     view={left},{top},{width},{height}"
                ));

                for cell in 0..width * height {
                    let x = cell % width;
                    let y = cell / width;
                    let live = neighbours.iter().filter(|(dx, dy)| {
                        board.is_alive(left + x + dx, top + y + dy, edges == "wrap")
                    });
                    assert_eq!(reader.count(&frame, x, y), live.count(), "{rule} {edges}");
                }
            }
        }
    }
}

#[test]
fn on_twisted_and_endless_grids_the_counts_foretell_the_next_generation() {
    let reader = Reader::new();

    for grid in ["K8*,6", "K8,6*+1", "C8,6", "S7", "T8+3,6", "T0,6 size=8x6"] {
        let frames = frames_of(&animation(&format!(
            "{PLAIN} counts=true scale={SCALE} p=0.4 frames=4 rule=B3/S23:{grid}"
        )));
        let (width, height) = size_of(&frames[0]);
        let columns = width / SCALE;

        for pair in frames.windows(2) {
            for cell in 0..columns * (height / SCALE) {
                let x = cell % columns;
                let y = cell / columns;
                let count = reader.count(&pair[0], x.into(), y.into());

                let is_alive = |frame: &Frame| frame.is_alive(x * SCALE, y * SCALE);
                let expected = count == 3 || (count == 2 && is_alive(&pair[0]));
                assert_eq!(is_alive(&pair[1]), expected, "{grid}: ({x}, {y})");
            }
        }
    }
}

#[test]
fn a_count_shows_on_every_shade_of_a_long_trail() {
    let options = format!("size=16 p=0.4 skip=60 trail=60 age=true scale={SCALE}");
    let bare = first_frame(&options);
    let with_counts = first_frame(&format!("{options} counts=true"));
    let plain = counted("size=16 p=0.4 skip=60");
    let reader = Reader::new();

    for x in 0..16 {
        for y in 0..16 {
            let has_digit = tile(&bare, x, y) != tile(&with_counts, x, y);
            assert_eq!(has_digit, reader.count(&plain, x, y) > 0, "({x}, {y})");
        }
    }
}

#[test]
fn counts_need_scale_12_which_the_default_gives_them() {
    let sandbox = Sandbox::new();

    assert_eq!(size_of(&first_frame("counts=true")), (768, 768));
    sandbox.refuses("--counts --scale 11 a.gif", &["scale 11", "12 or more"]);
    sandbox.refuses("--counts --scale 1/2 a.gif", &["zoomed out", "12 or more"]);
}
