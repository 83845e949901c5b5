//! Golden tests, of a lifegif animation and of a Life program of your own.
//!
//! In your project each function below would be a `#[test]`. Run with `LIFEGIF_UPDATE=1` to write
//! the goldens again.
//!
//! `cargo run --release --example golden`

use std::time::Duration;

use lifegif::{Animation, Clip, Color, Edges, Style, Universe};

const GOLDEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/glider.gif");
const SIDE: usize = 8;
const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

fn the_animation_is_unchanged() -> lifegif::Result<()> {
    let universe = Universe::from_cells(GLIDER)?
        .size(SIDE as u64, SIDE as u64)
        .edges(Edges::Wrap);
    let style = Style::default()
        .scale(1)
        .alive(Color::rgb(255, 255, 255))
        .dead(Color::rgb(0, 0, 0));
    Animation::new(universe)
        .frames(32)
        .style(style)
        .assert_golden(GOLDEN);
    Ok(())
}

fn my_own_life_agrees() -> lifegif::Result<()> {
    let mut board = [false; SIDE * SIDE];
    // lifegif puts a pattern in the middle of the universe.
    GLIDER
        .iter()
        .for_each(|&(x, y)| board[(y as usize + 2) * SIDE + x as usize + 2] = true);
    let mut clip = Clip::new(SIDE as u32, SIDE as u32);
    for _ in 0..32 {
        let pixels = board.map(|alive| if alive { [255; 4] } else { [0, 0, 0, 255] });
        clip.push(pixels.as_flattened(), Duration::from_millis(200))?;
        board = std::array::from_fn(|cell| {
            let at = |side: usize| {
                (cell / SIDE + SIDE - 1 + side / 3) % SIDE * SIDE
                    + (cell + SIDE - 1 + side % 3) % SIDE
            };
            let neighbours = (0..9).filter(|&side| side != 4 && board[at(side)]).count();
            neighbours == 3 || (neighbours == 2 && board[cell])
        });
    }
    clip.assert_golden(GOLDEN);
    Ok(())
}

fn main() -> lifegif::Result<()> {
    the_animation_is_unchanged()?;
    my_own_life_agrees()?;
    println!("both match {GOLDEN}");
    Ok(())
}
