//! Finding the frames in a folder of numbered PNG files, whole and in order.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

const NAME_ONE_SERIES: &str = "name one with a pattern such as FOLDER/name_%04d.png";

/// By how much the numbers of a sequence may go up from frame to frame.
#[derive(Clone, Copy)]
pub enum Stride {
    One,
    /// Any amount, if it is the same throughout.
    Any,
}

/// One frame of a sequence.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NumberedFile {
    pub number: u64,
    pub path: PathBuf,
}

/// A PNG file, with all the numbers in its name.
struct NumberedPng {
    path: PathBuf,
    numbers: Vec<u64>,
}

/// The frames in a folder, in order. Empty if it has no numbered PNG files.
///
/// Files belong to one series if their names differ only in numbers and in letter case. Hidden
/// files, such as the `._*` that macOS leaves on foreign disks, are not frames.
pub fn series_in_folder(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut series_by_text: BTreeMap<Vec<String>, Vec<NumberedPng>> = BTreeMap::new();
    for path in visible_png_files(folder)? {
        let (text, numbers) = split_name(&file_name(&path).to_lowercase());
        if !numbers.is_empty() {
            series_by_text
                .entry(text)
                .or_default()
                .push(NumberedPng { path, numbers });
        }
    }

    let mut all_series = series_by_text.into_values();
    let Some(series) = all_series.next() else {
        return Ok(Vec::new());
    };
    let frames = match all_series.next() {
        Some(other) => Err(two_series(&series[0].path, &other[0].path)),
        None => order_series(&series),
    };
    frames.map_err(|error| error.at(folder.display()))
}

/// Sorts frames by number, and refuses a number that is used twice or left out.
/// The numbers may start anywhere.
pub fn in_order(mut files: Vec<NumberedFile>, stride: Stride) -> Result<Vec<PathBuf>> {
    files.sort();

    let mut steps = Vec::new();
    for pair in files.windows(2) {
        let step = pair[1].number - pair[0].number;
        if step == 0 {
            let first = file_name(&pair[0].path);
            let second = file_name(&pair[1].path);
            return Err(Error::input(format!(
                "{first} and {second} have the same number; remove one or, \
                 if there is more than one series, {NAME_ONE_SERIES}"
            )));
        }
        steps.push(step);
    }

    // A program that saves every tenth frame often saves its last one too, as in 0, 10, 20, 24.
    if let [.., earlier, later, last] = steps[..]
        && earlier == later
        && last < later
    {
        steps.pop();
    }

    let stride = match stride {
        Stride::One => 1,
        Stride::Any => steps.iter().copied().min().unwrap_or(1),
    };
    if let Some(index) = steps.iter().position(|&step| step != stride) {
        let missing = files[index].number + stride;
        let before = file_name(&files[index].path);
        let after = file_name(&files[index + 1].path);
        return Err(Error::input(format!(
            "frame {missing} is missing: there is a gap between {before} and {after}"
        )));
    }
    Ok(files.into_iter().map(|file| file.path).collect())
}

fn visible_png_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let unreadable = |cause| Error::io("read", folder.display(), &cause);

    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let path = entry.map_err(unreadable)?.path();
        let is_png = path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
        if is_png && !file_name(&path).starts_with('.') && !path.is_dir() {
            paths.push(path);
        }
    }

    paths.sort();
    Ok(paths)
}

fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// Splits a name into the text around its numbers, and those numbers.
fn split_name(name: &str) -> (Vec<String>, Vec<u64>) {
    let mut text = vec![String::new()];
    let mut numbers = Vec::new();

    for part in name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
    {
        let part = String::from_utf8_lossy(part);
        if let Ok(number) = part.parse() {
            numbers.push(number);
            text.push(String::new());
        } else if let Some(latest) = text.last_mut() {
            latest.push_str(&part);
        }
    }
    (text, numbers)
}

/// Orders files whose names may hold several numbers, as `run2_gen7_pop130.png` does.
fn order_series(series: &[NumberedPng]) -> Result<Vec<PathBuf>> {
    let first = &series[0];
    let varies = |&place: &usize| {
        series
            .iter()
            .any(|file| file.numbers[place] != first.numbers[place])
    };
    let varying: Vec<usize> = (0..first.numbers.len()).filter(varies).collect();
    if varying.len() <= 1 {
        return order_by(series, varying.first().copied().unwrap_or(0));
    }

    // The frame number is whichever counts evenly.
    let mut orders: Vec<Vec<PathBuf>> = Vec::new();
    for &place in &varying {
        if let Ok(order) = order_by(series, place) {
            orders.push(order);
        }
    }
    orders.dedup();
    if orders.len() == 1 {
        return Ok(orders.remove(0));
    }

    let first = file_name(&first.path);
    let last = file_name(&series[series.len() - 1].path);
    Err(Error::input(format!(
        "no one number counts the frames from {first} to {last}: there is a gap, or more than one series; \
         {NAME_ONE_SERIES}"
    )))
}

/// Orders files by the number at this place in their names.
fn order_by(series: &[NumberedPng], place: usize) -> Result<Vec<PathBuf>> {
    let numbered = |file: &NumberedPng| NumberedFile {
        number: file.numbers[place],
        path: file.path.clone(),
    };
    in_order(series.iter().map(numbered).collect(), Stride::Any)
}

fn two_series(one: &Path, other: &Path) -> Error {
    let one = file_name(one);
    let other = file_name(other);
    Error::input(format!(
        "it holds more than one series of frames, with {one} and {other}; {NAME_ONE_SERIES}"
    ))
}
