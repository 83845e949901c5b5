//! The options that `--auto` chooses, and keeping its choices from one release to the next.

use super::row::Auto;
use super::sources::PatternSource;
use super::table::{Opt, Options, TABLE};
use super::values::Origin;

/// The options that `--auto` may set, in the table's order.
pub(super) fn choosable() -> impl Iterator<Item = Opt> {
    let rows = TABLE.iter().filter(|row| row.auto == Auto::Chooses);
    rows.map(|row| row.opt)
}

impl Options {
    /// Whether `--auto` has yet to choose. A recording leaves it no choices.
    pub fn is_auto(&self) -> bool {
        self.replay.is_none() && self.clone().with_defaults().auto
    }

    /// These options with `--auto` taken out, and every option that is left to it marked as chosen.
    /// What came from a picture's recipe is left to it too.
    pub fn opened_to_choice(&self) -> Self {
        let mut options = self.clone();
        options.auto = None;

        for opt in choosable().chain([Opt::Follow]) {
            options.drop_if_from_picture(opt);
        }
        options
            .from_picture
            .retain(|opt| opt.row().auto != Auto::Chooses);

        let given = options.given();
        options.chosen = choosable().filter(|opt| !given.contains(opt)).collect();
        options
    }

    /// Whether the scale is that of a picture's recipe, and the pattern is not.
    pub fn keeps_scale_for_new_pattern(&self) -> bool {
        let is_new = |source: &PatternSource| {
            let is_named = source.name.is_some() && !self.from_picture.contains(&Opt::Pattern);
            is_named || source.path.is_some()
        };
        self.from_picture.contains(&Opt::Scale) && self.pattern.as_ref().is_some_and(is_new)
    }

    /// The chosen options that are set, as arguments of the command.
    pub fn chosen_arguments(&self) -> Vec<String> {
        let mut pairs = self.stored_pairs();
        pairs.retain(|(opt, _)| self.chosen.contains(opt));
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
            pairs.retain(|(opt, _)| match opt.row().auto {
                Auto::Chooses => !earlier.chosen.contains(opt),
                Auto::Heeds => true,
                Auto::Studies | Auto::Ignores => false,
            });
            pairs
        };
        // A loop's recipe has no frame count, even if one was given.
        let theirs = that_matter(earlier);
        let mut ours = that_matter(&options);
        ours.retain(|&(opt, _)| opt != Opt::Frames || earlier.frames.is_some());
        // A font from a file is not among the pairs.
        if ours != theirs || options.stored_glyphs() != earlier.stored_glyphs() {
            return None;
        }

        for (opt, text) in earlier.stored_pairs() {
            // A duration and one of these two give the other, and all three may not be given.
            let follows_from_duration = match opt {
                Opt::Frames => options.duration.is_some(),
                Opt::Delay => options.duration.is_some() && options.frames.is_some(),
                _ => false,
            };
            if earlier.chosen.contains(&opt) && !follows_from_duration {
                options
                    .set_all(&[(opt.name(), &text)], Origin::Picture)
                    .ok()?;
            }
        }
        Some(options)
    }
}
