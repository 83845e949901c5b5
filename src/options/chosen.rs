//! The options that `--auto` chooses, and keeping its choices from one release to the next.

use super::sources::PatternSource;
use super::table::Options;
use super::values::Origin;

/// The options that `--auto` may set.
const CHOOSABLE: [&str; 8] = [
    "camera",
    "seamless",
    "frames",
    "step",
    "delay",
    "hold-first",
    "hold-last",
    "scale",
];

/// Other options that its choices depend on.
const HEEDED: [&str; 25] = [
    "changes",
    "padding",
    "margin",
    "skip",
    "tween",
    "direction",
    "until-stable",
    "fps",
    "duration",
    "view",
    "follow",
    "pixels",
    "sheet",
    "grid",
    "lattice",
    "shape",
    "gap",
    "trail",
    "age",
    "counts",
    "mark",
    "label",
    "caption",
    "font",
    "border",
];

/// The name of an option that `--auto` may set, as the table spells it.
pub(super) fn choosable(name: &str) -> Option<&'static str> {
    CHOOSABLE.into_iter().find(|&known| known == name)
}

impl Options {
    /// Whether `--auto` has yet to choose.
    pub fn is_auto(&self) -> bool {
        self.clone().with_defaults().auto
    }

    /// These options with `--auto` taken out, and every option that is left to it marked as chosen.
    /// What came from a picture's recipe is left to it too.
    pub fn opened_to_choice(&self) -> Self {
        let mut options = self.clone();
        options.auto = None;

        for name in CHOOSABLE.into_iter().chain(["follow"]) {
            options.drop_if_from_picture(name);
        }
        options
            .from_picture
            .retain(|name| !CHOOSABLE.contains(name));

        let given = options.names();
        options.chosen = CHOOSABLE.into();
        options.chosen.retain(|name| !given.contains(name));
        options
    }

    /// Whether the scale is that of a picture's recipe, and the pattern is not.
    pub fn keeps_scale_for_new_pattern(&self) -> bool {
        let is_new = |source: &PatternSource| {
            let is_named = source.name.is_some() && !self.from_picture.contains(&"pattern");
            is_named || source.path.is_some()
        };
        self.from_picture.contains(&"scale") && self.pattern.as_ref().is_some_and(is_new)
    }

    /// The chosen options that are set, as arguments of the command.
    pub fn chosen_arguments(&self) -> Vec<String> {
        let mut pairs = self.stored_pairs();
        pairs.retain(|(name, _)| self.chosen.contains(name));
        super::recipe::to_arguments(pairs)
    }

    /// These options with the choices of an `earlier` recipe, if it left the same options to
    /// `--auto` and had the same values for those that matter to it.
    pub fn with_choices_of(&self, earlier: &Self) -> Option<Self> {
        let mut options = self.opened_to_choice();
        if options.chosen != earlier.chosen {
            return None;
        }

        let that_matter = |options: &Self| {
            let mut pairs = options.stored_pairs();
            pairs.retain(|(name, _)| {
                let is_given = CHOOSABLE.contains(name) && !earlier.chosen.contains(name);
                is_given || HEEDED.contains(name)
            });
            pairs
        };
        // A loop's recipe has no frame count, even if one was given.
        let theirs = that_matter(earlier);
        let mut ours = that_matter(&options);
        ours.retain(|&(name, _)| name != "frames" || earlier.frames.is_some());
        // A font from a file is not among the pairs.
        if ours != theirs || options.stored_glyphs() != earlier.stored_glyphs() {
            return None;
        }

        for (name, text) in earlier.stored_pairs() {
            // A duration and one of these two give the other, and all three may not be given.
            let follows_from_duration = match name {
                "frames" => options.duration.is_some(),
                "delay" => options.duration.is_some() && options.frames.is_some(),
                _ => false,
            };
            if earlier.chosen.contains(&name) && !follows_from_duration {
                options.set_all(&[(name, &text)], Origin::Picture).ok()?;
            }
        }
        Some(options)
    }
}
