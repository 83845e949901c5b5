//! Whole Life programs: the lines in the docs that read and print a board, with a step to go with them.

use super::pages::pages;

const PYTHON_STEP: &str = "
def step(board):
    height, width = len(board), len(board[0])
    def block(y, x):
        return sum(board[(y + i) % height][(x + j) % width] for i in (-1, 0, 1) for j in (-1, 0, 1))
    return [[block(y, x) == 3 or block(y, x) == 4 and board[y][x] for x in range(width)] for y in range(height)]
";

/// The docs' lines in a language.
pub fn reading_and_printing(language: &str) -> String {
    let pages = pages();
    let page = pages
        .iter()
        .find(|page| page.path.ends_with("board-input-output.md"));
    page.unwrap().blocks(language)[0].into()
}

/// A right one, with wrapped edges.
pub fn python_program() -> String {
    format!("{PYTHON_STEP}\n{}", reading_and_printing("python"))
}
