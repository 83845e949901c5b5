//! Large frames are compared exactly, in little memory, or refused.

use crate::support::Sandbox;

#[test]
#[cfg(target_os = "linux")]
fn huge_frames_check_in_little_memory() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 256 --scale 32 --frames 3 a.gif a.png");

    // One of these frames as RGBA takes 256 MiB.
    for command in [
        "check a.gif a.png",
        "diff a.gif a.png",
        "info a.gif",
        "info a.png",
    ] {
        let script = format!("ulimit -v 150000 && exec \"$0\" {command}");
        let mut shell = sandbox.program("sh", "-c");
        crate::support::run(shell.arg(script).arg(crate::support::LIFEGIF), b"").expect(0, &[]);
    }
}

#[test]
fn one_pixel_is_found_among_packed_rows() {
    let sandbox = Sandbox::new();
    let job = "--size 1201 --scale 1 --frames 1";
    sandbox.ok(&format!("{job} --alive white --dead black a.png"));
    sandbox.ok("check --max-memory 4MB a.png");
    sandbox
        .run(&format!("check {job} a.png"))
        .expect(1, &["only the colours differ"]);

    let mut picture = image::open(sandbox.path("a.png")).unwrap().into_rgb8();
    let pixel = picture.get_pixel_mut(1200, 1199);
    pixel.0 = pixel.0.map(|channel| 255 - channel);
    picture.save(sandbox.path("b.png")).unwrap();
    sandbox
        .run("diff a.png b.png")
        .expect(1, &["1 cell differs, first at (1200, 1199)"]);
}

/// A WebP file whose one lossy frame claims the largest size, and holds no pixels.
fn huge_webp() -> Vec<u8> {
    let side = 16_383u16.to_le_bytes();
    let frame = [&[0, 0, 0, 0x9d, 0x01, 0x2a][..], &side, &side].concat();
    [&b"RIFF\x16\0\0\0WEBPVP8 \x0a\0\0\0"[..], &frame].concat()
}

#[test]
fn a_file_past_the_cap_is_refused_but_can_be_described() {
    let sandbox = Sandbox::new();
    sandbox.write("huge.webp", huge_webp());

    sandbox.refuses(
        "check --size 8 --max-memory 100MiB huge.webp",
        &["huge.webp", "100 MiB", "--max-memory"],
    );
    assert_eq!(sandbox.ok("info --json huge.webp").json()["width"], 16_383);
}
