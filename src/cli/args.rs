//! The commands and their arguments.

use std::io;
use std::path::PathBuf;

use clap::{Arg, ArgAction, Command, value_parser};

use crate::options::{self, Group, RENDERING};

/// The name of each subcommand, clap's own `help` among them.
pub const SUBCOMMANDS: [&str; 9] = [
    "play",
    "check",
    "diff",
    "build",
    "info",
    "list",
    "completions",
    "man",
    "help",
];

const OUTPUT_HELP: &str = "A pattern file if there is one, then any number of outputs: \
    x.gif, x.png or x.apng, x.webp, x.mp4, x.webm, x.y4m; dir/ or x_%04d.png for a PNG sequence; - for standard output";

const EXAMPLES: &str = "\
Examples:
  lifegif --size 64 --p 0.2 --frames 200 out.gif
  lifegif --pattern gosper-gun --seamless --theme lifewiki gun.gif
  lifegif --text hello --size 96x32 --direction reverse --trail 6 hello.webp
  lifegif --from out.gif --theme light light.webp light.mp4
  lifegif check out.gif

Exit codes: 0 done or equal, 1 different, 2 bad input or a failed write, 130 interrupted.";

const PLAY_KEYS: &str = "Keys: space pauses, . steps, + and - change the speed, q quits.\nInto a pipe, it prints plain text frames.";

fn path(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name)
        .value_name(value)
        .help(help)
        .value_parser(value_parser!(PathBuf))
}

fn path_flag(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    path(name, value, help).long(name)
}

fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name)
        .long(name)
        .help(help)
        .action(ArgAction::SetTrue)
}

fn from() -> Arg {
    path_flag(
        "from",
        "FILE",
        "Start from the recipe in a picture; other flags override it",
    )
    .help_heading(options::heading(Group::Cells))
}

fn records() -> [Arg; 2] {
    [
        path_flag(
            "save-state",
            "FILE.rle",
            "Save the last frame's cells, to continue from or to open in Golly",
        ),
        path_flag(
            "stats",
            "FILE.csv",
            "Save the generation, population, births and deaths of each frame",
        ),
    ]
    .map(|arg| arg.help_heading(options::heading(Group::Files)))
}

fn json() -> Arg {
    switch("json", "Print the result as JSON on standard output")
        .help_heading(options::heading(Group::Resources))
}

fn quiet() -> Arg {
    switch("quiet", "Print nothing but errors")
        .short('q')
        .help_heading(options::heading(Group::Resources))
}

fn diff_image() -> Arg {
    path_flag(
        "diff-image",
        "FILE.png",
        "Draw the first frame that differs: expected, difference, actual",
    )
}

fn rendering() -> impl Iterator<Item = Arg> {
    RENDERING
        .into_iter()
        .flat_map(options::args)
        .chain([from()])
}

pub fn command() -> Command {
    let format = Arg::new("format")
        .long("format")
        .value_name("F")
        .help("Format for - and for names that tell none: gif, png, webp, mp4, webm or y4m");
    Command::new("lifegif")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Conway's Game of Life as animated images and video")
        .override_usage("lifegif [OPTIONS] [PATTERN_FILE] OUTPUT...\n       lifegif <COMMAND>")
        .after_help(EXAMPLES)
        .max_term_width(120)
        .arg_required_else_help(true)
        .args_conflicts_with_subcommands(true)
        .args_override_self(true)
        .arg(path("paths", "OUTPUT", OUTPUT_HELP).action(ArgAction::Append))
        .args(rendering())
        .arg(format.help_heading(options::heading(Group::Files)))
        .args(records())
        .args(options::args(Group::Resources).chain([json(), quiet()]))
        .subcommands(subcommands())
}

