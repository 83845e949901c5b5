//! From lifegif's markup back to a [`Document`].
//!
//! Whatever lifegif does not write is an error. Passing over it would let a file that a browser
//! shows differently compare as the same.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::css::arguments;
use super::stylesheet::Stylesheet;
use super::xml::{self, Element, altered};
use crate::encode::svg::{
    ADDED_STYLE, ANIMATION_NAME, Document, Fade, ISOLATED_STYLE, MASK_ID, NAMESPACE, PathTransform,
    PlacedPath, SvgFrame, VERSION, VERSION_ATTRIBUTE, opacity,
};
use crate::error::{Error, Result};
use crate::frame::{FULL_WEIGHT, Region};
use crate::limits::{MAX_PIXELS, MAX_RECIPE_BYTES};

pub fn parse(text: &str) -> Result<Document> {
    check_version(text)?;
    let root = xml::parse(text)?;
    let mut document = empty_document(&root)?;
    let mut children = root.children.iter().peekable();

    if let Some(metadata) = children.next_if(|child| child.name == "metadata") {
        document.recipe = Some(read_recipe(metadata)?);
    }

    let Some(style) = children.next() else {
        return Err(altered("it has no stylesheet"));
    };
    style.expect("style", &[])?;
    style.expect_no_children()?;
    let stylesheet = Stylesheet::parse(style.text)?;

    let mut definitions = FxHashMap::default();
    if let Some(defs) = children.next_if(|child| child.name == "defs") {
        definitions = read_definitions(defs)?;
    }

    let rest: Vec<&Element<'_>> = children.collect();
    let picture = find_picture(&rest, &stylesheet)?;
    let reader = PictureReader {
        stylesheet: &stylesheet,
        definitions,
    };
    reader.read(picture, &mut document)?;

    document.colors = stylesheet.colors;
    document.dark_colors = stylesheet.dark_colors;
    Ok(document)
}

fn check_version(text: &str) -> Result<()> {
    let Some(version) = xml::root_attribute(text, VERSION_ATTRIBUTE) else {
        return Err(Error::unsupported(
            "it is not one of lifegif's own SVG animations, and no other SVG can be read; \
             convert it to PNG first",
        ));
    };

    match version.parse::<u32>() {
        Ok(1..=VERSION) => Ok(()),
        Ok(version) if version > VERSION => Err(Error::unsupported(format!(
            "its markup is of version {version}, newer than this lifegif's {VERSION}; \
             upgrade lifegif"
        ))),
        _ => Err(altered("its markup has no known version")),
    }
}

/// A document of the root's size, with nothing in it yet.
fn empty_document(root: &Element<'_>) -> Result<Document> {
    let attributes = ["xmlns", VERSION_ATTRIBUTE, "width", "height", "viewBox"];
    root.expect("svg", &attributes)?;
    root.expect_value("xmlns", NAMESPACE)?;

    let width: usize = root.number("width")?;
    let height: usize = root.number("height")?;
    root.expect_value("viewBox", &format!("0 0 {width} {height}"))?;

    let pixels = (width as u64).saturating_mul(height as u64);
    if !(1..=MAX_PIXELS).contains(&pixels) {
        return Err(Error::limit(format!(
            "its size, {width}x{height}, is not within 1 to 2^28 pixels"
        )));
    }

    Ok(Document {
        width,
        height,
        recipe: None,
        colors: Vec::new(),
        dark_colors: None,
        plays: None,
        below: Vec::new(),
        frames: vec![SvgFrame::default()],
        above: Vec::new(),
    })
}

fn read_recipe(metadata: &Element<'_>) -> Result<String> {
    metadata.expect_no_children()?;
    if metadata.text.len() > MAX_RECIPE_BYTES {
        return Err(Error::limit("its recipe is over 1 MiB"));
    }
    Ok(metadata.text.to_owned())
}

