//! What to tell somebody whose flags do not describe the start that their program has.

use crate::cancel;
use crate::options::{Opt, Options, Size};
use crate::plan::Start;

/// For a `--size` that was typed as numpy's shape.
pub fn size_order() -> String {
    format!(
        "{} is columns x rows, the reverse of numpy's shape",
        Opt::Size
    )
}

/// Whether the `--size` that was given would fit with its two numbers swapped.
pub fn is_size_swapped(options: &Options, found: Size) -> bool {
    let swapped = Size {
        width: found.height,
        height: found.width,
    };
    swapped != found && options.size == Some(swapped)
}

/// Which numpy call a seed stands for, and what to do about another. Empty unless the start is
/// a soup alone.
pub fn about_seed(options: &Options) -> Vec<String> {
    let has_other_cells = options.pattern.is_some()
        || options.board.is_some()
        || options.text.is_some()
        || options.image.is_some()
        || options.place.is_some();
    if has_other_cells {
        return Vec::new();
    }

    let start = options
        .resolve()
        .and_then(|settings| Start::new(&settings, None, &mut cancel::poll));
    let Ok(Start {
        soup: Some(soup),
        space,
        ..
    }) = start
    else {
        return Vec::new();
    };

    let (columns, rows) = space.area.size();
    let seed = soup.seed;
    let p = soup.p;
    vec![
        format!(
            "{} with {} means exactly `np.random.seed({seed}); \
             np.random.choice([0, 1], size=({rows}, {columns}), p=[1 - {p}, {p}])`",
            Opt::Seed.with(seed),
            Opt::P.with(p)
        ),
        format!(
            "default_rng and `rand() < p` give other cells; save any other start to a file, \
         and give that as {} instead",
            Opt::Board
        ),
    ]
}
