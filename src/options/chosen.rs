//! The options that `--auto` and `--seed lively` choose, and keeping their choices from one release
//! to the next.

use super::row::{Auto, OptionGroup};
use super::sources::PatternSource;
use super::table::{Opt, Options, TABLE};
use super::values::{Origin, Seed};
use crate::encode::Ratio;

/// The options that `--auto` leaves unset for most patterns. Recipes of earlier releases never list
/// them as chosen. Where a recipe has one and does not list it, the user gave it, so it stays.
const OCCASIONAL: [Opt; 6] = [
    Opt::History,
    Opt::Skip,
    Opt::Tween,
    Opt::View,
    Opt::Grid,
    Opt::Fill,
];

/// The options that `--auto` may set, in the table's order.
fn choosable() -> impl Iterator<Item = Opt> {
    let rows = TABLE.iter().filter(|row| row.auto == Auto::Chooses);
    rows.map(|row| row.opt)
}

/// The options that a recipe may list as chosen, in the table's order.
pub(super) fn recorded_as_chosen() -> impl Iterator<Item = Opt> {
    [Opt::Seed].into_iter().chain(choosable())
}

impl Options {
    /// Whether `--seed lively` has yet to choose. Without a soup it has no choice.
    pub fn seeks_seed(&self) -> bool {
        self.seed == Some(Seed::Lively)
            && self.replay.is_none()
            && self.clone().with_defaults().soup_density().is_some()
    }

    /// Whether either has yet to choose.
    pub fn has_open_choices(&self) -> bool {
        self.is_auto() || self.seeks_seed()
    }

    /// These options with the choice of `--seed lively`.
    pub fn with_chosen_seed(&self, seed: Seed) -> Self {
        let mut options = self.clone();
        options.seed = Some(seed);
        if !options.chosen.contains(&Opt::Seed) {
            options.chosen.insert(0, Opt::Seed);
        }
        options
    }

    /// These options with any seed that they seek taken from an `earlier` recipe. None if that
    /// one's seed was not chosen.
    pub fn with_seed_of(&self, earlier: &Self) -> Option<Self> {
        if !self.seeks_seed() {
            return Some(self.clone());
        }
        if !earlier.chosen.contains(&Opt::Seed) {
            return None;
        }
        Some(self.with_chosen_seed(earlier.seed?))
    }

    /// Whether these options of a plan have the times of an `earlier` recipe.
    pub fn has_times_of(&self, earlier: &Self) -> bool {
        let may_have_been_cut = self.max_bytes.is_some() && earlier.frames < self.frames;

        let times = |options: &Self| {
            let mut pairs = options.stored_pairs();
            pairs.retain(|(opt, _)| opt.row().group == OptionGroup::Time);
            if may_have_been_cut {
                pairs.retain(|&(opt, _)| opt != Opt::Frames);
            }
            pairs
        };
        times(self) == times(earlier)
    }

    /// The options that were left to `--auto`.
    pub fn left_to_auto(&self) -> Vec<Opt> {
        let mut chosen = self.chosen.clone();
        chosen.retain(|&opt| opt != Opt::Seed);
        chosen
    }

    /// Whether `--auto` has yet to choose. A recording or a tour leaves it no choices.
    pub fn is_auto(&self) -> bool {
        self.replay.is_none() && !self.is_tour() && self.clone().with_defaults().auto
    }

    /// These options with `--auto` taken out, and every option that is left to it marked as chosen.
    /// What came from a picture's recipe is left to it too.
    pub fn opened_to_choice(&self) -> Self {
        let mut options = self.clone();
        options.auto = None;

        for opt in choosable().chain([Opt::Follow]) {
            if !OCCASIONAL.contains(&opt) || self.is_unset_or_chosen(opt) {
                options.drop_if_from_picture(opt);
                options.from_picture.retain(|&other| other != opt);
            }
        }

        let given = options.given();
        let left_open = choosable().filter(|opt| !given.contains(opt));
        options.chosen.retain(|&opt| opt == Opt::Seed);
        options.chosen.extend(left_open);
        options
    }