/// Path data, by its id.
fn read_definitions<'a>(defs: &Element<'a>) -> Result<FxHashMap<&'a str, Arc<str>>> {
    defs.expect("defs", &[])?;

    let mut definitions = FxHashMap::default();
    for path in &defs.children {
        path.expect("path", &["id", "d"])?;
        path.expect_no_children()?;

        let earlier = definitions.insert(path.required("id")?, path.required("d")?.into());
        if earlier.is_some() {
            return Err(path.unexpected_value("id"));
        }
    }
    Ok(definitions)
}

/// The element that holds all that is drawn, among the root's last children. If there is a mask,
/// it must be a copy of that element.
fn find_picture<'e, 'a>(
    elements: &[&'e Element<'a>],
    stylesheet: &Stylesheet<'_>,
) -> Result<&'e Element<'a>> {
    match *elements {
        [] => Err(altered("it draws nothing")),
        [picture] => {
            stylesheet.check_mask(false)?;
            Ok(picture)
        }
        [mask, masked] => {
            mask.expect("mask", &["id", "maskUnits"])?;
            mask.expect_value("id", MASK_ID)?;
            mask.expect_value("maskUnits", "userSpaceOnUse")?;
            masked.expect("g", &["mask"])?;
            masked.expect_value("mask", &format!("url(#{MASK_ID})"))?;
            stylesheet.check_mask(true)?;

            if mask.children != masked.children {
                return Err(altered("its mask does not match its picture"));
            }
            masked.only_child()
        }
        [_, _, surplus, ..] => Err(surplus.unexpected()),
    }
}

struct PictureReader<'s, 'a> {
    stylesheet: &'s Stylesheet<'a>,
    definitions: FxHashMap<&'a str, Arc<str>>,
}

impl PictureReader<'_, '_> {
    /// Fills in the document's paths and frames.
    fn read(&self, picture: &Element<'_>, document: &mut Document) -> Result<()> {
        picture.expect("svg", &[])?;
        let children = &picture.children;

        let Some(animation) = &self.stylesheet.animation else {
            document.below = self.read_paths(children)?;
            return Ok(());
        };
        let Some(index) = children.iter().position(|child| child.name == "g") else {
            return Err(altered("it has no frames"));
        };

        let strip = &children[index];
        strip.expect("g", &["class"])?;
        strip.expect_value("class", ANIMATION_NAME)?;
        let delays = animation.delays(strip.children.len(), document.height)?;

        let mut frames = Vec::new();
        for (frame, milliseconds) in strip.children.iter().zip(delays) {
            frame.expect("svg", &["y"])?;
            frame.expect_value("y", &(frames.len() * document.height).to_string())?;

            frames.push(self.read_frame(&frame.children, milliseconds)?);
        }

        document.plays = Some(animation.plays);
        document.below = self.read_paths(&children[..index])?;
        document.frames = frames;
        document.above = self.read_paths(&children[index + 1..])?;
        Ok(())
    }

