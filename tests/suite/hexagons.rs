//! `--lattice hex`. The oracle is plain geometry in floating point: a point belongs to the cell
//! whose centre is nearest.

use std::collections::BTreeSet;

use lifegif::{Animation, Frame, Lattice, Style};

use crate::support::{Sandbox, animation, frames_of, in_project, rendered};

type Cells = BTreeSet<(i64, i64)>;

/// White hexagons on black, so that a pixel's brightness is how much of it live cells cover.
const PLAIN: &str = "lattice=hex alive=white dead=black";

/// Blends come in eighths, and the oracle only samples a pixel.
const TOLERANCE: f64 = 0.13;

const SOUP: &str = "rule=B2/S34H size=13x10 p=0.4 seed=3";

/// One cell, which grows with the symmetry of a snowflake.
const FLAKE: &str = "pattern=o! rule=B1/S123456H";

/// The looks that have a golden, or are written as SVG.
const LOOKS: [(&str, &str); 8] = [
    ("plain", "scale=8"),
    ("small", "scale=3 trail=2"),
    ("zoomed-out", "size=60 scale=1/2"),
    ("grid", "scale=11 theme=lifewiki changes=true border=true"),
    ("rounded", "scale=12 shape=rounded gap=1 age=true trail=3"),
    ("transparent", "scale=10 shape=circle dead=transparent"),
    ("marked", "scale=16 grid=#444 mark=1,1,3,2 mark=12,9=cyan"),
    ("lettered", "scale=18 counts=true label=2,7=Hex sheet=2"),
];

/// The live cells of a generation.
fn cells_of(options: &str, generation: u64) -> Cells {
    let mut simulation = animation(options).universe().simulate().unwrap();
    simulation.advance(generation).unwrap();
    let cells = simulation.cells().into_iter();
    cells.map(|(x, y, _)| (x, y)).collect()
}

/// Where the manual puts the cells, in a picture that is centred on some of them.
struct Oracle {
    width: f64,
    pitch: f64,
    /// The centre of the cell (0, 0), in pixels.
    x: f64,
    y: f64,
}

impl Oracle {
    fn centred_on(cells: &Cells, frame: &Frame, scale: u32) -> Self {
        let width = f64::from(scale);
        let pitch = if scale < 6 {
            width * 0.875
        } else {
            (width * 0.75_f64.sqrt()).round()
        };

        let middle = |place: &dyn Fn(&(i64, i64)) -> i64| {
            let least = cells.iter().map(place).min().unwrap();
            let most = cells.iter().map(place).max().unwrap();
            (least + most) as f64 / 2.0
        };
        Self {
            width,
            pitch,
            x: f64::from(frame.width()) / 2.0 - middle(&|&(x, y)| 2 * x - y) * width / 2.0,
            y: f64::from(frame.height()) / 2.0 - middle(&|&(_, y)| y) * pitch,
        }
    }

    fn centre(&self, (x, y): (i64, i64)) -> (f64, f64) {
        let across = (x as f64 - y as f64 / 2.0) * self.width;
        (self.x + across, self.y + y as f64 * self.pitch)
    }

    fn cell_at(&self, x: f64, y: f64) -> (i64, i64) {
        let in_row = |row: f64| {
            let column = ((x - self.x) / self.width + row / 2.0).round();
            (column as i64, row as i64)
        };
        let distance = |cell| {
            let (centre_x, centre_y) = self.centre(cell);
            (centre_x - x).hypot(centre_y - y)
        };

        let above = ((y - self.y) / self.pitch).floor();
        let upper = in_row(above);
        let lower = in_row(above + 1.0);
        if distance(upper) < distance(lower) {
            upper
        } else {
            lower
        }
    }

