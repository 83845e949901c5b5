//! The macro that turns the table of options into types.
//!
//! It writes only what has to name every field. All other code reaches the fields through [`Slot`].

use super::row::Row;
use super::values::{Context, Value};
use crate::error::Result;

/// One field of [`Options`](super::Options), whatever its type.
pub(super) trait Slot {
    /// The value as its flag would take it: none if it is not set, and several for a list.
    fn texts(&self) -> Vec<String>;
    /// Reads and checks a value. It replaces the one before, or is added to a list.
    fn add(&mut self, text: &str, row: &Row, context: Context<'_>) -> Result<()>;
    fn clear(&mut self);
    fn check(&self, row: &Row) -> Result<()>;
}

impl<T: Value> Slot for Option<T> {
    fn texts(&self) -> Vec<String> {
        self.as_ref().map(T::to_texts).unwrap_or_default()
    }

    fn add(&mut self, text: &str, row: &Row, context: Context<'_>) -> Result<()> {
        let value = T::read(text, context)?;
        value.check(row)?;

        match self {
            Some(earlier) => earlier.merge(value),
            None => *self = Some(value),
        }
        Ok(())
    }

    fn clear(&mut self) {
        *self = None;
    }

    fn check(&self, row: &Row) -> Result<()> {
        match self {
            Some(value) => value.check(row),
            None => Ok(()),
        }
    }
}

/// The type of a setting: the value's own if the row has a default, and otherwise an `Option`.
macro_rules! setting_type {
    ($type:ty) => { Option<$type> };
    ($type:ty, $default:expr) => { $type };
}

/// Takes rows of the form that the top of the table shows.
macro_rules! option_table {
    ($(
        $opt:ident($name:literal, $value_name:literal) => $field:ident: $type:ty $(= $default:expr)?,
        group: $group:ident,
        auto: $auto:ident,
        needs: [$($need:ident),*],
        displaces: [$($displaced:ident),*],
        help: $help:literal
        $(.$column:ident($($argument:expr),*))*;
    )*) => {
        use std::sync::Arc;

        use $crate::input::Input;
        use $crate::options::generate::Slot;
        use $crate::options::row::{Auto, Need, OptionGroup, Row, Stored};
        use $crate::options::values::Value;

        /// An option. In a message it stands for its name, which the front end spells.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Opt {
            $(#[doc = $name] $opt,)*
        }

        /// Every option, in the order in which they are applied and stored.
        pub const TABLE: &[Row] = &[$(
            Row {
                opt: Opt::$opt,
                name: $name,
                value_name: $value_name,
                group: OptionGroup::$group,
                auto: Auto::$auto,
                needs: &[$(Need::$need),*],
                displaces: &[$(Opt::$displaced),*],
                help: $help,
                kind: <$type>::KIND,
                choices: <$type>::choices,
                is_repeatable: <$type>::IS_LIST,
                alias: None,
                is_common: false,
                default_in_words: None,
                least: 0,
                most: u64::MAX,
                stored: Stored::WhenSet,
                is_look: false,
                is_decoration: false,
                list_separator: None,
            }
            $(.$column($($argument),*))*
        ),*];

        /// The options that were given. Nothing here has been checked against anything else.
        #[derive(Clone, Default)]
        pub struct Options {
            $(pub $field: Option<$type>,)*
            /// The options whose values came from a picture's recipe.
            pub from_picture: Vec<Opt>,
            /// The options whose values came from a manifest's defaults or from an earlier asset.
            pub from_defaults: Vec<Opt>,
            /// What the user should know about how a manifest gave these options, a line each.
            pub warnings: Vec<String>,
            /// The options that were left to `--auto`, whether it set them or not, and a lively seed.
            pub chosen: Vec<Opt>,
            /// For a preview of a tour, how many of its frames are kept. No recipe can say that.
            pub preview_frames: Option<u64>,
            /// What `chosen` was in the picture that these options came from. New flags leave it as it is.
            pub chosen_for_picture: Vec<Opt>,
            /// If set, the only files that rules are looked for in.
            pub given_files: Option<Arc<[Input]>>,
        }

        /// The options within their ranges, with defaults filled in. See [`Options::resolve`].
        ///
        /// A field is still an `Option` if it has no default, or if the plan chooses one.
        #[derive(Clone)]
        pub struct Settings {
            $(pub $field: $crate::options::generate::setting_type!($type $(, $default)?),)*
            /// If set, the only files that rules are looked for in.
            pub given_files: Option<Arc<[Input]>>,
        }

        impl Options {
            /// Each option that has a default, at that default.
            pub(super) fn defaults() -> Self {
                Self { $($($field: Some($default),)?)* ..Self::default() }
            }

            pub(super) fn with_defaults(self) -> Settings {
                Settings {
                    $($field: self.$field $(.unwrap_or($default))?,)*
                    given_files: self.given_files,
                }
            }

            /// These options, and those of `base` where these have none.
            pub fn over(self, base: Self) -> Self {
                Self {
                    $($field: self.$field.or(base.$field),)*
                    given_files: self.given_files.or(base.given_files),
                    ..base
                }
            }

            /// Each row of the table with its field.
            pub(super) fn slots(&self) -> impl Iterator<Item = (&'static Row, &dyn Slot)> {
                TABLE.iter().zip([$(&self.$field as &dyn Slot),*])
            }

            pub(super) fn slots_mut(&mut self) -> impl Iterator<Item = (&'static Row, &mut dyn Slot)> {
                TABLE.iter().zip([$(&mut self.$field as &mut dyn Slot),*])
            }
        }
    };
}

pub(super) use {option_table, setting_type};
