//! The lines in the docs that read and print a board work, in each language.

use crate::support::Sandbox;
use crate::support::languages::{python_program, reading_and_printing};

const JAVASCRIPT_STEP: &str = "
function step(board) {
  return board.map((row, y) => row.map((cell, x) => {
    let block = 0;
    for (const i of [-1, 0, 1]) for (const j of [-1, 0, 1]) block += board[y + i]?.[x + j] ?? 0;
    return block === 3 || (block === 4 && cell);
  }));
}";

const C_STEP: &str = "
void step(int height, int width, int board[MAX][MAX], int next[MAX][MAX]) {
    for (int y = 0; y < height; y++) for (int x = 0; x < width; x++) {
        int block = 0;
        for (int i = y - 1; i <= y + 1; i++) for (int j = x - 1; j <= x + 1; j++)
            block += i >= 0 && j >= 0 && i < height && j < width && board[i][j];
        next[y][x] = block == 3 || (block == 4 && board[y][x]);
    }
}";

const JAVA_STEP: &str = "
class Life {
    static int[][] step(int[][] board) {
        int height = board.length, width = board[0].length;
        int[][] next = new int[height][width];
        for (int y = 0; y < height; y++) for (int x = 0; x < width; x++) {
            int block = 0;
            for (int i = y - 1; i <= y + 1; i++) for (int j = x - 1; j <= x + 1; j++)
                if (i >= 0 && j >= 0 && i < height && j < width) block += board[i][j];
            next[y][x] = block == 3 ? 1 : block == 4 ? board[y][x] : 0;
        }
        return next;
    }
}";

const RUST_STEP: &str = "
fn step(board: &[Vec<bool>]) -> Vec<Vec<bool>> {
    let near = |at: usize, length: usize| at.saturating_sub(1)..length.min(at + 2);
    let mut next = board.to_vec();
    for y in 0..board.len() {
        for x in 0..board[0].len() {
            let rows = board[near(y, board.len())].iter();
            let block = rows.flat_map(|row| &row[near(x, row.len())]).filter(|cell| **cell).count();
            next[y][x] = block == 3 || (block == 4 && board[y][x]);
        }
    }
    next
}";

#[track_caller]
fn assert_passes(sandbox: &Sandbox, command: &str) {
    let ran = sandbox.run(&format!("verify --run '{command}'"));
    ran.expect(0, &["follow B3/S23"]);
}

#[test]
#[ignore = "needs Python"]
fn python() {
    let sandbox = Sandbox::new();
    sandbox.write("life.py", python_program());

    assert_passes(&sandbox, "python3 life.py");
}

#[test]
#[ignore = "needs node"]
fn javascript() {
    let sandbox = Sandbox::new();
    sandbox.write("life.cjs", reading_and_printing("js") + JAVASCRIPT_STEP);

    assert_passes(&sandbox, "node life.cjs");
}

#[test]
#[ignore = "needs a C compiler"]
fn c() {
    let sandbox = Sandbox::new();
    sandbox.write("life.c", reading_and_printing("c") + C_STEP);
    sandbox.outside("cc", "-Wall -Werror life.c -o life");

    assert_passes(&sandbox, "./life");
}

#[test]
#[ignore = "needs a JDK"]
fn java() {
    let sandbox = Sandbox::new();
    sandbox.write("Main.java", reading_and_printing("java"));
    sandbox.write("Life.java", JAVA_STEP);
    sandbox.outside("javac", "Main.java Life.java");

    assert_passes(&sandbox, "java Main");
}

#[test]
#[ignore = "needs rustc"]
fn rust() {
    let sandbox = Sandbox::new();
    sandbox.write("life.rs", reading_and_printing("rust") + RUST_STEP);
    sandbox.outside("rustc", "life.rs");

    assert_passes(&sandbox, "./life");
}
