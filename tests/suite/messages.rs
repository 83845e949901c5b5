//! What the command says when it is misused, and the commands that it suggests.

use crate::support::Sandbox;

#[test]
fn a_slip_gets_its_likely_meaning() {
    let sandbox = Sandbox::new();
    let slips = [
        ("paly", "`lifegif play`"),
        ("paly glider", "`lifegif play`"),
        ("biuld", "`lifegif build`"),
        ("biuld --check", "`lifegif build`"),
        ("--size 8 Check a.gif", "`lifegif check`"),
        ("-o x.gif", "needs no flag"),
        ("--output=x.gif", "needs no flag"),
        ("--color red x.gif", "--alive"),
        ("play --bg red", "--dead"),
        ("glider", "`lifegif glider out.gif`"),
        ("--width 400 x.gif", "--pixels WxH"),
        ("--seconds 5 x.gif", "--duration 5s"),
        ("--still x.png", "--frames 1"),
        ("blinker --grid x.gif", "--grid needs a colour before x.gif"),
        ("block beehive x.png", "--place 8,0=beehive"),
        ("--pattern '.O.$..O$OOO!' x.png", "a small o"),
    ];

    for (arguments, meaning) in slips {
        sandbox.refuses(arguments, &[meaning]);
    }
    sandbox.ok("--text paly --frames 1 a.gif");
}

#[test]
fn a_likely_surprise_gets_a_hint() {
    let sandbox = Sandbox::new();
    sandbox.write("corner.txt", "...\n.O.\n..O\n");
    sandbox.write("middle.txt", "....\n.OO.\n....\n");

    for (arguments, hint) in [
        ("glider --dead white", Some("look much alike")),
        ("glider --auto --alive black", Some("look much alike")),
        ("glider --dead white --alive black", None),
        ("glider --dead white --theme light", None),
        ("glider --dead transparent", None),
        ("--board corner.txt", Some("--edges dead")),
        ("--board corner.txt --edges wrap", None),
        ("--board middle.txt", None),
    ] {
        let said = sandbox.ok(&format!("{arguments} --frames 2 a.gif")).stderr;
        match hint {
            Some(hint) => assert!(said.contains(hint), "{arguments}: {said}"),
            None => assert!(!said.contains("hint: "), "{arguments}: {said}"),
        }
    }
}

#[test]
fn a_pattern_may_be_typed_as_rows() {
    let sandbox = Sandbox::new();
    let asset = "[[asset]]\noutput = 'b.gif'\nframes = 5\npattern = '''\n.O.\n..O\nOOO\n'''\n";
    sandbox.write("lifegif.toml", asset);

    sandbox.ok("--pattern '.O.\n..O\nOOO' --frames 5 a.gif");
    sandbox.ok("build");

    // The recipes must hold the cells too.
    sandbox.ok("check a.gif b.gif");
    sandbox.ok("check --pattern 'bo$2bo$3o!' --frames 5 a.gif b.gif");
}

#[test]
fn flags_may_come_before_a_subcommand() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 8 --frames 2 a.gif");

    assert_eq!(sandbox.ok("--quiet check a.gif").stderr, "");
    assert_eq!(
        sandbox.ok("--json --rule highlife info glider").json()["rule"],
        "B36/S23"
    );
    sandbox
        .run("--text check --age check a.gif")
        .expect(1, &["lifegif check --update --text check --age a.gif"]);
    assert_eq!(sandbox.names(""), ["a.gif"]);
}

#[test]
fn a_folder_named_like_a_subcommand_still_takes_frames() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "build/lifegif.toml",
        "[[asset]]\noutput = 'a.gif'\nframes = 1",
    );

    sandbox.ok("--size 8 --frames 1 build");
    sandbox.ok("--quiet build build/lifegif.toml");
    assert_eq!(
        sandbox.names("build"),
        ["a.gif", "frame_0000.png", "lifegif.toml"]
    );
}

#[test]
fn nothing_that_reorders_text_reaches_the_terminal() {
    let sandbox = Sandbox::new();

    for arguments in [
        "--frames 1 a\u{202e}.gif",
        "check a\u{202e}.gif",
        "--a\u{202e}",
        "a\u{202e}.bmp",
    ] {
        let said = sandbox.run(arguments).stderr;
        assert!(
            said.contains("\\u{202e}") && !said.contains('\u{202e}'),
            "{said}"
        );
    }
}

