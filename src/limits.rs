//! The limits that every part shares.

/// Cells in a bounded universe.
pub const MAX_CELLS: u64 = 1 << 32;
/// Pixels in one frame.
pub const MAX_PIXELS: u64 = 1 << 28;
/// Frames in one animation.
pub const MAX_FRAMES: u64 = 10_000_000;
/// Cells along one side of a board.
pub const MAX_BOARD_SIDE: usize = 1 << 16;
/// Cells in a board.
pub const MAX_BOARD_CELLS: usize = 1 << 28;
/// Bytes in a pattern or board file, unzipped.
pub const MAX_PATTERN_BYTES: u64 = 256 << 20;
/// Bytes of RLE that a recipe carries as its starting cells.
pub const MAX_STORED_CELLS_BYTES: usize = 256 << 10;
/// Files and folders in a zip.
pub const MAX_ZIP_ENTRIES: usize = 10_000;
/// Bytes in a rule file.
pub const MAX_RULE_BYTES: u64 = 16 << 20;
/// Rows of a rule table, each once for every way that its symmetry turns it.
pub const MAX_TABLE_ROWS: u64 = 1 << 20;
/// The same, and once for every value of its repeated variables.
pub const MAX_EXPANDED_TABLE_ROWS: u64 = 1 << 30;
/// Variables in a rule table.
pub const MAX_TABLE_VARIABLES: usize = 1 << 16;
/// Values in one of them, once the variables that it lists are written out.
pub const MAX_VARIABLE_VALUES: usize = 1 << 12;
/// Characters that stand for live cells in a board file.
pub const MAX_LIVE_LENGTH: u64 = 256;
/// Characters in a title.
pub const MAX_TITLE_LENGTH: u64 = 1000;
/// Characters in a caption, or in the words that cells spell.
pub const MAX_TEXT_LENGTH: u64 = 10_000;
/// Bytes in a font file.
pub const MAX_FONT_BYTES: u64 = 128 << 20;
/// Bytes of glyphs that a recipe carries in place of a font file.
pub const MAX_STORED_GLYPHS_BYTES: usize = 384 << 10;
/// Bytes of a recipe inside a picture. There is room for the cells and for any text.
pub const MAX_RECIPE_BYTES: usize = 1 << 20;
/// Bytes in an SVG file.
pub const MAX_SVG_BYTES: u64 = 50_000_000;
/// Distance of a cell from the origin. Sums of a few such distances still fit in an `i64`.
pub const MAX_COORDINATE: i64 = 1 << 59;
/// Bytes that a universe may take unless told otherwise.
pub const DEFAULT_MAX_MEMORY: u64 = 2 << 30;
/// Frames on one sheet.
pub const MAX_PANELS: u64 = 4096;
/// Pixels of all labels together.
pub const MAX_LABEL_PIXELS: u64 = 1 << 26;
/// Generations from the starting cells to the last frame.
pub const MAX_TIME: u64 = 1 << 63;
/// Cells in a saved state.
pub const MAX_SAVED_CELLS: u64 = 1 << 32;
/// Frames of a tour, or of a camera that glides. The view of each is held in memory.
pub const MAX_TOUR_FRAMES: u64 = 1_000_000;
/// The longest time for one frame, hold, move or fade.
pub const HOUR_IN_MILLISECONDS: u64 = 3_600_000;
