//! Spelling a [`Document`] as XML.
//!
//! Of all that is written, only the recipe holds text of the user's. Captions and labels are paths.

use std::collections::BTreeSet;
use std::fmt::{self, Write};

use rustc_hash::FxHashMap;

use super::document::{
    Document, PathStyle, PathTransform, PlacedPath, SvgFrame, VERSION_ATTRIBUTE,
};
use super::stylesheet::{self, ANIMATION_NAME, MASK_ID};
use crate::frame::FULL_WEIGHT;

pub const NAMESPACE: &str = "http://www.w3.org/2000/svg";

/// The styles of a group whose two parts are added, and of the second part.
pub const ISOLATED_STYLE: &str = "isolation:isolate";
pub const ADDED_STYLE: &str = "mix-blend-mode:plus-lighter";

/// Path data up to this long is written out each time, as a reference to it would be no shorter.
const MAX_REPEATED_BYTES: usize = 16;

/// The text of the file, which is ASCII.
pub fn to_markup(document: &Document) -> String {
    let mut writer = MarkupWriter::new(document);
    // Writing to a `String` cannot fail.
    let _ = writer.write_document();
    writer.out
}

/// A weight as the value of `opacity`. It is exact, as the full weight is a power of two.
pub fn opacity(weight: u8) -> String {
    (f64::from(weight) / f64::from(FULL_WEIGHT)).to_string()
}

struct MarkupWriter<'a> {
    document: &'a Document,
    out: String,
    /// Sorted. The index of each is the number of its class.
    styles: Vec<PathStyle>,
    /// Path data that is used more than once, in the order of its first use.
    definitions: Vec<&'a str>,
    /// The index of each definition, which is the number in its id.
    ids: FxHashMap<&'a str, usize>,
}

impl<'a> MarkupWriter<'a> {
    fn new(document: &'a Document) -> Self {
        let mut styles = BTreeSet::new();
        let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
        for path in document.paths() {
            styles.insert(path.style);
            *uses.entry(&path.data).or_default() += 1;
        }

        let mut definitions = Vec::new();
        let mut ids = FxHashMap::default();
        for path in document.paths() {
            let data = &*path.data;
            let is_worth_sharing = uses[data] > 1 && data.len() > MAX_REPEATED_BYTES;
            if is_worth_sharing && !ids.contains_key(data) {
                ids.insert(data, definitions.len());
                definitions.push(data);
            }
        }

        Self {
            document,
            out: String::new(),
            styles: styles.into_iter().collect(),
            definitions,
            ids,
        }
    }

    fn write_document(&mut self) -> fmt::Result {
        let document = self.document;
        let Document { width, height, .. } = document;
        let version = document.version();

        write!(
            self.out,
            r#"<svg xmlns="{NAMESPACE}" {VERSION_ATTRIBUTE}="{version}" "#
        )?;
        writeln!(
            self.out,
            r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
        )?;

        if let Some(recipe) = &document.recipe {
            writeln!(self.out, "<metadata>{}</metadata>", escape_json(recipe))?;
        }

        writeln!(self.out, "<style>")?;
        stylesheet::write(&mut self.out, document, &self.styles)?;
        writeln!(self.out, "</style>")?;

        self.write_definitions()?;

        if stylesheet::has_holes(document, &self.styles) {
            self.write_picture_with_holes()?;
        } else {
            self.write_picture()?;
        }
        writeln!(self.out, "</svg>")
    }

