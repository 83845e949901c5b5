//! From a table's TOML values to the text that options take.

use toml::de::{DeTable, DeValue};

use super::{ManifestReader, TomlValue};
use crate::error::Result;
use crate::options::layering::unknown_name;
use crate::options::row::{OptionKind, Row};
use crate::options::table::{Opt, Options};
use crate::options::values::Origin;

impl ManifestReader<'_> {
    /// Sets the options in a table. `other_keys` may be there too, and are no options.
    pub(super) fn apply(
        &self,
        table: &DeTable<'_>,
        other_keys: &[&'static str],
        options: &mut Options,
    ) -> Result<()> {
        let mut values = Vec::new();
        let mut offsets = Vec::new();
        for (key, item) in table {
            let name: &str = key.get_ref();
            if other_keys.contains(&name) {
                continue;
            }
            let Some(row) = Opt::named(name).map(Opt::row) else {
                return Err(self.mistake(key, unknown_name("key", name, other_keys)));
            };

            match item.get_ref().as_array() {
                Some(items) if row.is_repeatable => {
                    // An empty list still replaces that of the defaults.
                    values.push((row.name, String::new()));
                    offsets.push(key.span().start);
                    for item in items {
                        values.push((row.name, self.option_text(row, item)?));
                        offsets.push(item.span().start);
                    }
                }
                _ => {
                    values.push((row.name, self.option_text(row, item)?));
                    offsets.push(key.span().start);
                }
            }
        }

        let layer: Vec<(&str, &str)> = values
            .iter()
            .map(|(name, text)| (*name, text.as_str()))
            .collect();
        options
            .set_all(&layer, Origin::Manifest(self.folder()))
            .map_err(|failure| self.locate(offsets[failure.index], failure.error))
    }

    /// A value as its flag would take it.
    fn option_text(&self, row: &Row, item: &TomlValue<'_>) -> Result<String> {
        match (item.get_ref(), row.list_separator) {
            (DeValue::Array(items), Some(separator)) => {
                let parts: Result<Vec<String>> = items
                    .iter()
                    .map(|part| self.option_scalar(row, part))
                    .collect();
                Ok(parts?.join(separator))
            }
            (DeValue::Table(keys), _) if row.opt == Opt::Stop => self.stop_text(keys),
            // A colour is its digits as they were typed, and not the number that they stand for.
            (DeValue::Integer(number), _) if row.kind == OptionKind::Color => {
                match (number.radix(), number.as_str()) {
                    (10, digits) => Ok(digits.into()),
                    (16, digits) if digits.len() == 6 => Ok(format!("#{digits}")),
                    _ => Err(self.mistake(item, "write a colour as \"#0000ff\" or as 0x0000ff")),
                }
            }
            (DeValue::String(text), _) if row.opt == Opt::Seed && text == "random" => Err(self
                .mistake(
                    item,
                    "a random seed would change the asset on every build; pick a number",
                )),
            _ => self.option_scalar(row, item),
        }
    }

    /// Text to draw is what was typed, even where TOML takes `0x10` or `1_000` for a number.
    fn option_scalar(&self, row: &Row, item: &TomlValue<'_>) -> Result<String> {
        match item.get_ref() {
            DeValue::Integer(_) | DeValue::Float(_)
                if matches!(row.opt, Opt::Text | Opt::Caption | Opt::Title) =>
            {
                Ok(self.text[item.span()].into())
            }
            DeValue::Array(_) => {
                Err(self.mistake(item, format!("{} takes one value, not a list", row.name)))
            }
            _ => self.scalar(item),
        }
    }

    /// A stop's table as its flag would take it.
    fn stop_text(&self, keys: &DeTable<'_>) -> Result<String> {
        let mut parts = Vec::new();
        let mut caption = None;
        for (key, item) in keys {
            let name = key.get_ref().to_lowercase();
            match name.as_str() {
                "caption" => caption = Some(self.option_text(Opt::Caption.row(), item)?),
                "view" => parts.push(format!("view={}", self.option_text(Opt::View.row(), item)?)),
                _ => parts.push(format!("{name}={}", self.scalar(item)?)),
            }
        }

        // The caption goes last. Empty text would be no stop at all.
        parts.extend(caption.map(|caption| format!("caption={caption}")));
        if parts.is_empty() {
            parts.push("hold=0".into());
        }
        Ok(parts.join(" "))
    }
}
