//! Giving a column of text its type.
//!
//! It becomes numbers, truth values or dates only if every cell reads that way, in only one way,
//! and no two spellings become one number. Otherwise it stays text: nothing is lost or guessed.

use hashbrown::HashMap;
use icu_normalizer::ComposingNormalizerBorrowed;

use super::numbers::Marks;
use super::{Cells, CellsWriter, Kind, dates};
use crate::Result;
use crate::runtime::Job;

/// What spreadsheets and statistics programs write for a missing number or date.
const MISSING: [&str; 12] =
    ["", "na", "n/a", "#n/a", "nan", "null", "none", "-", "?", "n.d.", "#div/0!", "#value!"];

/// Writes the value that a text stands for, if any, and returns its kind.
pub(super) type Reader = Box<dyn Fn(&str, &mut String) -> Option<Kind>>;

enum Reading {
    None,
    One(Cells),
    /// Why the cells cannot be read with certainty.
    Conflict(String),
}

pub fn typed(cells: &Cells, job: &Job) -> Result<Cells> {
    if let Reading::One(typed) = read(cells, job)? {
        return Ok(typed);
    }
    let (mut texts, normalizer) = (CellsWriter::new(job), ComposingNormalizerBorrowed::new_nfc());
    if cells.iter().all(|text| normalizer.is_normalized(text)) {
        return Ok(cells.clone());
    }
    cells.iter().try_for_each(|text| texts.push_written(&normalizer.normalize(text)))?;
    texts.finish()
}

pub fn conflict(cells: &Cells, job: &Job) -> Result<Option<String>> {
    Ok(if let Reading::Conflict(cause) = read(cells, job)? { Some(cause) } else { None })
}

fn read(cells: &Cells, job: &Job) -> Result<Reading> {
    if cells.iter().all(is_missing) {
        return Ok(Reading::None);
    }
    let numbers = |point, thousands| -> Reader {
        Box::new(move |text, value| Marks { point, thousands }.read(text, value))
    };
    let truth: Reader = Box::new(|text, value| {
        value.push_str(["true", "false"].iter().find(|truth| text.eq_ignore_ascii_case(truth))?);
        Some(Kind::Truth)
    });
    let (ungrouped, iso) =
        ("write numbers without a thousands separator", "write dates as YYYY-MM-DD");
    // The first group with a reader that fits decides. So a point separates thousands only in a
    // column where it cannot be a decimal point.
    let groups: [(&dyn Fn() -> Vec<Reader>, &str); 4] = [
        (&|| vec![numbers('.', "")], ungrouped),
        (&|| vec![numbers('.', ", '"), numbers(',', " '")], ungrouped),
        (&|| vec![numbers(',', " '.")], ungrouped),
        (&dates::readers, iso),
    ];
    if let Some(truths) = read_all(cells, &truth, job)? {
        return Ok(Reading::One(truths));
    }
    for (readers, remedy) in groups {
        let readings =
            readers().into_iter().filter_map(|reader| read_all(cells, &reader, job).transpose());
        let readings = readings.collect::<Result<Vec<_>>>()?;
        let Some((first, others)) = readings.split_first() else { continue };
        let mut both =
            others.iter().flat_map(|other| cells.iter().zip(first.iter().zip(other.iter())));
        if let Some((text, (one, other))) = both.find(|(_, (one, other))| one != other) {
            return Ok(Reading::Conflict(format!("'{text}' can be {one} or {other}: {remedy}")));
        }
        return Ok(
            collision(cells, first).map_or_else(|| Reading::One(first.clone()), Reading::Conflict)
        );
    }
    Ok(Reading::None)
}

/// The cells as `reader` reads them, if it reads all that are not missing.
fn read_all(cells: &Cells, reader: &Reader, job: &Job) -> Result<Option<Cells>> {
    let (mut typed, mut value) = (CellsWriter::new(job), String::new());
    for text in cells.iter() {
        value.clear();
        match reader(text.trim(), &mut value) {
            None if !is_missing(text) => return Ok(None),
            kind => typed.push(kind.map(|kind| (kind, &*value)))?,
        }
        if typed.count() % (1 << 16) == 0 {
            job.check()?;
        }
    }
    typed.finish().map(Some)
}

/// Whether a text would be a missing value in a column of numbers or dates.
pub fn is_missing(text: &str) -> bool {
    MISSING.iter().any(|missing| text.trim().eq_ignore_ascii_case(missing))
}

/// Names two texts that read as one number, such as the sections 1.1 and 1.10.
fn collision(texts: &Cells, typed: &Cells) -> Option<String> {
    let numbers = texts.iter().zip(typed.values()).filter_map(|(text, value)| {
        let (kind, number) = value.filter(|(kind, _)| matches!(kind, Kind::Whole | Kind::Real))?;
        Some((text.trim(), kind, number))
    });
    if numbers.clone().all(|(text, kind, number)| kind == Kind::Whole && text == number) {
        return None;
    }
    let mut spellings = HashMap::new();
    numbers.into_iter().find_map(|(text, kind, number)| {
        // Long whole numbers, such as ids, differ in more digits than a float has.
        let digits = if kind == Kind::Whole && number.len() > 15 { number } else { "" };
        let size = (number.parse::<f64>().ok()? + 0.0).to_bits();
        let first = *spellings.entry((size, digits)).or_insert(text);
        (first != text).then(|| {
            format!("'{first}' and '{text}' would be one number: if they are, write them alike")
        })
    })
}
