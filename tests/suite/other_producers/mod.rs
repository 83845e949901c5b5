//! Files from Pillow, ffmpeg, gifsicle and libwebp compare by what they show.

mod gif_quirks;
mod moved_recipes;

use crate::support::Sandbox;

const JOB: &str = "--size 20 --p 0.3 --scale 3 --frames 12 --alive white --dead black";

/// Asserts that the file shows the job, and that a different job would be told from it.
#[track_caller]
fn assert_shows_job(sandbox: &Sandbox, extra: &str, file: &str) {
    sandbox.ok(&format!("check {JOB} {extra} {file}"));
    sandbox
        .run(&format!("check {JOB} {extra} --rule highlife {file}"))
        .expect(1, &["first at"]);
}

#[test]
#[ignore = "needs gifsicle"]
fn gifsicles_rewrites_pass() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{JOB} ours.gif"));
    for options in [
        "-O1",
        "-O2",
        "-O3",
        "-O3 --interlace",
        "-U --disposal=background",
        "-U --disposal=previous",
        "-U --disposal=none",
    ] {
        sandbox.outside("gifsicle", &format!("{options} ours.gif -o theirs.gif"));
        assert_shows_job(&sandbox, "", "theirs.gif");
        sandbox.ok("check theirs.gif");
    }
}

#[test]
#[ignore = "needs ffmpeg and img2webp"]
fn ffmpegs_and_libwebps_files_pass() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{JOB} in/"));
    let local_palettes =
        "-lavfi split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1 local.gif";
    for output in [
        "-pix_fmt gray plain.gif",
        local_palettes,
        "-pix_fmt rgba -plays 0 full.apng",
        "-pix_fmt ya8 grey%d.png",
    ] {
        sandbox.outside(
            "ffmpeg",
            &format!("-v error -framerate 5 -i in/frame_%04d.png {output}"),
        );
        assert_shows_job(&sandbox, "", output.rsplit(' ').next().unwrap());
    }
    let frames: Vec<String> = sandbox
        .names("in")
        .iter()
        .map(|name| format!("in/{name}"))
        .collect();
    sandbox.outside(
        "img2webp",
        &format!("-min_size -d 200 {} -o small.webp", frames.join(" ")),
    );
    assert_shows_job(&sandbox, "", "small.webp");
}

#[test]
#[ignore = "needs ffmpeg"]
fn lossy_animated_webp_is_read() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{JOB} in/"));
    sandbox.outside(
        "ffmpeg",
        "-v error -framerate 5 -i in/frame_%04d.png -c:v libwebp_anim lossy.webp",
    );
    assert_eq!(sandbox.ok("info --json lossy.webp").json()["frames"], 12);

    // The `image` crate's own walk through the file gives the first frame to compare with.
    let first = image::open(sandbox.path("lossy.webp"))
        .unwrap()
        .into_rgba8();
    first.save(sandbox.path("first.png")).unwrap();
    let report = sandbox
        .run("diff --json first.png lossy.webp")
        .expect(1, &[])
        .json();
    let differences = report["results"][0]["differences"].as_array().unwrap();
    assert_eq!(differences.len(), 1, "{report}");
    assert_eq!(differences[0]["kind"], "length");
}

#[test]
#[ignore = "needs ffmpeg"]
fn interlaced_png_passes() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{JOB} in/"));
    for output in ["-pix_fmt rgb24 rgb%d.png", "-pix_fmt gray grey%d.png"] {
        sandbox.outside(
            "ffmpeg",
            &format!("-v error -i in/frame_%04d.png -flags +ildct {output}"),
        );
        assert_shows_job(&sandbox, "", output.rsplit(' ').next().unwrap());
    }
    assert_eq!(sandbox.read("rgb1.png")[28], 1, "the interlace method");
}

const PILLOW: &str = "
import glob, sys
from PIL import Image
first, *rest = [Image.open(name).convert('RGBA') for name in sorted(glob.glob('in/*.png'))]
first.save(sys.argv[1], save_all=True, append_images=rest, duration=200, loop=0, **eval(sys.argv[2]))
";

#[test]
#[ignore = "needs Python with Pillow"]
fn pillows_files_pass() {
    let sandbox = Sandbox::new();
    sandbox.write("pillow.py", PILLOW);
    let solid = [
        ("a.gif", "disposal=1"),
        ("a.gif", "disposal=2,interlace=True"),
        ("a.gif", "disposal=0,include_color_table=True"),
        ("a.png", "blend=1"),
        ("a.png", "disposal=2"),
    ];
    let clear = [
        ("a.gif", "disposal=2"),
        ("a.png", "disposal=1"),
        ("a.webp", "lossless=True"),
    ];
    for (look, saves) in [("", &solid[..]), ("--dead transparent", &clear)] {
        sandbox.ok(&format!("{JOB} {look} in/"));
        for (file, settings) in saves {
            sandbox.outside("python3", &format!("pillow.py {file} dict({settings})"));
            assert_shows_job(&sandbox, look, file);
        }
    }
}

#[test]
fn each_disposal_method_acts_on_its_own_rectangle() {
    use gif::DisposalMethod::{Background, Keep, Previous};
    let sandbox = Sandbox::new();
    let mut encoder = gif::Encoder::new(Vec::new(), 3, 1, &[10, 10, 10, 20, 20, 20]).unwrap();
    let patches: [(u16, &[u8], _); 4] = [
        (0, &[0, 0, 0], Keep),
        (0, &[1], Previous),
        (1, &[1], Background),
        (2, &[1], Keep),
    ];
    for (left, pixels, dispose) in patches {
        let frame = gif::Frame {
            left,
            width: pixels.len() as u16,
            height: 1,
            buffer: pixels.into(),
            dispose,
            delay: 5,
            ..Default::default()
        };
        encoder.write_frame(&frame).unwrap();
    }
    sandbox.write("a.gif", encoder.into_inner().unwrap());
    let mut shown = lifegif::Clip::new(3, 1).plays(1);
    for greys in [[10, 10, 10], [20, 10, 10], [10, 20, 10], [10, 0, 20]] {
        let pixels = greys.map(|grey| [grey, grey, grey, if grey == 0 { 0 } else { 255 }]);
        shown
            .push(pixels.as_flattened(), std::time::Duration::from_millis(50))
            .unwrap();
    }
    assert!(shown.compare(sandbox.path("a.gif")).unwrap().is_match());
}
