//! A soup with trails, as a GIF.
//!
//! `cargo run --release --example soup`

use lifegif::{Animation, Style, Theme, Universe};

fn main() -> lifegif::Result<()> {
    let universe = Universe::random(96, 54, 0.3, 7)?;
    let style = Style::default().theme(Theme::Ember).scale(6).trail(8);

    let summary = Animation::new(universe)
        .frames(100)
        .fps(12.5)
        .style(style)
        .save("soup.gif")?;

    let bytes = summary.outputs()[0].bytes();
    println!("soup.gif has {bytes} bytes");
    Ok(())
}
