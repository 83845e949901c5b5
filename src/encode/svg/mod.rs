//! SVG, animated with CSS alone, so that it plays in an `<img>`.
//!
//! The frames lie one under another in a strip, and a single animation moves the strip up by a
//! frame at a time. An animation for each frame would cost the browser work for all of them on
//! every tick, and could show two frames or none. A reader without CSS animation shows the first.
//!
//! ```text
//! Drawing -> tracer -> Paths -> container -> Document -> markup, stylesheet -> text
//! ```

mod cells;
mod container;
mod contours;
mod document;
mod glyphs;
mod markup;
mod stylesheet;
mod tracer;

pub(super) use container::{SvgContainer, check_strip};
pub use contours::{Contour, ContourPoint, parse_contours};
pub use document::{
    Cap, Document, Fade, PathStyle, PathTransform, Pen, PlacedPath, SvgFrame, VERSION,
    VERSION_ATTRIBUTE, is_transparent,
};
pub use markup::{ADDED_STYLE, ISOLATED_STYLE, NAMESPACE, opacity};
pub use stylesheet::{ANIMATION_NAME, MASK_ID, mask_color};
pub use tracer::Tracer;
