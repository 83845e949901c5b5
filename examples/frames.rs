//! What a pattern is, and the frames of its loop in memory.
//!
//! `cargo run --release --example frames`

use lifegif::{Animation, Universe};

fn main() -> lifegif::Result<()> {
    let universe = Universe::parse("x = 3, y = 3\nbo$2bo$3o!")?;
    if let Some(behavior) = universe.simulate()?.behavior()? {
        println!("{behavior}");
    }

    let animation = Animation::new(universe).seamless(true);
    for frame in animation.render()? {
        let frame = frame?;
        println!(
            "generation {}: {} cells, {} bytes of RGBA",
            frame.generation(),
            frame.population(),
            frame.to_rgba().len()
        );
    }
    Ok(())
}
