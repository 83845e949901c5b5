//! The choice of vector instructions, made once at run time.

use std::sync::LazyLock;

use fearless_simd::Level;

/// The best instruction set that the processor has, or the lesser one that `LIFEGIF_SIMD` names.
pub fn level() -> Level {
    static LEVEL: LazyLock<Level> = LazyLock::new(|| {
        let wanted = std::env::var("LIFEGIF_SIMD").unwrap_or_default();
        levels()
            .into_iter()
            .find(|(name, _)| *name == wanted)
            .map_or_else(Level::new, |(_, level)| level)
    });
    *LEVEL
}

/// Every instruction set that the processor has, by name.
pub fn levels() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    let all = [
        ("baseline", Some(Level::baseline())),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("avx2", best.as_avx2().map(Level::Avx2)),
        ("best", Some(best)),
    ];
    all.into_iter()
        .filter_map(|(name, level)| Some((name, level?)))
        .collect()
}
