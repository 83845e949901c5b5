//! Reading the classes of an SVG's stylesheet. Each class becomes a paint of its own.

use rustc_hash::FxHashMap;

use super::animation::SvgAnimation;
use super::css::{self, CssRule, Declarations, unexpected};
use super::xml::altered;
use crate::encode::svg::{
    ANIMATION_NAME, Cap, MASK_ID, PathStyle, Pen, is_transparent, mask_color,
};
use crate::error::Result;
use crate::frame::Rgba;

const TRANSPARENT: Rgba = [0; 4];

/// All that a `<style>` element says.
#[derive(Default)]
pub struct Stylesheet<'a> {
    /// By the name of the class.
    styles: FxHashMap<&'a str, PathStyle>,
    pub colors: Vec<Rgba>,
    pub dark_colors: Option<Vec<Rgba>>,
    /// The colours inside the mask, if any rule sets them.
    mask_colors: Option<Vec<Rgba>>,
    pub animation: Option<SvgAnimation>,
}

impl<'a> Stylesheet<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let rules = css::rules(text)?;
        let mut sheet = Self::default();

        // The rules come in a fixed order: classes, dark colours, the mask's colours, the animation.
        let mut rest = &rules[..];
        while let [rule, later @ ..] = rest
            && let Some(class) = rule.head.strip_prefix('.')
            && class != ANIMATION_NAME
        {
            sheet.add_class(class, rule)?;
            rest = later;
        }

        if let [rule, later @ ..] = rest
            && rule.has_head("@media(prefers-color-scheme:dark)")
        {
            sheet.dark_colors = Some(sheet.recolored(&css::rules(rule.body)?, ".")?);
            rest = later;
        }

        let mask_prefix = format!("#{MASK_ID} .");
        let is_for_mask = |rule: &&CssRule<'_>| rule.head.starts_with(&mask_prefix);
        let (mask_rules, rest) = rest.split_at(rest.iter().take_while(is_for_mask).count());
        if !mask_rules.is_empty() {
            sheet.mask_colors = Some(sheet.recolored(mask_rules, &mask_prefix)?);
        }

        if !rest.is_empty() {
            sheet.animation = Some(SvgAnimation::parse(rest)?);
        }
        Ok(sheet)
    }

    pub fn style_of(&self, class: &str) -> Option<PathStyle> {
        self.styles.get(class).copied()
    }

    /// Fails unless the transparent colours, and no others, cut holes in the picture.
    pub fn check_mask(&self, has_mask: bool) -> Result<()> {
        let is_right = if has_mask {
            let expected = self.colors.iter().copied().map(mask_color).collect();
            self.mask_colors == Some(expected)
        } else {
            !self.colors.iter().copied().any(is_transparent)
        };

        if !is_right {
            return Err(altered("its mask does not match its colours"));
        }
        Ok(())
    }

    fn add_class(&mut self, class: &'a str, rule: &CssRule<'_>) -> Result<()> {
        let mut declarations = rule.declarations()?;
        let fill = declarations.take_required("fill")?;

        let mut pen = Pen::Fill;
        let mut color = fill;
        if let Some(stroke) = declarations.take("stroke") {
            if fill != "none" {
                return Err(unexpected(rule.body));
            }
            pen = take_stroke(&mut declarations)?;
            color = stroke;
        }
        declarations.finish()?;

        let paint = self.colors.len();
        self.colors.push(parse_color(color)?);

        let is_plain_name = class.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let earlier = self.styles.insert(class, PathStyle { paint, pen });
        if earlier.is_some() || !is_plain_name {
            return Err(unexpected(rule.head));
        }
        Ok(())
    }

    /// The colours as these rules change them. Each selector is `prefix` and then a class.
    fn recolored(&self, rules: &[CssRule<'_>], prefix: &str) -> Result<Vec<Rgba>> {
        let mut colors = self.colors.clone();

        for rule in rules {
            let class = rule.head.strip_prefix(prefix).unwrap_or_default();
            let Some(style) = self.style_of(class) else {
                return Err(unexpected(rule.head));
            };
            let property = match style.pen {
                Pen::Fill => "fill",
                Pen::Stroke { .. } => "stroke",
            };

            let mut declarations = rule.declarations()?;
            colors[style.paint] = parse_color(declarations.take_required(property)?)?;
            declarations.finish()?;
        }
        Ok(colors)
    }
}

fn take_stroke(declarations: &mut Declarations<'_>) -> Result<Pen> {
    let width = declarations.take("stroke-width").unwrap_or("1");
    let width = width.parse().map_err(|_| unexpected(width))?;

    let cap = declarations.take("stroke-linecap");
    let join = declarations.take("stroke-linejoin");
    let cap = match (cap, join) {
        (None, None) => Cap::Butt,
        (Some("square"), None) => Cap::Square,
        (Some("round"), Some("round")) => Cap::Round,
        _ => return Err(unexpected("stroke-linecap")),
    };
    Ok(Pen::Stroke { width, cap })
}

fn parse_color(text: &str) -> Result<Rgba> {
    if text == "none" {
        return Ok(TRANSPARENT);
    }

    // The parser also takes hex digits with no `#`, which a browser does not.
    let lacks_hash = text.bytes().all(|byte| byte.is_ascii_hexdigit());
    match csscolorparser::parse(text) {
        Ok(color) if color.a == 1.0 && !lacks_hash => Ok(color.to_rgba8()),
        _ => Err(unexpected(text)),
    }
}