/// Linux takes any bytes as a file name.
#[cfg(target_os = "linux")]
#[test]
fn a_suggested_command_names_the_same_file_whatever_its_bytes() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    use crate::support::{LIFEGIF, run};

    let names: [&[u8]; 4] = [
        b"a\tb.gif",
        b"a\nb's 100%.gif",
        b"caf\xe9 \\n$HOME.gif",
        "a\u{202e}!.gif".as_bytes(),
    ];

    for name in names.map(OsStr::from_bytes) {
        let sandbox = Sandbox::new();
        let paste = |line: &str| {
            let script = format!("lifegif() {{ \"$0\" \"$@\"; }}; {line}");
            run(sandbox.program("sh", "-c").args([&script, LIFEGIF]), b"").expect(0, &[]);
        };

        let checked =
            run(sandbox.command("check --size 8 --frames 2").arg(name), b"").expect(1, &[]);
        paste(checked.stderr.split_once("to update: ").unwrap().1);
        assert!(sandbox.path("").join(name).is_file(), "{}", checked.stderr);

        let described = run(sandbox.command("info").arg(name), b"").expect(0, &[]);
        std::fs::remove_file(sandbox.path("").join(name)).unwrap();
        paste(described.text());
        assert!(
            sandbox.path("").join(name).is_file(),
            "{}",
            described.text()
        );
    }
}

#[test]
fn a_flag_without_effect_gets_a_warning() {
    let sandbox = Sandbox::new();
    let runs = [
        ("--frames 2 --plays 2 a.y4m", "--plays"),
        ("--frames 2 --optimize a.y4m", "--optimize"),
        ("blinker --seamless --frames 9 a.gif", "--frames"),
        ("blinker --seamless --follow a.gif", "--follow"),
        ("--frames 2 --text hi --margin 4 a.gif", "--margin"),
        (
            "blinker --frames 2 --view 0,0,5,5 --margin 4 a.gif",
            "--margin",
        ),
        ("blinker --frames 2 --seed 3 a.gif", "--seed"),
        ("--frames 2 --fps 10 frames/", "--fps"),
        ("--frames 1 --step 5 a.gif", "--step"),
        ("--frames 2 --quality 90 a.gif", "--quality"),
        ("--frames 2 --theme neon --stats a.csv", "--theme"),
        ("play --frames 2 --size 4 --shape circle", "--shape"),
    ];

    for (arguments, flag) in runs {
        let said = sandbox
            .run(arguments)
            .expect(0, &[&format!("warning: {flag} has no effect")])
            .stderr;
        assert_eq!(said.matches("warning").count(), 1, "{said}");
    }
}

#[test]
fn flags_that_apply_or_were_inherited_get_no_warning() {
    let sandbox = Sandbox::new();
    let defaults = "[defaults]\nframes = 2\nseed = 1\nquality = 9";
    sandbox.write(
        "lifegif.toml",
        format!("{defaults}\n[[asset]]\noutput = 'b.gif'\npattern = 'toad'\nseamless = true"),
    );

    for arguments in [
        "--frames 2 --plays 2 --fps 10 --optimize a.gif a.y4m",
        "--from a.gif b.y4m",
        "blinker --frames 2 --margin 4 --max-bytes 600 c.gif",
        "build",
    ] {
        let said = sandbox.ok(arguments).stderr;
        assert!(!said.contains("warning"), "{arguments}: {said}");
    }
}

#[test]
fn a_second_pattern_in_a_file_gets_a_warning() {
    let sandbox = Sandbox::new();
    let files = [
        (
            "x = 3, y = 1\n3o!\n#N Next\nx = 2, y = 2\n2o$2o!",
            "line 4",
            3,
        ),
        ("3o! 2o$2o!", "line 1", 3),
        (
            "```\nx = 3, y = 1\n3o!\n```\nand\n```\nx = 2, y = 2\n2o$2o!\n```",
            "line 7",
            3,
        ),
        ("!Name: One\nOOO\n\n!Name: Two\nOO\nOO", "line 4", 7),
        ("#Life 1.06\n0 0\n#Life 1.06\n5 5", "line 3", 2),
    ];

    for (contents, line, population) in files {
        sandbox.write("two.txt", contents);
        let ran = sandbox
            .run("info --json two.txt")
            .expect(0, &["a second pattern", line]);
        assert_eq!(ran.json()["population"], population);
    }

    sandbox.write(
        "one.txt",
        "See this:\n[code]x = 3, y = 1\n3o!\n[/code]\nWow!",
    );
    assert_eq!(sandbox.ok("info one.txt").stderr, "");
}

#[test]
fn an_mcell_file_is_refused_by_the_name_of_its_rule() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "wire.mcl",
        "#MCell 4.00\n#GAME Rules table\n#GOLLY NoSuchTable\n#RULE 1,0,0,2,2,3\n#L 3C",
    );
    sandbox.refuses("info wire.mcl", &["NoSuchTable"]);
}

#[test]
fn the_summary_of_a_bounce_names_its_furthest_generation() {
    Sandbox::new()
        .run("--frames 10 --direction bounce a.gif")
        .expect(0, &["generations 0 to 9 and back"]);
}

#[test]
fn quiet_changes_nothing_where_only_a_result_is_printed() {
    let sandbox = Sandbox::new();
    for command in ["list rules", "completions bash", "man"] {
        let usual = sandbox.ok(command);
        for quiet in [format!("-q {command}"), format!("{command} --quiet")] {
            assert_eq!(sandbox.ok(&quiet).text(), usual.text());
        }
    }
}
