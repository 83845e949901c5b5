//! Noticing where a manifest's defaults replace what an asset takes from its `from`.

use super::layering::SOURCES;
use super::table::{Opt, Options};

/// Those of the `defaults` that made the options `now` differ from the `inherited` ones.
/// What the `asset` sets itself is meant to differ.
pub fn overriding_defaults(
    inherited: &Options,
    now: &Options,
    defaults: &[Opt],
    asset: &[Opt],
) -> Vec<Opt> {
    let mut overriding = Vec::new();
    for &opt in defaults {
        let is_own = asset.iter().any(|own| own.replaces(opt));
        if !is_own && is_replaced(opt, inherited, now) {
            overriding.push(opt);
        }
    }
    overriding
}

/// Whether the option or one of its alternatives had a value, and has another now.
fn is_replaced(opt: Opt, before: &Options, now: &Options) -> bool {
    let values = |options: &Options| {
        let mut pairs = options.pairs();
        pairs.retain(|&(other, _)| opt.replaces(other));
        pairs
    };
    let has_other_values = values(before) != values(now);

    // Cells and fonts from files have no text to compare.
    let has_other_files = !before.input_paths().eq(now.input_paths());
    if SOURCES.contains(&opt) {
        return before.has_start() && (has_other_values || has_other_files);
    }
    if opt == Opt::Font {
        return before.font.is_some() && (has_other_values || has_other_files);
    }
    has_other_values && !values(before).is_empty()
}
