//! Files that are saved, pasted or spelled oddly give the same pattern as clean ones.

use super::{GLIDER, GLIDER_FILES, gzipped, shape, start};

fn utf16_le(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn utf16_be(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_be_bytes).collect()
}

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|c| u8::try_from(c).unwrap()).collect()
}

/// Puts `before` and `after` around each line, in place of its line end.
fn wrap_lines(text: &str, before: &str, after: &str) -> String {
    let mut wrapped = String::new();
    for line in text.lines() {
        wrapped += &format!("{before}{line}{after}");
    }
    wrapped
}

/// The file as editors, systems and forums might leave it.
fn ways_to_save(clean: &str) -> Vec<Vec<u8>> {
    let with_crlf = wrap_lines(clean, "", "\r\n");
    vec![
        clean.into(),
        // Line ends and blanks
        clean.trim_end().into(),
        with_crlf.clone().into(),
        wrap_lines(clean, "", "\r").into(),
        wrap_lines(clean, "    ", " \t\n").into(),
        wrap_lines(clean, "\u{a0}", "\n").into(),
        format!("\n\n{clean}\n\n\u{1a}").into(),
        // Posts
        format!("Look:\n[code]{clean}[/code]\nNice, eh?").into(),
        format!("Run\n```sh\nlifegif --help\n```\non\n```rle\n{clean}```\nBye!").into(),
        format!("Code: Select all\n{clean}").into(),
        // Encodings
        format!("\u{feff}{clean}").into(),
        latin1(clean),
        utf16_le(&format!("\u{feff}{with_crlf}")),
        utf16_be(&format!("\u{feff}{clean}")),
        utf16_le(clean),
        utf16_be(clean),
        [utf16_le(clean), b"\n".to_vec()].concat(),
        gzipped(clean.as_bytes()),
    ]
}

#[test]
fn every_format_survives_however_it_was_saved() {
    for clean in GLIDER_FILES {
        for saved in ways_to_save(clean) {
            let shown = String::from_utf8_lossy(&saved);
            match start(&saved) {
                Ok(simulation) => assert_eq!(shape(&simulation), GLIDER, "{shown:?}"),
                Err(error) => panic!("{shown:?} is refused: {error}"),
            }
        }
    }
}

#[test]
fn names_survive_every_encoding() {
    let name_line = "#N Café\n";
    let rest = "#O Zoë\nx = 1, y = 1\no!";
    let text = format!("{name_line}{rest}");

    let files = [
        text.clone().into_bytes(),
        latin1(&text),
        utf16_le(&text),
        utf16_be(&format!("\u{feff}{text}")),
        // A line of UTF-8, and then Latin-1.
        [name_line.into(), latin1(rest)].concat(),
        [format!("\u{feff}{name_line}").into(), latin1(rest)].concat(),
    ];
    for file in files {
        let simulation = start(&file).unwrap();
        assert_eq!(simulation.name(), Some("Café"), "{file:?}");
        assert_eq!(simulation.discoverer(), Some("Zoë"), "{file:?}");
    }
}

#[test]
fn a_glider_is_read_through_the_quirks_of_its_format() {
    let files = [
        "Bob wrote:\nWOW!\nbob!\nx=3,y=3\nbo$2bo$3o!\nx = 1, y = 1\no!",
        "X = 99999999999999999999, Y = 0, Rule = life\nbo$2\nbo$03o",
        "#P 4 4\n#R -1 -1\nx = 3, y = 3\nbo$\n#C midway\n2bo$3o2!",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x = 3, y = 3, rule = B3 / S23,\nbx$2by$3A!",
        "#r 23/36\nx = 3, y = 3, h = 1, rule = 23/3, v = 2\nb o $ 2b o $ 3o !",
        "#Life 1.06\n.*\n..*\n***",
        "x = 3, y = 3, rule = B3/S23 bo\n$2bo$3o!",
        "x = 3, y = 3bo$2bo$\n3o!",
        "x = 3, y = 3, rule = B3 S23, z = 1\nbo$2bo$3o!",
        "```\n...\n```\nx = 3, y = 3\nbo$2bo$3o!",
        "#Life 1.05\n#P\n.*\n#P\n..*\n***",
        "1 0\n2 1\n0 2\n1 2\n2 2",
    ];

    for text in files {
        let simulation = start(text).unwrap();
        assert_eq!(simulation.cells(), GLIDER, "{text}");
        assert_eq!(simulation.rule(), "B3/S23", "{text}");
    }
}

#[test]
fn a_rule_is_read_however_the_file_gives_it() {
    let files = [
        "x = 1, y = 1, rule: B36/S23\no!",
        "x=1,y=1,rule=High Life,z=1\no!",
        "[M2]\n#R\t23/36\n*$",
        "#Life 1.05\n#R23/36\n*",
        // `#GOLLY` wins over MCell's own keywords, wherever it stands.
        "#MCell 4\n#GOLLY B36/S23\n#GAME Rules table\n#RULE 1,0,1\n#L A",
        "#MCell 4\n#GAME Rules table\n#RULE 1,0,1\n#GOLLY B36/S23\n#L A",
    ];

    for text in files {
        assert_eq!(start(text).unwrap().rule(), "B36/S23", "{text}");
    }
}

#[test]
fn an_rle_may_be_empty() {
    assert_eq!(start("x = 0, y = 0\n!").unwrap().population(), 0);
}

#[test]
fn prefixes_reach_the_highest_state() {
    let simulation = start("x = 2, y = 1, rule = /2/256\npAyO!").unwrap();
    assert_eq!(simulation.cells(), [(0, 0, 25), (1, 0, 255)]);
}
