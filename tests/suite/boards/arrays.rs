//! Writing and checking `.npy`, and reading what numpy saves.

use super::cells_of;
use crate::support::Sandbox;

/// The bytes after the header.
fn states(file: &[u8]) -> &[u8] {
    let header_length = u16::from_le_bytes([file[8], file[9]]);
    &file[10 + usize::from(header_length)..]
}

#[test]
fn an_array_holds_states_whatever_the_look() {
    let sandbox = Sandbox::new();
    sandbox.write("in.rle", "x = 4, y = 1, rule = /2/4\n.ABC!");
    sandbox.ok("--board in.rle --edges dead --frames 2 a.npy");
    assert_eq!(states(&sandbox.read("a.npy")), [0, 1, 2, 3, 0, 2, 3, 0]);

    let soup = "--size 9x7 --frames 12 --direction bounce";
    let piped = sandbox.ok(&format!("{soup} --format npy -")).stdout;
    sandbox.ok(&format!(
        "{soup} --trail 3 --age --scale 5 --optimize b.gif b.npy"
    ));
    assert_eq!(sandbox.read("b.npy"), piped);

    sandbox
        .run("--frames 1 --theme light c.npy")
        .expect(0, &["--theme has no effect"]);
    sandbox.refuses("--scale 1/2 d.npy", &["zoomed out", "--scale 1"]);
}

#[test]
fn an_array_is_a_golden() {
    let sandbox = Sandbox::new();
    let check = "check --size 6x5 --frames 3 a.npy";
    sandbox.run(check).expect(1, &["missing"]);
    sandbox.ok(&format!("{check} --update"));
    sandbox.ok(check);
    sandbox
        .run("check --size 6x5 --frames 4 a.npy")
        .expect(1, &["4 frames"]);
    sandbox
        .run("check --size 5x6 --frames 3 a.npy")
        .expect(1, &["5x6"]);
    sandbox.run("check a.npy").expect(2, &["no recipe"]);

    let right = sandbox.read("a.npy");
    let mut wrong = right.clone();
    *wrong.last_mut().unwrap() ^= 1;
    sandbox.write("a.npy", wrong);
    sandbox.run(check).expect(1, &["frame 2", "(5, 4)"]);
    sandbox.write("a.npy", &right[..right.len() - 1]);
    sandbox.run(check).expect(2, &["cut short"]);

    sandbox.write(
        "lifegif.toml",
        "[[asset]]\noutput = 'a.npy'\nsize = '6x5'\nframes = 3\n",
    );
    sandbox.ok("build");
    assert_eq!(sandbox.read("a.npy"), right);
}

#[test]
#[ignore = "needs python3 with numpy"]
fn numpy_loads_our_frames_and_we_load_its_boards() {
    let script = "
import numpy as np
frames = np.load('run.npy')
assert frames.dtype == np.uint8 and frames.shape == (6, 7, 11)
np.random.seed(3)
board = np.random.choice([0, 1], size=(7, 11), p=[0.6, 0.4])
for number, kind in enumerate(['?', 'u1', '>i2', '<i8', '<f2', '>f4', '<f8', '<c16']):
    np.save(f'c{number}.npy', board.astype(kind))
    np.save(f'f{number}.npy', np.asfortranarray(board.astype(kind)))
for frame in frames:
    assert (frame == board).all()
    total = sum(np.roll(board, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1))
    board = ((total == 3) | ((total == 4) & (board == 1))).astype(int)
";
    let sandbox = Sandbox::new();
    let soup = "--size 11x7 --p 0.4 --seed 3";
    sandbox.ok(&format!("{soup} --frames 6 run.npy"));
    sandbox.write("check.py", script);
    sandbox.outside("python3", "check.py");

    let expected = cells_of(&sandbox, soup);
    for number in 0..8 {
        assert_eq!(cells_of(&sandbox, &format!("c{number}.npy")), expected);
        assert_eq!(cells_of(&sandbox, &format!("f{number}.npy")), expected);
    }
}
