//! Seeded pictures of each kind that the encoder meets, as planes.

use rand_mt::Mt;

use crate::encode::h264::SliceLayout;
use crate::frame::Tiling;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ClipKind {
    /// Cells of flat colours, some of which change.
    Cells,
    /// Cells with detail, a strip across them, and a camera that pans.
    Pan,
    /// Large cells of many kinds, so that a match is far away.
    FarCells,
    /// Rings that grow and drift, with no tiles.
    Zoom,
    /// Every sample new in every frame, and as far apart as can be.
    Noise,
    /// Noise of two levels in one plane, which takes many bins for few bits.
    Specks,
}

pub const KINDS: [ClipKind; 6] = [
    ClipKind::Cells,
    ClipKind::Pan,
    ClipKind::FarCells,
    ClipKind::Zoom,
    ClipKind::Noise,
    ClipKind::Specks,
];

#[derive(Debug)]
pub struct TestClip {
    kind: ClipKind,
    pub seed: u32,
    pub width: usize,
    pub height: usize,
    pub frames: usize,
    tile: [usize; 2],
    states: usize,
    /// Of the camera, in pixels a frame.
    speed: [i64; 2],
}

/// A number that looks random, and follows from these.
fn hash(values: &[i64]) -> usize {
    let mut hash: u64 = 1;
    for &value in values {
        hash = (hash ^ value as u64)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            .rotate_left(29);
    }
    (hash >> 8) as u32 as usize
}

impl TestClip {
    pub fn random(kind: ClipKind, seed: u32) -> Self {
        let mut random = Mt::new(seed);
        let mut from =
            |least: usize, most: usize| least + random.next_u32() as usize % (most + 1 - least);

        let mut clip = Self {
            kind,
            seed,
            width: 2 * from(8, 80),
            height: 2 * from(8, 60),
            frames: from(3, 7),
            tile: [from(2, 13); 2],
            states: from(2, 5),
            speed: [0, 0],
        };
        if kind == ClipKind::FarCells {
            clip.height = 2 * from(300, 350);
            clip.tile = [from(20, 40); 2];
            clip.states = 40;
        }
        if kind == ClipKind::Pan || kind == ClipKind::Zoom {
            clip.tile[1] = from(2, 13);
            clip.speed = [from(0, 10) as i64 - 5, from(0, 10) as i64 - 5];
        }

        // Now and then a picture is large enough for two slices.
        if seed % 11 == 3 {
            clip.width += 512;
            clip.height += 512;
            clip.frames = 3;
        }
        clip
    }

    fn camera(&self, frame: usize) -> [i64; 2] {
        self.speed.map(|speed| speed * frame as i64)
    }

    pub fn tiling(&self, frame: usize) -> Option<Tiling> {
        let [x, y] = self.camera(frame);
        match self.kind {
            ClipKind::Cells | ClipKind::Pan | ClipKind::FarCells => {
                Tiling::new(self.tile[0], self.tile[1], -x, -y)
            }
            ClipKind::Zoom | ClipKind::Noise | ClipKind::Specks => None,
        }
    }

    pub fn draw(&self, frame: usize, layout: &SliceLayout, planes: [&mut [u8]; 3]) {
        for (plane, samples) in planes.into_iter().enumerate() {
            let shrink = if plane == 0 { 1 } else { 2 };
            for (y, row) in samples.chunks_mut(layout.width() / shrink).enumerate() {
                for (x, sample) in row.iter_mut().enumerate() {
                    let y = layout.pixel_rows().start + y * shrink;
                    *sample = self.sample(frame, plane as i64, (x * shrink) as i64, y as i64);
                }
            }
        }
    }

    fn sample(&self, frame: usize, plane: i64, x: i64, y: i64) -> u8 {
        let in_range = |number: usize| 16 + (number % 220) as u8;
        let extreme = |is_high: bool| if is_high { 235 } else { 16 };
        let [camera_x, camera_y] = self.camera(frame);
        let time = frame as i64;

        match self.kind {
            ClipKind::Noise => extreme(hash(&[time, plane, x, y]).is_multiple_of(2)),
            ClipKind::Specks => extreme(plane == 0 && hash(&[time / 2, x, y]).is_multiple_of(5)),
            ClipKind::Zoom => {
                let square = (x + camera_x - 40).pow(2) + (y + camera_y - 30).pow(2);
                let phase = (square * 400).isqrt() * 8 / (20 + time) + 50 * plane;
                in_range((phase % 400 - 200).unsigned_abs() as usize)
            }
            ClipKind::Pan if (20..27).contains(&y) => in_range(hash(&[plane, x / 2, y])),
            ClipKind::Cells | ClipKind::Pan | ClipKind::FarCells => {
                let [width, height] = self.tile.map(|side| side as i64);
                let column = (x + camera_x).div_euclid(width);
                let row = (y + camera_y).div_euclid(height);

                // Some parts change in every frame, and others seldom.
                let age = time / (1 + (column / 6 + row / 5).rem_euclid(4));
                let state = (hash(&[age, column, row]) % self.states) as i64;

                let mut detail = [0, 0];
                if self.kind != ClipKind::Cells {
                    detail = [
                        (x + camera_x).rem_euclid(width),
                        (y + camera_y).rem_euclid(height),
                    ];
                }
                in_range(hash(&[
                    self.seed.into(),
                    plane,
                    state,
                    detail[0] / 3,
                    detail[1] / 3,
                ]))
            }
        }
    }
}
