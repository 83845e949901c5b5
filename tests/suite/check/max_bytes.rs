//! `build --check` fails on just the assets that `build` would rewrite for their size.

use crate::support::Sandbox;

/// Zeros after the end of a file change nothing that it shows.
fn pad(sandbox: &Sandbox, name: &str) {
    sandbox.write(name, [sandbox.read(name), vec![0; 30_000]].concat());
}

#[test]
fn an_asset_over_its_budget_fails_until_it_is_built() {
    for (output, file) in [
        ("a.gif", "a.gif"),
        ("a/", "a/frame_0001.png"),
        ("a.mp4", "a.mp4"),
    ] {
        let sandbox = Sandbox::new();
        let options = "size = 8\nscale = 4\nframes = 3\nmax-bytes = 20000";
        sandbox.write(
            "lifegif.toml",
            format!("[[asset]]\noutput = '{output}'\n{options}\n"),
        );
        sandbox.ok("build");
        sandbox.ok("build --check");

        pad(&sandbox, file);
        let report = sandbox
            .run("build --check --json")
            .expect(1, &["over --max-bytes 20000"])
            .json();
        assert_eq!(
            report["results"][0]["differences"][0]["kind"], "bytes",
            "{output}"
        );

        assert_eq!(
            sandbox.ok("build --json").json()["results"][0]["status"],
            "updated",
            "{output}"
        );
        sandbox.ok("build --check");
    }
}

#[test]
fn a_golden_may_take_exactly_its_budget() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 8 --frames 3 a.gif");
    pad(&sandbox, "a.gif");

    let bytes = sandbox.read("a.gif").len();
    sandbox.ok(&format!("check --from a.gif --max-bytes {bytes} a.gif"));
    sandbox
        .run(&format!(
            "check --from a.gif --max-bytes {} a.gif",
            bytes - 1
        ))
        .expect(1, &["over"]);
}
