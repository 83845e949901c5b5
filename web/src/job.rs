//! From a request's options and files to an animation.

use lifegif::{Animation, Input, OptionInfo, Picture};
use serde_json::{Map, Value as Json};

use crate::failure::{Failure, Outcome};
use crate::message::Message;

/// Like the command's flag, it is no row of the table of options.
const FROM: &str = "from";

/// What a request asks for.
pub struct Job {
    /// Each is a text, or a list of texts.
    options: Map<String, Json>,
    /// The only files that the options can name.
    pub files: Vec<Input>,
}

impl Job {
    pub fn new(request: Message) -> Self {
        let mut files = Vec::new();
        for (number, bytes) in request.files.into_iter().enumerate() {
            let name = request.json["names"][number].as_str().unwrap_or_default();
            files.push(Input::from_bytes(name, bytes));
        }

        let options = request.json["options"].as_object().cloned();
        Self {
            options: options.unwrap_or_default(),
            files,
        }
    }

    pub fn animation(&self) -> Outcome<Animation> {
        let mut start = Animation::default();
        let mut flags = Vec::new();

        for (name, value) in &self.options {
            let name = name.as_str();
            match value {
                Json::String(text) if name == FROM => start = self.picture(text)?.animation()?,
                Json::String(text) => flags.push((name, text.as_str())),
                Json::Array(items) if is_repeatable(name) => {
                    // Empty text clears any list that a recipe has.
                    flags.push((name, ""));
                    flags.extend(items.iter().flat_map(Json::as_str).map(|text| (name, text)));
                }
                _ => {
                    return Err(Failure::new(format!(
                        "--{name} takes one value, not a list"
                    )));
                }
            }
        }
        Ok(start.options_with_files(flags, &self.files)?)
    }

    fn picture(&self, name: &str) -> Outcome<Picture> {
        match self.files.iter().find(|file| file.to_string() == name) {
            Some(file) => Ok(Picture::open(file.clone())?),
            None => Err(Failure::new("--from needs a file with its bytes")),
        }
    }
}

/// A name that is no option's counts too, so that the library gets to say what is wrong with it.
fn is_repeatable(name: &str) -> bool {
    let option = OptionInfo::all().find(|option| option.name() == name);
    name != FROM && option.is_none_or(OptionInfo::is_repeatable)
}