    /// Whether nobody asked for the value that a picture's recipe has. It writes out defaults too.
    fn is_unset_or_chosen(&self, opt: Opt) -> bool {
        self.chosen_for_picture.contains(&opt) || self.text_of(opt) == opt.row().default_text()
    }

    /// Drops what `--auto` chose for a picture, where it would get in the way of an option that is
    /// given on top of the recipe.
    pub(super) fn drop_choices_outdated_by(&mut self, changed: Opt) {
        let outdated: &[Opt] = match changed {
            Opt::Theme | Opt::Dead | Opt::Scale | Opt::Pixels | Opt::Gap | Opt::Shape => {
                &[Opt::Grid]
            }
            Opt::Camera | Opt::Follow | Opt::Size => &[Opt::Grid, Opt::View, Opt::Skip],
            Opt::View => &[Opt::Grid],
            _ => &[],
        };

        for &opt in outdated {
            if self.chosen_for_picture.contains(&opt) {
                self.drop_if_from_picture(opt);
            }
        }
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

        // What was not open to `--auto` then is not now.
        let was_not_open = |opt: &Opt| OCCASIONAL.contains(opt) && !earlier.chosen.contains(opt);
        options.chosen.retain(|opt| !was_not_open(opt));

        let mut reused = options.left_to_auto();
        if reused != earlier.left_to_auto() {
            return None;
        }

        // A byte budget may have cut the frames, fixed the view and lowered the scale. With an earlier
        // release's choices it will do so again, and with new ones it might not.
        let mut cut_by_budget = Vec::new();
        let is_of_earlier_release = !OCCASIONAL.iter().any(|opt| earlier.chosen.contains(opt));
        if options.max_bytes.is_some() && is_of_earlier_release {
            cut_by_budget = vec![Opt::Frames, Opt::Scale];
            if options.view.is_none() {
                reused.push(Opt::View);
            }
        }

        if !options.asks_the_same_as(earlier, &[&reused[..], &cut_by_budget].concat()) {
            return None;
        }

        for (opt, text) in earlier.stored_pairs() {
            // A duration and one of these two give the other, and all three may not be given.
            let follows_from_duration = match opt {
                Opt::Frames => options.duration.is_some(),
                Opt::Delay => options.duration.is_some() && options.frames.is_some(),
                _ => false,
            };
            if reused.contains(&opt) && !follows_from_duration {
                options
                    .set_all(&[(opt.name(), &text)], Origin::Picture)
                    .ok()?;
            }
        }

        let is_duration_unchecked = options.duration.is_some() && earlier.duration.is_none();
        if is_duration_unchecked && options.length()? != earlier.length()? {
            return None;
        }
        Some(options)
    }

    /// Whether the two agree in all that `--auto` heeds, apart from the `ignored` options.
    fn asks_the_same_as(&self, earlier: &Self, ignored: &[Opt]) -> bool {
        let heeded = |options: &Self| {
            let mut pairs = options.stored_pairs();
            pairs.retain(|(opt, _)| match opt.row().auto {
                Auto::Chooses => !ignored.contains(opt),
                Auto::Heeds => true,
                Auto::Studies | Auto::Ignores => false,
            });
            pairs
        };

        // A loop's recipe has no frame count, even if one was given.
        let mut ours = heeded(self);
        ours.retain(|&(opt, _)| opt != Opt::Frames || earlier.frames.is_some());
        // Any other recipe has the frames and the delay that a duration came to, and no duration.
        ours.retain(|&(opt, _)| opt != Opt::Duration || earlier.duration.is_some());

        // A font from a file is not among the pairs.
        ours == heeded(earlier) && self.stored_glyphs() == earlier.stored_glyphs()
    }

    /// Whether it loops, its frames, and the time of each.
    fn length(&self) -> Option<(bool, u64, Ratio)> {
        let settings = self.resolve().ok()?;
        Some((settings.seamless, settings.frames, settings.frame_time()))
    }
}
