//! Labelled triples: a word, a context and a number on each line.

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;

use serde::Serialize;

use super::Entries;
use super::output::{PIECE, push_number, write_rows};
use crate::count::Counts;
use crate::read::delimited::{Dialect, Row, Rows};
use crate::read::{Source, guarded, inner_extension};
use crate::runtime::Job;
use crate::space::Space;
use crate::storage::{Pattern, Strings};
use crate::words::{Interner, Vocabulary};
use crate::{Error, Result, ensure};

/// In order of preference. A space stands for any run of white space.
const SEPARATORS: [u8; 5] = *b"\t,;| ";
/// How many lines are looked at to find the layout.
const SAMPLE: usize = 100;

pub fn write_count_triples(counts: &Counts, path: &Path, job: &Job) -> Result<()> {
    let (names, pattern) = ([&counts.words, &counts.contexts], &counts.pattern);
    if counts.is_whole() {
        write::<u128>(names, pattern, |span, values| counts.cells.read(span, values), path, job)
    } else {
        write(names, pattern, |span, values| counts.read(span, values), path, job)
    }
}

pub fn write_space_triples(space: &Space, path: &Path, job: &Job) -> Result<()> {
    let read =
        |span, values: &mut Vec<f32>| space.matrix.values.get(span).map(|row| values.extend(row));
    write([&space.words, &space.contexts], &space.matrix.pattern, read, path, job)
}

/// Tab-separated, under a header. A `.csv` file is for spreadsheets: it has commas, and an
/// apostrophe before text that they would run or convert.
fn write<T: Serialize>(
    [words, contexts]: [&Vocabulary; 2],
    pattern: &Pattern,
    read: impl Fn(Range<usize>, &mut Vec<T>) -> Result<()> + Sync,
    path: &Path,
    job: &Job,
) -> Result<()> {
    let csv = inner_extension(path) == "csv";
    let separator = if csv { ',' } else { '\t' };
    let field = |label: &str| {
        ensure!(!label.contains(['\n', '\r']), Input, "{label:?} cannot be written on one line");
        let label = if csv { guarded(label) } else { label.to_owned() };
        let plain =
            !label.is_empty() && !label.contains(['"', separator]) && label.trim_ascii() == label;
        let quote = if plain { "" } else { "\"" };
        Ok(format!("{quote}{}{quote}{separator}", label.replace('"', "\"\"")))
    };
    let words = words.words().iter().map(field).collect::<Result<Strings>>()?;
    let contexts = contexts.words().iter().map(field).collect::<Result<Strings>>()?;
    let format = |row, bytes: &mut Vec<u8>| {
        let (span, mut values) = (pattern.span(row..row + 1), Vec::new());
        read(span.clone(), &mut values)?;
        for (&column, value) in pattern.columns.get(span)?.iter().zip(values) {
            bytes.extend_from_slice(words.get(row).as_bytes());
            bytes.extend_from_slice(contexts.get(column as usize).as_bytes());
            push_number(value, bytes);
            bytes.push(b'\n');
        }
        Ok(())
    };
    let header = format!("word{separator}context{separator}value\n");
    write_rows(path, &header, pattern.blocks(PIECE), format, job)
}

/// The words and the contexts, in order of first appearance, and the cells.
pub fn read_triples(
    path: &Path,
    encoding: &str,
    job: &Job,
) -> Result<(Vocabulary, Vocabulary, Entries)> {
    job.begin("reading", path.metadata().map_or(0, |file| file.len()));
    let mut source = Source::open(path, encoding, job)?;
    let start = source.peek()?.replace("\r\n", "\n");
    let layout = Layout::of(&start.split(['\n', '\r']).take(SAMPLE).collect::<Vec<_>>());
    let (mut words, mut contexts, mut cells) =
        (Interner::new(0, job)?, Interner::new(0, job)?, Entries::default());
    let (mut has_whole, mut grouped) = (false, None);
    source.each_line(|line, number| {
        if number <= layout.skip as u64 || is_blank(line, layout.separator) {
            return Ok(());
        }
        let [word, context, count] = layout.triple(line)?;
        cells.rows.push(words.intern(&word)?);
        cells.columns.push(contexts.intern(&context)?);
        if let Ok(whole) = count.parse() {
            cells.values.push_whole(whole);
            has_whole = true;
            return Ok(());
        }
        if grouped.is_none() && may_be_thousands(&count) {
            grouped = Some((number, count.to_string()));
        }
        cells.values.push(count.parse().map_err(|_| {
            let may_be_header = layout.skip == 0 && cells.rows.len() == 1;
            let header = if may_be_header { ", or in a header write `count`" } else { "" };
            Error::Input(format!("{count:?} is not a number: write it like 1234 or 0.5{header}"))
        })?)
    })?;
    if let Some((line, count)) = grouped.filter(|_| has_whole) {
        return Err(Error::Input(format!(
            "{}, line {line}: among whole counts, the point in {count:?} may mark thousands: write it \
             like 1200 or 1.2",
            source.name
        )));
    }
    ensure!(!cells.rows.is_empty(), Input, "{} holds no triples", source.name);
    let listed = |labels: Interner| Vocabulary::from_words(labels.finish(), None);
    Ok((listed(words)?, listed(contexts)?, cells))
}