fn subcommands() -> [Command; 8] {
    let play = Command::new("play")
        .about("Animate in the terminal")
        .after_help(PLAY_KEYS)
        .arg(path(
            "source",
            "PATTERN_FILE",
            "A pattern file, a built-in name or an apgcode",
        ))
        .args(
            [Group::Cells, Group::Time, Group::Picture, Group::Resources]
                .into_iter()
                .flat_map(options::args),
        )
        .args([from(), quiet()])
        .args(records());
    let check = Command::new("check")
        .about("Render in memory and compare with golden files")
        .after_help("With no render options, each golden is checked against its own recipe.")
        .arg(
            path(
                "paths",
                "GOLDEN",
                "A pattern file if there is one, then GIF, PNG or WebP files or PNG sequences",
            )
            .action(ArgAction::Append)
            .required(true),
        )
        .args([
            switch("update", "Rewrite the goldens that differ or are missing"),
            diff_image(),
        ])
        .args(rendering())
        .args(options::args(Group::Resources).chain([json(), quiet()]));
    let diff = Command::new("diff")
        .about("Compare two animations, from any producer")
        .arg(
            path(
                "expected",
                "EXPECTED",
                "A GIF, PNG or WebP file, or a PNG sequence",
            )
            .required(true),
        )
        .arg(path("actual", "ACTUAL", "Another, in any of those formats").required(true))
        .args([diff_image(), json(), quiet()]);
    let build = Command::new("build")
        .about("Render the assets listed in lifegif.toml, rewriting only what differs")
        .arg(
            path("manifest", "MANIFEST", "The manifest, or its folder")
                .default_value("lifegif.toml"),
        )
        .arg(switch(
            "check",
            "Write nothing, and fail if any asset differs or is missing",
        ))
        .args(options::args(Group::Resources).chain([json(), quiet()]));
    let info = Command::new("info")
        .about("Describe a pattern, or print the command that makes a picture")
        .arg(path(
            "source",
            "PATTERN_OR_PICTURE",
            "A file, - for standard input, a built-in name or an apgcode",
        ))
        .args(
            [Group::Cells, Group::Resources]
                .into_iter()
                .flat_map(options::args),
        )
        .args([json(), quiet()]);
    let list = Command::new("list")
        .about("List the built-in patterns, rules or themes")
        .arg(
            Arg::new("kind")
                .value_name("KIND")
                .help("What to list [default: all]")
                .value_parser(["patterns", "rules", "themes"]),
        )
        .arg(json());
    let shell = Arg::new("shell")
        .value_name("SHELL")
        .help("The shell")
        .required(true)
        .value_parser(value_parser!(clap_complete::Shell));
    let completions = Command::new("completions")
        .about("Print a shell's completion script")
        .arg(shell);
    [
        play,
        check,
        diff,
        build,
        info,
        list,
        completions,
        Command::new("man").about("Print the manual page"),
    ]
}

/// The command with the choices of each flag spelt out, for completion.
pub fn command_with_choices() -> Command {
    command()
        .mut_args(options::with_choices)
        .mut_subcommands(|command| command.mut_args(options::with_choices))
}

/// One page, on which each command lists the arguments that the main one lacks.
pub fn man_page() -> io::Result<Vec<u8>> {
    use clap_mangen::roff::{Roff, bold, italic, roman};
    let (main, mut page) = (command(), Vec::new());
    let man = clap_mangen::Man::new(main.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    let mut roff = Roff::new();
    roff.control("SH", ["COMMANDS"]);
    for mut command in subcommands().map(|command| {
        command
            .clone()
            .bin_name(format!("lifegif {}", command.get_name()))
    }) {
        let text = |text: Option<&clap::builder::StyledStr>| {
            text.map(ToString::to_string).unwrap_or_default()
        };
        let usage = command.render_usage().to_string();
        roff.control("TP", [])
            .text([bold(usage.trim_start_matches("Usage: "))]);
        roff.text([roman(format!(
            "{}. {}",
            text(command.get_about()),
            text(command.get_after_help())
        ))])
        .control("RS", []);
        let is_shared = |arg: &Arg| {
            arg.get_id() == "help"
                || main
                    .get_arguments()
                    .any(|own| own.get_long().is_some() && own.get_long() == arg.get_long())
        };
        for arg in command.get_arguments().filter(|arg| !is_shared(arg)) {
            roff.control("TP", [])
                .text([italic(arg.to_string())])
                .text([roman(text(arg.get_help()))]);
        }
        roff.control("RE", []);
    }
    roff.control("SH", ["EXAMPLES"])
        .control("nf", [])
        .text([roman(EXAMPLES.trim_start_matches("Examples:\n"))])
        .control("fi", []);
    roff.to_writer(&mut page).map(|()| page)
}