    fn write_definitions(&mut self) -> fmt::Result {
        if self.definitions.is_empty() {
            return Ok(());
        }

        writeln!(self.out, "<defs>")?;
        for (id, data) in self.definitions.iter().enumerate() {
            writeln!(self.out, r#"<path id="p{id}" d="{data}"/>"#)?;
        }
        writeln!(self.out, "</defs>")
    }

    /// No colour erases what is under it. So the picture is also written as its own mask, in which
    /// the stylesheet turns the transparent colours black and all the others white.
    fn write_picture_with_holes(&mut self) -> fmt::Result {
        writeln!(
            self.out,
            r#"<mask id="{MASK_ID}" maskUnits="userSpaceOnUse">"#
        )?;
        self.write_picture()?;
        writeln!(self.out, "</mask>")?;

        writeln!(self.out, r#"<g mask="url(#{MASK_ID})">"#)?;
        self.write_picture()?;
        writeln!(self.out, "</g>")
    }

    /// An inner `<svg>` clips to the picture. The root does not if a page gives it another shape.
    fn write_picture(&mut self) -> fmt::Result {
        let document = self.document;

        writeln!(self.out, "<svg>")?;
        self.write_paths(&document.below, "\n")?;

        if document.plays.is_some() {
            writeln!(self.out, r#"<g class="{ANIMATION_NAME}">"#)?;
            for (index, frame) in document.frames.iter().enumerate() {
                write!(self.out, r#"<svg y="{}">"#, index * document.height)?;
                self.write_frame(frame)?;
                writeln!(self.out, "</svg>")?;
            }
            writeln!(self.out, "</g>")?;
        }

        self.write_paths(&document.above, "\n")?;
        writeln!(self.out, "</svg>")
    }

    fn write_frame(&mut self, frame: &SvgFrame) -> fmt::Result {
        let Some(fade) = &frame.fade else {
            return self.write_paths(&frame.paths, "");
        };
        let share = opacity(fade.weight);

        if fade.covers {
            self.write_paths(&frame.paths, "")?;
            write!(self.out, r#"<g opacity="{share}">"#)?;
            self.write_paths(&fade.paths, "")?;
            return write!(self.out, "</g>");
        }

        let rest = opacity(FULL_WEIGHT - fade.weight);
        write!(
            self.out,
            r#"<g style="{ISOLATED_STYLE}"><g opacity="{rest}">"#
        )?;
        self.write_paths(&frame.paths, "")?;
        write!(
            self.out,
            r#"</g><g opacity="{share}" style="{ADDED_STYLE}">"#
        )?;
        self.write_paths(&fade.paths, "")?;
        write!(self.out, "</g></g>")
    }

    /// Writes each path, followed by `separator`. Neighbours with the same clip share its element.
    fn write_paths(&mut self, paths: &[PlacedPath], separator: &str) -> fmt::Result {
        for group in paths.chunk_by(|a, b| a.clip == b.clip) {
            if let Some(clip) = &group[0].clip {
                let x = clip.columns.start;
                let y = clip.rows.start;
                let width = clip.columns.len();
                let height = clip.rows.len();
                write!(
                    self.out,
                    r#"<svg x="{x}" y="{y}" width="{width}" height="{height}">"#
                )?;
            }

            for path in group {
                self.write_path(path)?;
                self.out.push_str(separator);
            }

            if group[0].clip.is_some() {
                write!(self.out, "</svg>{separator}")?;
            }
        }
        Ok(())
    }

    fn write_path(&mut self, path: &PlacedPath) -> fmt::Result {
        let class = self.styles.partition_point(|style| *style < path.style);

        // The element that clips also moves the origin to its own corner.
        let mut placement = path.placement;
        if let Some(clip) = &path.clip {
            placement.x -= clip.columns.start as i64;
            placement.y -= clip.rows.start as i64;
        }

        let Some(id) = self.ids.get(&*path.data) else {
            write!(self.out, r#"<path class="c{class}""#)?;
            self.write_transform(placement)?;
            return write!(self.out, r#" d="{}"/>"#, path.data);
        };

        write!(self.out, r##"<use class="c{class}" href="#p{id}""##)?;
        if placement.scale == 1 && placement != PathTransform::at(0, 0) {
            write!(self.out, r#" x="{}" y="{}""#, placement.x, placement.y)?;
        } else {
            self.write_transform(placement)?;
        }
        write!(self.out, "/>")
    }

    fn write_transform(&mut self, placement: PathTransform) -> fmt::Result {
        let PathTransform { x, y, scale } = placement;
        match (x, y, scale) {
            (0, 0, 1) => Ok(()),
            (0, 0, _) => write!(self.out, r#" transform="scale({scale})""#),
            (_, _, 1) => write!(self.out, r#" transform="translate({x} {y})""#),
            _ => write!(
                self.out,
                r#" transform="matrix({scale} 0 0 {scale} {x} {y})""#
            ),
        }
    }
}

/// The same JSON, without the characters that mean something in XML. They occur only in strings,
/// where JSON has escapes of its own, so a reader has no entities to resolve.
fn escape_json(json: &str) -> String {
    json.replace('&', r"\u0026")
        .replace('<', r"\u003c")
        .replace('>', r"\u003e")
}