    /// How much of a pixel these cells cover, from 0 to 1.
    fn coverage(&self, cells: &Cells, x: u32, y: u32) -> f64 {
        let mut inside = 0;
        for sample in 0..144 {
            let sample_x = f64::from(x) + (f64::from(sample % 12) + 0.5) / 12.0;
            let sample_y = f64::from(y) + (f64::from(sample / 12) + 0.5) / 12.0;
            inside += u32::from(cells.contains(&self.cell_at(sample_x, sample_y)));
        }
        f64::from(inside) / 144.0
    }

    fn pixel_of(&self, cell: (i64, i64)) -> (u32, u32) {
        let (x, y) = self.centre(cell);
        (x as u32, y as u32)
    }

    #[track_caller]
    fn assert_shows(&self, frame: &Frame, cells: &Cells) {
        for (x, y) in pixels_of(frame) {
            let error = brightness(frame, x, y) - self.coverage(cells, x, y);
            assert!(
                error.abs() <= TOLERANCE,
                "scale {}: ({x}, {y}) is off by {error}",
                self.width
            );
        }
    }
}

fn pixels_of(frame: &Frame) -> impl Iterator<Item = (u32, u32)> {
    let width = frame.width();
    (0..frame.height()).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

fn brightness(frame: &Frame, x: u32, y: u32) -> f64 {
    f64::from(frame.pixel(x, y).unwrap()[1]) / 255.0
}

fn board(width: i64, height: i64) -> Cells {
    let rows = 0..height;
    rows.flat_map(|y| (0..width).map(move |x| (x, y))).collect()
}

/// The blank pixels to the left of all that is drawn, to its right, above and below.
fn blank_sides(frame: &Frame) -> [u32; 4] {
    let mut sides = [u32::MAX; 4];
    for (x, y) in pixels_of(frame) {
        if frame.pixel(x, y) != Some(frame.background()) {
            let distances = [x, frame.width() - 1 - x, y, frame.height() - 1 - y];
            sides = std::array::from_fn(|side| sides[side].min(distances[side]));
        }
    }
    sides
}

#[test]
fn each_pixel_is_as_bright_as_live_hexagons_cover_it() {
    for scale in [2, 4, 6, 8, 12, 20] {
        let frames = frames_of(&animation(&format!(
            "{SOUP} {PLAIN} frames=2 scale={scale}"
        )));

        for (generation, frame) in (0..).zip(&frames) {
            let oracle = Oracle::centred_on(&board(13, 10), frame, scale);
            oracle.assert_shows(frame, &cells_of(SOUP, generation));
        }
    }
}

#[test]
fn at_an_odd_scale_hexagons_keep_their_area_and_are_near_their_place() {
    let cells = cells_of(SOUP, 0);

    for scale in [3, 5, 7, 15] {
        let options = format!("{SOUP} {PLAIN} frames=1 scale={scale}");
        let frame = &frames_of(&animation(&options))[0];
        let oracle = Oracle::centred_on(&board(13, 10), frame, scale);

        let lit = pixels_of(frame).map(|(x, y)| brightness(frame, x, y));
        let area = cells.len() as f64 * oracle.width * oracle.pitch;
        assert!((lit.sum::<f64>() / area - 1.0).abs() < 0.03, "{scale}");

        for cell in board(13, 10) {
            let (x, y) = oracle.pixel_of(cell);
            let is_lit = brightness(frame, x, y) > 0.5;
            assert_eq!(is_lit, cells.contains(&cell), "{scale} {cell:?}");
        }
    }
}

#[test]
fn every_look_has_its_cells_where_the_oracle_does() {
    let cells = cells_of(SOUP, 3);
    let looks = "grid=#333 gap=3 shape=circle shape=rounded trail=2 mark=2,2,4,3 padding=5 \
                 pixels=400x300";

    for look in looks.split(' ') {
        let options = format!("{SOUP} {PLAIN} skip=3 frames=1 scale=14 {look}");
        let frame = &frames_of(&animation(&options))[0];
        let oracle = Oracle::centred_on(&board(13, 10), frame, 14);

        for cell in board(13, 10) {
            let (x, y) = oracle.pixel_of(cell);
            let is_alive = cells.contains(&cell);
            assert_eq!(brightness(frame, x, y) == 1.0, is_alive, "{look} {cell:?}");
            assert_eq!(frame.is_alive(x, y), is_alive, "{look} {cell:?}");
        }
    }
}

#[test]
fn a_fitted_view_is_tight_and_as_symmetric_as_its_pattern() {
    for look in ["scale=2", "scale=8", "scale=12 gap=1", "scale=14 gap=2"] {
        let options = format!("{FLAKE} {PLAIN} frames=10 margin=0 {look}");
        let frame = &frames_of(&animation(&options))[9];

        assert!(blank_sides(frame).iter().all(|&blank| blank <= 2), "{look}");
        for (x, y) in pixels_of(frame) {
            let own = brightness(frame, x, y);
            let across = brightness(frame, frame.width() - 1 - x, y);
            let down = brightness(frame, x, frame.height() - 1 - y);
            assert!((own - across).abs() < TOLERANCE, "{look} ({x}, {y})");
            assert!((own - down).abs() < TOLERANCE, "{look} ({x}, {y})");
        }
    }
}

#[test]
fn still_cameras_centre_the_pattern() {
    let cells = cells_of(FLAKE, 6);

    for camera in ["fit", "core", "zoom"] {
        let options = format!("{FLAKE} {PLAIN} frames=7 scale=8 pixels=150x130 camera={camera}");
        let frame = &frames_of(&animation(&options))[6];

        Oracle::centred_on(&cells, frame, 8).assert_shows(frame, &cells);
    }
}

#[test]
fn a_snowflake_keeps_its_proportions_when_zoomed_out() {
    for view in ["scale=1", "scale=1/3", "camera=zoom pixels=90x90"] {
        let options = format!("{FLAKE} {PLAIN} frames=2 step=127 {view}");
        let frame = &frames_of(&animation(&options))[1];

        let [left, right, above, below] = blank_sides(frame);
        let width = f64::from(frame.width() - left - right);
        let height = f64::from(frame.height() - above - below);
        assert!((height / width - 0.866).abs() < 0.04, "{view}");
        assert!(left.abs_diff(right) <= 2, "{view}");
        assert!(above.abs_diff(below) <= 2, "{view}");
    }
}

#[test]
fn a_lone_cell_never_falls_between_rows_of_pixels() {
    for y in 0..9 {
        let options = format!("place=0,{y}=o! view=0,0,1,9 scale=1 frames=1 dead=transparent");
        let frame = &frames_of(&animation(&format!("{options} lattice=hex")))[0];

        assert!(frame.to_rgba().iter().any(|&byte| byte != 0), "{y}");
    }
}

#[test]
fn a_moving_camera_sees_the_same_on_every_turn_of_a_ship() {
    let looks = [
        "scale=1/2",
        "scale=1",
        "scale=5 trail=3",
        "scale=9 grid=#444",
    ];

    for look in looks {
        for camera in ["follow=true", "camera=track", "camera=1,1/4"] {
            let options = format!("pattern=glider lattice=hex skip=4 tween=3 {look} {camera}");
            let frames = rendered(&animation(&format!("{options} frames=36")));

            assert!(frames[..24] == frames[12..], "{look} {camera}");
            assert!(frames[0] != frames[6], "{look} {camera}");
        }
    }
}

#[test]
fn a_seamless_ship_stays_whole_in_view() {
    for pattern in ["glider", "lwss"] {
        let options = format!("pattern={pattern} {PLAIN} seamless=true tween=2 scale=8 margin=0");

        for frame in frames_of(&animation(&options)) {
            let lit = pixels_of(&frame).map(|(x, y)| brightness(&frame, x, y));
            let cells = lit.sum::<f64>() / (8.0 * 7.0);
            assert!((cells - frame.population() as f64).abs() < 0.2, "{pattern}");
        }
    }
}

#[test]
fn a_soup_fills_the_pixels_to_their_corners() {
    let options = format!("{PLAIN} p=1 frames=1 pixels=160x90");
    let frame = &frames_of(&animation(&options))[0];

    for (x, y) in pixels_of(frame) {
        assert_eq!(brightness(frame, x, y), 1.0, "({x}, {y})");
    }
}

#[test]
fn each_look_matches_its_golden() {
    for (name, look) in LOOKS {
        let golden = in_project(&format!("tests/golden/hex-{name}.png"));

        animation(&format!("{SOUP} lattice=hex frames=2 {look}")).assert_golden(golden);
    }
}

#[test]
fn every_format_passes_its_own_check_by_its_recipe() {
    let sandbox = Sandbox::new();
    let others = [
        "--pattern glider --seamless --tween 2 --grid 333 --label 0,0=A --mark 1,1",
        "--pattern acorn --camera zoom --step 150 --frames 3 --pixels 60x50",
        "--pixels 9x9 --frames 1 --mark 0,0",
        "--pixels 120x70 --frames 2 --caption {generation}",
    ];
    let as_flags = |(_, look): (&str, &str)| {
        let pairs = format!("{SOUP} frames=2 {look}").replace("=true", "");
        format!("--{}", pairs.replace(' ', " --")).replace('#', "")
    };

    for flags in LOOKS
        .map(as_flags)
        .into_iter()
        .chain(others.map(String::from))
    {
        sandbox.ok(&format!("{flags} --lattice hex a.gif a.png a.webp a.svg"));

        for name in ["a.gif", "a.png", "a.webp", "a.svg"] {
            sandbox.ok(&format!("check {name}"));
        }
    }
}

#[test]
fn check_names_the_cell_that_differs_and_not_its_neighbours() {
    let sandbox = Sandbox::new();

    for name in ["a.png", "a.svg"] {
        for scale in [4, 5, 8, 21] {
            let flags = format!("--lattice hex --view -2,-1,9,8 --frames 1 --scale {scale}");
            sandbox.ok(&format!("--place 1,1=3o! {flags} {name}"));

            let arguments = format!("check --place 1,1=3o! --place 3,4=o! {flags} {name}");
            let ran = sandbox.run(&arguments).expect(1, &[]);
            let said = format!("{}{}", ran.text(), ran.stderr);
            assert!(said.contains("1 cell differs, first at (3, 4)"), "{said}");
        }
    }
}

#[test]
fn arrays_keep_plain_cells() {
    let sandbox = Sandbox::new();

    for start in ["--size 9x7", "--pattern glider", "--pattern lwss --follow"] {
        sandbox.ok(&format!("{start} --frames 9 square.npy"));
        sandbox.ok(&format!("{start} --frames 9 --lattice hex hex.gif hex.npy"));

        assert!(
            sandbox.read("square.npy") == sandbox.read("hex.npy"),
            "{start}"
        );
    }
}

#[test]
fn what_cannot_be_done_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 8 --frames 3 --lattice hex a.gif");

    sandbox.refuses("verify a.gif", &["hexagons", "--lattice square"]);
    sandbox.refuses("--lattice triangle b.gif", &["square, hex"]);
    sandbox.refuses("--lattice hex --size 2 --scale 600 b.gif", &["scale 512"]);
    sandbox.refuses(
        "--lattice hex --pattern acorn --camera zoom --pixels 3x3 b.gif",
        &["8 pixels"],
    );
}

#[test]
fn the_builder_sets_the_lattice_and_square_is_the_default() {
    let soup = || animation(&format!("{SOUP} frames=1"));
    let drawn = |lattice| -> Animation { soup().style(Style::default().lattice(lattice)) };
    let by_name = animation(&format!("{SOUP} frames=1 lattice=hex"));

    assert!(rendered(&drawn(Lattice::Hex)) == rendered(&by_name));
    assert!(rendered(&drawn(Lattice::Square)) == rendered(&soup()));
}
