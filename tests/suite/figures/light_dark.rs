//! `light-dark(A, B)`, against the same picture in plain A and in plain B.

use lifegif::{Color, Theme};

use crate::support::{Sandbox, animation, rendered};

/// Each option that takes a colour, with `@` in its place.
const USES: [&str; 8] = [
    "alive=@",
    "dead=@",
    "grid=@",
    "background=@",
    "font-color=@",
    "ramp=gray,@",
    "mark=1,1=@",
    "shade=1,1,3,3=@",
];
const PICTURE: &str = "size=8 p=0.4 frames=3 scale=8 gap=1 age=true caption=Hi";
const PAIR: &str = "light-dark(rgb(200, 0, 0), teal)";

#[test]
fn each_theme_takes_its_own_side_of_every_colour() {
    for theme in Theme::all() {
        let is_light = ["light", "lifewiki", "paper"].contains(&theme.name());
        let (own, other) = if is_light {
            ("#c80000", "teal")
        } else {
            ("teal", "#c80000")
        };

        for option in USES {
            let with = |color: &str| {
                let option = option.replace('@', color);
                rendered(&animation(&format!("{PICTURE} theme={theme} '{option}'")))
            };
            assert!(with(PAIR) == with(own), "{theme} {option}");
            assert!(with(PAIR) != with(other), "{theme} {option}");
        }
    }
}

#[test]
fn an_svg_and_a_plot_hold_both_sides() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!(
        "glider --frames 3 --theme auto --alive '{PAIR}' --plot plot.svg a.svg"
    ));

    for file in ["a.svg", "plot.svg"] {
        let text = sandbox.text(file);
        let (_, style) = text.split_once("<style>").unwrap();
        let (light, dark) = style.split_once("prefers-color-scheme:dark").unwrap();
        assert!(light.contains("#c80000") && !light.contains("#008080"));
        assert!(dark.contains("#008080") && !dark.contains("#c80000"));
    }
    sandbox.ok("check a.svg");
}

#[test]
fn a_recipe_keeps_both_sides_for_another_theme() {
    let sandbox = Sandbox::new();
    let manifest = format!(
        "[[asset]]\noutput = 'a.png'\npattern = 'glider'\nframes = 2\nage = true\n\
         ramp = ['{PAIR}', 'gray']\nmark = ['1,1={PAIR}']\nshade = ['0,0,3,3']\ncounts = 'marked'\n"
    );
    sandbox.write("lifegif.toml", manifest);
    sandbox.ok("build");

    sandbox.ok("--from a.png --theme light b.png");
    sandbox.ok(
        "glider --frames 2 --age --ramp '#c80000,gray' --mark '1,1=#c80000' --shade 0,0,3,3 \
         --counts=marked --theme light c.png",
    );
    sandbox.ok("diff b.png c.png");
}

#[test]
fn a_pair_parses_as_css_and_prints_as_it_parses() {
    let pair = Color::light_dark(Color::rgb(200, 0, 0), Color::rgb(0, 128, 128));

    for text in [PAIR, " LIGHT-DARK( c80000 ,teal ) ", &pair.to_string()] {
        assert_eq!(text.parse::<Color>().unwrap(), pair);
    }
    assert_eq!(pair.rgba(), [200, 0, 0, 255]);
    assert_eq!(
        "light-dark(red, #f00)".parse::<Color>().unwrap(),
        Color::rgb(255, 0, 0)
    );
}

#[test]
fn bad_pairs_are_refused() {
    let sandbox = Sandbox::new();
    for (flags, phrase) in [
        ("--alive 'light-dark(red)'", "two colours"),
        ("--alive 'light-dark(red, blue'", "two colours"),
        ("--alive 'light-dark(red, blue, tan)'", "two colours"),
        ("--alive 'light-dark(red, bleu)'", "blue"),
        ("--shade '0,0=light-dark(red, transparent)'", "that shows"),
        ("--age --ramp 'light-dark(transparent, red)'", "transparent"),
        (
            "--theme auto --dead 'light-dark(transparent, black)'",
            "or on neither",
        ),
    ] {
        sandbox.refuses(&format!("glider {flags} a.svg"), &[phrase]);
    }
}
