//! The choice of vector instructions, made once at run time.

use std::sync::LazyLock;

use fearless_simd::Level;

/// The best instruction set that the processor has, or the lesser one that `LIFEGIF_SIMD` names.
pub fn level() -> Level {
    static LEVEL: LazyLock<Level> = LazyLock::new(choose_level);
    *LEVEL
}

fn choose_level() -> Level {
    let wanted = std::env::var("LIFEGIF_SIMD").unwrap_or_default();
    for (name, level) in levels() {
        if name == wanted {
            return level;
        }
    }
    Level::new()
}

/// Every instruction set that the processor has, by name.
pub fn levels() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    let mut levels = vec![("baseline", Level::baseline())];

    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        if let Some(sse) = best.as_sse4_2() {
            levels.push(("sse4.2", Level::Sse4_2(sse)));
        }
        if let Some(avx2) = best.as_avx2() {
            levels.push(("avx2", Level::Avx2(avx2)));
        }
    }

    levels.push(("best", best));
    levels
}