struct Layout {
    separator: u8,
    /// The fields that hold the word, the context and the count.
    order: [usize; 3],
    /// How many fields a line has.
    width: usize,
    /// Lines up to and including the header.
    skip: usize,
}

impl Layout {
    fn of(sample: &[&str]) -> Self {
        Self::named(sample).unwrap_or_else(|| Self::inferred(sample))
    }

    /// A table with further columns, such as a data frame's index, whose header names the three.
    fn named(sample: &[&str]) -> Option<Self> {
        let under = |separator, line: &str, skip| {
            let names = cells(line, separator, true)?.texts();
            let place = |wanted| names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
            let count = (place("count").or(place("frequency")))
                .or(names.iter().position(|name| names_counts(name)))?;
            let (order, width) = ([place("word")?, place("context")?, count], names.len());
            (width > 3).then_some(Self { separator, order, width, skip })
        };
        // A title in prose would split at its spaces.
        let separators = || SEPARATORS.into_iter().filter(|&separator| separator != b' ');
        (sample.iter().zip(1..))
            .find_map(|(line, number)| separators().find_map(|mark| under(mark, line, number)))
    }

    /// The three fields that most lines fit. The count is last, or first as `uniq -c` leaves it.
    fn inferred(sample: &[&str]) -> Self {
        let is_number = |field: &str| field.parse::<f64>().is_ok();
        let splits = |&mark: &u8| sample.iter().any(|line| split(line, mark).is_some());
        let mut best = (0, SEPARATORS.into_iter().find(splits).unwrap_or(b'\t'), [0, 1, 2]);
        for separator in SEPARATORS {
            for order in [[0, 1, 2], [1, 2, 0], [0, 2, 1]] {
                let rows = sample.iter().filter_map(|line| split(line, separator));
                let fitting = rows.filter(|fields| is_number(&fields[order[2]])).count();
                // A less usual layout must fit far better: one bad line is not a reason.
                if fitting > 2 * best.0 {
                    best = (fitting, separator, order);
                }
            }
        }
        let (_, separator, mut order) = best;
        // Titles are skipped only above a header, and a header must name its counts: otherwise a
        // broken first line would be lost unseen.
        let mut rows = sample.iter().enumerate();
        let first = rows.find_map(|(line, text)| Some((line, split(text, separator)?)));
        let header = first.filter(|(_, names)| names_counts(&names[order[2]]));
        if header.as_ref().is_some_and(|(_, names)| names[order[0]].eq_ignore_ascii_case("context"))
        {
            order.swap(0, 1);
        }
        Self { separator, order, width: 3, skip: header.map_or(0, |(line, _)| line + 1) }
    }

    /// A line's word, context and count.
    fn triple<'a>(&self, line: &'a str) -> Result<[Cow<'a, str>; 3]> {
        let Self { separator, order, width, .. } = *self;
        pick(line, separator, order, width).ok_or_else(|| {
            let wanted = if width == 3 { "three fields:" } else { "the header's fields, with" };
            let start = String::from_iter(line.trim_end_matches(['\r', '\n']).chars().take(60));
            Error::Input(format!(
                "expected {wanted} a word, a context and a count, none of them empty, in {start:?}"
            ))
        })
    }
}

fn names_counts(name: &str) -> bool {
    const PARTS: [&str; 8] = ["count", "value", "freq", "weight", "total", "score", "sum", "occur"];
    let name = name.to_lowercase();
    name == "n" || name == "x" || PARTS.iter().any(|part| name.contains(part))
}

/// Whether a number is written like 1.200. Programs pad either all their decimals with zeros or none.
fn may_be_thousands(number: &str) -> bool {
    matches!(number.as_bytes(), [b'1'..=b'9', .., b'.', _, _, b'0'] if number.len() <= 7)
        && !number.contains(['e', 'E'])
}

fn is_blank(line: &str, separator: u8) -> bool {
    line.bytes().all(|byte| byte == separator || byte.is_ascii_whitespace())
}

/// Exactly three fields.
fn split(line: &str, separator: u8) -> Option<[Cow<'_, str>; 3]> {
    pick(line, separator, [0, 1, 2], 3)
}

/// The fields at these places, of a line that has `width`.
///
/// Quotes count as in CSV if they can; in much text, `"` is just a token.
fn pick(line: &str, separator: u8, places: [usize; 3], width: usize) -> Option<[Cow<'_, str>; 3]> {
    let attempt = |quoted| {
        let mut cells = cells(line, separator, quoted)?.cells;
        let is_whole = cells.get(width..)?.iter().all(|extra| extra.trim_ascii().is_empty());
        let mut picked = places.map(|place| std::mem::take(&mut cells[place]));
        // Only a field in quotation marks can be empty or end in a space.
        for field in &mut picked {
            if let Cow::Borrowed(text) = field
                && (text.is_empty() || text.trim_ascii() != *text)
                && !line.contains(&format!("\"{text}\""))
            {
                *text = Some(text.trim_ascii()).filter(|bare| !bare.is_empty())?;
            }
        }
        is_whole.then_some(picked)
    };
    attempt(true).or_else(|| attempt(false))
}

fn cells(line: &str, separator: u8, quoted: bool) -> Option<Row<'_>> {
    let mut row = Row::default();
    let mut rows = Rows::new(line, 1, Dialect { separator, quoted, is_comment: |_| false });
    rows.read(&mut row).ok().map(|()| row)
}
