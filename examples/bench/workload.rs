//! How large the benchmark's jobs are.

use crate::far::FarRun;
use crate::video::{self, VideoJob};

/// A square soup that is drawn as an animation.
#[derive(Clone, Copy)]
pub struct Soup {
    /// In cells.
    pub side: u32,
    /// Pixels for each cell.
    pub scale: u32,
    pub frames: u32,
}

impl Soup {
    /// The lifegif command that draws it, with these further arguments.
    pub fn lifegif(self, arguments: &str) -> String {
        let Self {
            side,
            scale,
            frames,
        } = self;
        format!(
            "lifegif --size {side} --scale {scale} --frames {frames} --p 0.2 --seed 1 {arguments}"
        )
    }

    /// The ffmpeg command that draws a soup of the same size and density.
    pub fn ffmpeg(self, output: &str) -> String {
        let Self {
            side,
            scale,
            frames,
        } = self;
        let pixels = side * scale;

        let source = format!("life=s={side}x{side}:ratio=0.2:seed=1:r=5");
        let filter = format!("scale={pixels}:{pixels}:flags=neighbor");
        format!("ffmpeg -v error -f lavfi -i {source} -frames:v {frames} -vf {filter} {output}")
    }

    /// The command that draws it with numpy and one of the libraries in `peers.py`.
    pub fn python(self, library: &str, output: &str) -> String {
        let Self {
            side,
            scale,
            frames,
        } = self;
        format!("python peers.py {library} {side} {scale} {frames} {output}")
    }
}

/// The size of every job.
pub struct Workload {
    pub far_runs: &'static [FarRun],
    /// The picture and the stops of a tour of the metapixel galaxy.
    pub tour: &'static str,
    pub video_jobs: &'static [VideoJob],
    pub default_job: Soup,
    pub large_job: Soup,
    /// The soup that gets a caption, a grid or a pan.
    pub styled_job: Soup,
    /// The generations that the acorn runs before its first frame.
    pub acorn_skip: u64,
    /// The side of the soup that is stepped, or read from a file, without being drawn.
    pub stepped_side: u32,
    /// The generations that lifegif steps it for.
    pub generations: u32,
    /// The generations that bgolly steps it for on a torus, where it is far slower.
    pub long_bgolly_run: u32,
    pub short_bgolly_run: u32,
    /// The generations that Python steps the large job's soup for, as an array.
    pub array_generations: u32,
}

pub const FULL: Workload = Workload {
    far_runs: &[
        FarRun::life("Life/Methuselahs/acorn.lif", 20),
        FarRun::life("Life/Breeders/breeder.lif", 30),
        FarRun::life("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 20),
        FarRun::life("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 30),
        FarRun::life("HashLife/metacatacryst.mc", 20),
        FarRun::life("HashLife/metacatacryst.mc", 30),
        FarRun::life("HashLife/metapixel-p216-gun.mc.gz", 20),
        FarRun::table("WireWorld/primes.mc", 20),
        FarRun::table("Loops/Langtons-Loops.rle", 20),
        FarRun::table("Loops/Langtons-Loops.rle", 30),
    ],
    tour: "--pixels 1280x720 --fps 30 --stop view=-1064,-9240,80,45 \
           --stop 'generation=141312 view=fit move=13s' --stop 'generation=423936 move=7s'",
    video_jobs: video::FULL_JOBS,
    default_job: Soup {
        side: 64,
        scale: 8,
        frames: 200,
    },
    large_job: Soup {
        side: 1024,
        scale: 1,
        frames: 200,
    },
    styled_job: Soup {
        side: 200,
        scale: 6,
        frames: 200,
    },
    acorn_skip: 400_000,
    stepped_side: 2048,
    generations: 10_000,
    long_bgolly_run: 1000,
    short_bgolly_run: 200,
    array_generations: 100,
};

/// For the smoke mode.
pub const TINY: Workload = Workload {
    far_runs: &[
        FarRun::life("HashLife/metacatacryst.mc", 4),
        FarRun::table("Loops/Langtons-Loops.rle", 4),
    ],
    tour: "--pixels 64x36 --fps 2 --stop view=-1064,-9240,80,45 --stop 'generation=2 view=fit'",
    video_jobs: video::TINY_JOBS,
    default_job: Soup {
        side: 8,
        scale: 8,
        frames: 3,
    },
    large_job: Soup {
        side: 32,
        scale: 1,
        frames: 3,
    },
    styled_job: Soup {
        side: 32,
        scale: 6,
        frames: 3,
    },
    acorn_skip: 100,
    stepped_side: 64,
    generations: 20,
    long_bgolly_run: 10,
    short_bgolly_run: 2,
    array_generations: 5,
};
