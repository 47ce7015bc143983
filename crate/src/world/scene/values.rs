//! Readers for the small values that scenes are made of.

use std::ops::RangeInclusive;

use crate::definition::{Reader, Value};
use crate::diagnostic::catalogue::world as say;
use crate::diagnostic::{Diagnostic, Message, Path};
use crate::world::geometry::{self, Point, Rect};
use crate::world::limits::EXTENT;

type Read<'a, T> = &'a mut dyn FnMut(&mut Reader, &Value, &Path) -> Option<T>;
/// A catalogue entry that names a kind of thing.
type Term = fn() -> Message;
/// A catalogue entry for a name that is not known.
pub type Complaint = fn(&str) -> Diagnostic;
/// The most items that a list may have, and what they are called.
type Limit = (usize, Term);

/// For lists that only the size of the document bounds. Its term is never shown.
pub const UNLIMITED: Limit = (usize::MAX, say::counted_machines);

fn number_in(reader: &mut Reader, value: &Value, path: &Path, range: RangeInclusive<f64>) -> Option<f64> {
    let number = reader.number(value, path)?;
    if !range.contains(&number) {
        reader.report(say::out_of_range(number, *range.start(), *range.end()).at(path));
        return None;
    }
    Some(number)
}

pub fn between(low: f64, high: f64) -> impl Fn(&mut Reader, &Value, &Path) -> Option<f64> + Copy {
    move |reader, value, path| number_in(reader, value, path, low..=high)
}

pub fn whole(high: usize) -> impl Fn(&mut Reader, &Value, &Path) -> Option<u32> + Copy {
    move |reader, value, path| {
        let number = number_in(reader, value, path, 0.0..=high as f64)?;
        if number.fract() == 0.0 { Some(number as u32) } else { reader.mismatch(value, path, say::a_whole_number()) }
    }
}

/// Any whole number that JavaScript holds exactly, folded into 32 bits. One that fits in them stays as it is.
pub fn seed(reader: &mut Reader, value: &Value, path: &Path) -> Option<u32> {
    const SAFE: f64 = ((1u64 << 53) - 1) as f64;
    let number = number_in(reader, value, path, -SAFE..=SAFE)?;
    let (low, high) = (number as i64 as u32, (number as i64 >> 32) as u32);
    let folded = low ^ (u64::from(high).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32;
    if number.fract() == 0.0 { Some(folded) } else { reader.mismatch(value, path, say::a_whole_number()) }
}

/// A list of exactly as many numbers as there are lower bounds.
fn numbers(reader: &mut Reader, value: &Value, path: &Path, lows: &[f64], wanted: Term) -> Option<[f64; 4]> {
    let items = match value {
        Value::List(items) if items.len() == lows.len() => items,
        Value::List(items) => {
            reader.report(say::wrong_count_of_numbers(lows.len(), items.len(), wanted()).at(path));
            return None;
        }
        _ => return reader.mismatch(value, path, wanted()),
    };
    let mut numbers = [0.0; 4];
    for (index, (item, &low)) in items.iter().zip(lows).enumerate() {
        numbers[index] = number_in(reader, item, &path.index(index), low..=EXTENT).unwrap_or(1.0);
    }
    Some(numbers)
}

pub fn point(reader: &mut Reader, value: &Value, path: &Path) -> Option<Point> {
    numbers(reader, value, path, &[-EXTENT; 2], say::a_point).map(|[x, y, ..]| geometry::point(x, y))
}

pub fn size(reader: &mut Reader, value: &Value, path: &Path) -> Option<Point> {
    numbers(reader, value, path, &[1.0; 2], say::a_size).map(|[x, y, ..]| geometry::point(x, y))
}

pub fn rect(reader: &mut Reader, value: &Value, path: &Path) -> Option<Rect> {
    let [x, y, width, height] = numbers(reader, value, path, &[-EXTENT, -EXTENT, 0.0, 0.0], say::a_box)?;
    Some(Rect::sized(geometry::point(x, y), geometry::point(width, height)))
}

/// One point or more.
pub fn points(reader: &mut Reader, value: &Value, path: &Path, limit: usize) -> Option<Vec<Point>> {
    if matches!(value, Value::List(items) if items.is_empty()) {
        reader.report(say::no_points().at(path));
    }
    list(reader, value, path, (limit, say::counted_points), &mut point).filter(|points| !points.is_empty())
}

pub fn is_within(reader: &mut Reader, path: &Path, count: usize, (limit, things): Limit) -> bool {
    if count > limit {
        reader.report(say::over_scene_limit(count, things(), limit).at(path));
    }
    count <= limit
}

/// The items that could be read.
pub fn list<T>(reader: &mut Reader, value: &Value, path: &Path, limit: Limit, read: Read<T>) -> Option<Vec<T>> {
    let items = reader.list(value, path).filter(|items| is_within(reader, path, items.len(), limit))?;
    let mut all = Vec::new();
    for (index, item) in items.iter().enumerate() {
        all.extend(read(reader, item, &path.index(index)));
    }
    Some(all)
}

/// Calls `read` with each entry of an object whose keys the author chooses. A `note` with text is not one.
pub fn each_entry(
    reader: &mut Reader,
    value: &Value,
    path: &Path,
    limit: Limit,
    read: &mut dyn FnMut(&mut Reader, &str, &Value, &Path),
) -> Option<()> {
    let entries = reader.entries(value, path).filter(|entries| is_within(reader, path, entries.len(), limit))?;
    for (key, member) in entries {
        if !(key == "note" && matches!(member, Value::Text(_))) {
            read(reader, key, member, &path.key(key));
        }
    }
    Some(())
}

/// The index of a name among `names`.
pub fn reference(reader: &mut Reader, name: &str, path: &Path, unknown: Complaint, names: &[&str]) -> Option<usize> {
    let index = names.iter().position(|known| *known == name);
    if index.is_none() {
        let unknown = reader.suggest(unknown(name).at(path), name, names);
        reader.report(unknown);
    }
    index
}

/// `#rgb` or `#rrggbb` as `0xrrggbb`.
pub fn parse_color(text: &str) -> Option<u32> {
    let digits = text.strip_prefix('#').filter(|digits| matches!(digits.len(), 3 | 6))?;
    let (shift, repeat) = if digits.len() == 3 { (8, 17) } else { (4, 1) };
    digits.chars().try_fold(0, |color, digit| Some(color << shift | (digit.to_digit(16)? * repeat)))
}

pub fn color(reader: &mut Reader, value: &Value, path: &Path) -> Option<u32> {
    let parsed = if let Value::Text(text) = value { parse_color(text) } else { None };
    parsed.or_else(|| reader.mismatch(value, path, say::a_color()))
}
