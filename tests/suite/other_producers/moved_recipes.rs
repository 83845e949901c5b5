//! A PNG's recipe is found wherever an optimiser has put it.

use std::io::Cursor;

use png::text_metadata::{EncodableTextChunk, ITXtChunk, TEXtChunk, ZTXtChunk};

use crate::support::Sandbox;

/// The signature and `IHDR`.
const START_BYTES: usize = 33;
/// `IEND`.
const END_BYTES: usize = 12;

fn encoded(chunk: impl EncodableTextChunk) -> Vec<u8> {
    let mut bytes = Vec::new();
    chunk.encode(&mut bytes).unwrap();
    bytes
}

/// The file with a chunk put in at a byte offset.
fn inserted(file: &[u8], place: usize, chunk: &[u8]) -> Vec<u8> {
    [&file[..place], chunk, &file[place..]].concat()
}

#[test]
fn any_text_chunk_holds_a_recipe_before_or_after_the_pixels() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 9 --seed 4 --frames 3 full.png");
    sandbox.ok("--from full.png --no-recipe bare.png");

    let full = Cursor::new(sandbox.read("full.png"));
    let reader = png::Decoder::new(full).read_info().unwrap();
    let recipe = &reader.info().uncompressed_latin1_text[0].text;
    let mut compressed = ITXtChunk::new("lifegif", recipe);
    compressed.compressed = true;
    compressed.language_tag = "en".into();

    let bare = sandbox.read("bare.png");
    for chunk in [
        encoded(TEXtChunk::new("lifegif", recipe)),
        encoded(ZTXtChunk::new("lifegif", recipe)),
        encoded(ITXtChunk::new("lifegif", recipe)),
        encoded(compressed),
    ] {
        for place in [START_BYTES, bare.len() - END_BYTES] {
            sandbox.write("moved.png", inserted(&bare, place, &chunk));
            sandbox.ok("check moved.png");
        }
    }
}

#[test]
fn a_recipe_that_inflates_past_the_limit_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 9 --frames 3 --no-recipe a.png");

    let three_mebibytes = " ".repeat(3 << 20);
    let chunk = encoded(ZTXtChunk::new("lifegif", three_mebibytes));
    let file = inserted(&sandbox.read("a.png"), START_BYTES, &chunk);
    sandbox.write("a.png", file);

    sandbox.refuses("info a.png", &["a.png", "longer than 1 MiB"]);
}