    /// A frame that fades ends with a group, which holds either its fade or both that and its paths.
    fn read_frame(&self, elements: &[Element<'_>], milliseconds: u64) -> Result<SvgFrame> {
        let mut own = elements;
        let mut fade = None;

        match elements {
            [sum] if sum.name == "g" && sum.attribute("style").is_some() => {
                sum.expect("g", &["style"])?;
                sum.expect_value("style", ISOLATED_STYLE)?;
                let [weakened, added] = &sum.children[..] else {
                    return Err(sum.unexpected());
                };

                added.expect("g", &["opacity", "style"])?;
                added.expect_value("style", ADDED_STYLE)?;
                let read = self.read_fade(added)?;

                weakened.expect("g", &["opacity"])?;
                weakened.expect_value("opacity", &opacity(FULL_WEIGHT - read.weight))?;
                own = &weakened.children;
                fade = Some(read);
            }
            [before @ .., cover] if cover.name == "g" => {
                cover.expect("g", &["opacity"])?;
                own = before;
                fade = Some(self.read_fade(cover)?);
            }
            _ => {}
        }

        Ok(SvgFrame {
            paths: self.read_paths(own)?,
            fade,
            milliseconds,
        })
    }

    fn read_fade(&self, group: &Element<'_>) -> Result<Fade> {
        let text = group.required("opacity")?;
        let Some(weight) = (1..FULL_WEIGHT).find(|&weight| opacity(weight) == text) else {
            return Err(group.unexpected_value("opacity"));
        };

        Ok(Fade {
            paths: self.read_paths(&group.children)?,
            weight,
            covers: group.attribute("style").is_none(),
        })
    }

    /// Each element is a path, or an `<svg>` that clips some.
    fn read_paths(&self, elements: &[Element<'_>]) -> Result<Vec<PlacedPath>> {
        let mut paths = Vec::new();
        for element in elements {
            if element.name != "svg" {
                paths.push(self.read_path(element)?);
                continue;
            }

            let clip = read_clip(element)?;
            for child in &element.children {
                let mut path = self.read_path(child)?;
                path.placement.x += clip.columns.start as i64;
                path.placement.y += clip.rows.start as i64;
                path.clip = Some(clip.clone());
                paths.push(path);
            }
        }
        Ok(paths)
    }

    fn read_path(&self, element: &Element<'_>) -> Result<PlacedPath> {
        element.expect_no_children()?;

        let data = if element.name == "use" {
            element.expect("use", &["class", "href", "x", "y", "transform"])?;
            let id = element.required("href")?.strip_prefix('#');
            match self.definitions.get(id.unwrap_or_default()) {
                Some(data) => Arc::clone(data),
                None => return Err(element.unexpected_value("href")),
            }
        } else {
            element.expect("path", &["class", "transform", "d"])?;
            element.required("d")?.into()
        };

        let Some(style) = self.stylesheet.style_of(element.required("class")?) else {
            return Err(element.unexpected_value("class"));
        };
        Ok(PlacedPath {
            data,
            style,
            placement: read_placement(element)?,
            clip: None,
        })
    }
}

fn read_clip(element: &Element<'_>) -> Result<Region> {
    element.expect("svg", &["x", "y", "width", "height"])?;
    element.required("width")?;
    element.required("height")?;

    let x: u32 = element.number("x")?;
    let y: u32 = element.number("y")?;
    let right = x.saturating_add(element.number("width")?);
    let bottom = y.saturating_add(element.number("height")?);
    Ok(Region {
        columns: x as usize..right as usize,
        rows: y as usize..bottom as usize,
    })
}

fn read_placement(element: &Element<'_>) -> Result<PathTransform> {
    let x: i32 = element.number("x")?;
    let y: i32 = element.number("y")?;
    let Some(transform) = element.attribute("transform") else {
        return Ok(PathTransform::at(x.into(), y.into()));
    };

    match parse_transform(transform) {
        Some(placement) if x == 0 && y == 0 => Ok(placement),
        _ => Err(element.unexpected_value("transform")),
    }
}

fn parse_transform(text: &str) -> Option<PathTransform> {
    let (function, _) = text.split_once('(')?;

    let mut numbers = Vec::new();
    for word in arguments(text, function)?.split_whitespace() {
        numbers.push(i64::from(word.parse::<i32>().ok()?));
    }

    match (function, &numbers[..]) {
        ("translate", &[x, y]) => Some(PathTransform::at(x, y)),
        ("scale", &[scale]) => scaled(scale, 0, 0),
        ("matrix", &[scale, 0, 0, vertical_scale, x, y]) if scale == vertical_scale => {
            scaled(scale, x, y)
        }
        _ => None,
    }
}

fn scaled(scale: i64, x: i64, y: i64) -> Option<PathTransform> {
    let scale = usize::try_from(scale).ok()?;
    Some(PathTransform { x, y, scale })
}
