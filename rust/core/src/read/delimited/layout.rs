//! Finding a table's separator, its quoting and its header.

use std::cmp::Reverse;

use super::rows::{Dialect, Row, Rows, Stop};
use crate::read::source::lines;

/// In order of preference: a later one may well occur inside the cells of an earlier one.
const SEPARATORS: [u8; 5] = *b"\t;,| ";
/// How many rows are looked at to find the header, and how many lines to count separators.
const HEADER_ROWS: usize = 50;
const VOTING_LINES: usize = 200;

/// What a caller expects of a table.
pub struct Shape<'a> {
    /// The separator, if the user has named it.
    pub separator: Option<u8>,
    /// The separator that the file's name suggests.
    pub usual: u8,
    /// How many cells a row has at least.
    pub width: usize,
    /// Whether this is a list, such as people type: it need have no header, spaces may separate
    /// its cells, and it may have comments anywhere. In other tables, `#` begins a hashtag.
    pub is_list: bool,
    pub is_header: &'a dyn Fn(&Row) -> bool,
}

pub struct Layout {
    pub dialect: Dialect,
    /// The line of the header, if one was recognised.
    pub header: Option<u64>,
}

/// The layout of a table that begins with `sample`, unless no separator gives rows that are wide enough.
///
/// The separator is the one under which a header is recognised, or else the one that most rows have.
pub fn find(sample: &str, shape: &Shape) -> Option<Layout> {
    let under = |separator| {
        let dialect = dialect(sample, separator, shape);
        (dialect, header(sample, dialect, shape))
    };
    // Prose splits at its spaces too, so they are a separator only where the rows say so.
    let tried = [shape.usual].into_iter().chain(SEPARATORS).filter(|&mark| mark != b' ');
    let headed = (tried.filter(|_| shape.separator.is_none()).map(under))
        .filter_map(|(dialect, header)| Some((dialect, header?)))
        .min_by_key(|&(_, (line, cells))| (cells == 1, line, Reverse(cells)));
    let (dialect, header) = match headed {
        Some((dialect, header)) => (dialect, Some(header)),
        None => under(shape.separator.or_else(|| commonest_separator(sample, shape))?),
    };
    Some(Layout { dialect, header: header.map(|(line, _)| line) })
}

fn comment_test(shape: &Shape) -> fn(&str) -> bool {
    match (shape.is_list, shape.width) {
        (false, _) => |_| false,
        // Among pairs of words, `#dog` is more likely a row that has been commented out.
        (true, 1 | 2) => |text| is_comment(text) && !is_hashtag(text),
        (true, _) => is_comment,
    }
}

fn is_comment(text: &str) -> bool {
    let start = text.trim_start_matches([' ', '\t']).as_bytes();
    matches!(start, [b'#', ..] | [b';'] | [b';', b';' | b' ' | b'\t' | b'\r' | b'\n', ..])
}

fn is_hashtag(text: &str) -> bool {
    let tag = lines(text).next().and_then(|line| line.trim().strip_prefix('#'));
    tag.is_some_and(|tag| tag.starts_with(char::is_alphanumeric) && !tag.contains(' '))
}

/// Between tabs or spaces, prose and lists of tokens often have bare quotation marks.
fn dialect(sample: &str, separator: u8, shape: &Shape) -> Dialect {
    let quoting = Dialect { separator, quoted: true, is_comment: comment_test(shape) };
    if !matches!(separator, b'\t' | b' ') || !sample.contains('"') {
        return quoting;
    }
    let (mut rows, mut row) = (Rows::new(sample, 1, quoting), Row::default());
    let quoted = loop {
        let outcome = rows.read(&mut row);
        // A stray mark makes one cell of all that lies between it and the next.
        let swallowed = row.cells.iter().any(|cell| cell.contains('\t'))
            || row.spans_lines && (separator == b' ' || row.cells.len() == 1);
        match outcome {
            _ if rows.irregular => break false,
            Ok(()) if shape.is_list && swallowed => break false,
            Ok(()) => {}
            // A list is sampled whole, but other samples may end anywhere.
            Err(stop) => break stop == Stop::End || !shape.is_list,
        }
    };
    Dialect { quoted, ..quoting }
}

/// The header's line and how many names it has.
fn header(sample: &str, dialect: Dialect, shape: &Shape) -> Option<(u64, usize)> {
    let mut rows = Rows::new(sample, 1, dialect);
    let rows: Vec<Row> = rows.filled().filter(|row| !row.is_comment).take(HEADER_ROWS).collect();
    let named: Vec<bool> = rows.iter().map(shape.is_header).collect();
    let (mut widest, mut fullest, mut lone) = (0, 0, None);
    for (place, row) in rows.iter().enumerate() {
        let (filled, width) = (row.filled(), if row.filled() > 1 { row.texts().len() } else { 1 });
        let is_header = if shape.is_list {
            named.get(place + 1) != Some(&true)
        } else {
            // One name, such as "text", may be data too, so the rows above must be titles: narrower
            // or, since a header may leave columns unnamed, emptier than a row that is unlike data.
            width > widest
                || filled > fullest
                    && !row.cells.iter().any(|cell| cell.contains(|c: char| c.is_ascii_digit()))
                    && !named[place + 1..].contains(&true)
        };
        if named[place] && is_header {
            if filled > 1 {
                return Some((row.line, filled));
            }
            lone = lone.or(Some((row.line, 1)));
        }
        widest = widest.max(width);
        fullest = fullest.max(if row.cells[0].starts_with("# ") { 0 } else { filled });
    }
    lone
}

fn commonest_separator(sample: &str, shape: &Shape) -> Option<u8> {
    let is_row = |line: &&str| !(line.trim().is_empty() || comment_test(shape)(line));
    let step = lines(sample).filter(is_row).count() / VOTING_LINES + 1;
    let voters: Vec<&str> = lines(sample).filter(is_row).step_by(step).collect();
    let votes = |mark: u8, voters: &[&str]| {
        let marks = |line: &str| line.trim_matches(' ').matches(char::from(mark)).count();
        voters.iter().filter(|line| marks(line) + 1 >= shape.width.max(2)).count()
    };
    let is_words = shape.is_list && shape.width == 1;
    let has_commas = !is_words || voters.iter().any(|line| line.contains(',') && !is_number(line));
    let is_tried = |&mark: &u8| (shape.is_list || mark != b' ') && (has_commas || mark != b',');
    let marks = || SEPARATORS.into_iter().filter(is_tried);
    // Titles must not outvote the rows of a short file, but a list of words may end in phrases.
    let last = &voters[voters.len().saturating_sub(2)..];
    let ends_in_rows = |mark| votes(mark, last) == 2 && !(is_words && mark == b' ');
    let clear = marks().find(|&mark| 2 * votes(mark, &voters) > voters.len() || ends_in_rows(mark));
    if shape.width == 1 || voters.is_empty() {
        return clear.or(Some(shape.usual));
    }
    let best = marks().min_by_key(|&mark| Reverse(votes(mark, &voters)));
    clear.or(best.filter(|&mark| votes(mark, &voters) > 0))
}

/// Whether a line is one number with its thousands marked, such as `1,000`.
fn is_number(line: &str) -> bool {
    line.trim().split(',').enumerate().all(|(place, group)| {
        let fits = group.len() == 3 || place == 0 && matches!(group.len(), 1 | 2);
        fits && group.bytes().all(|byte| byte.is_ascii_digit())
    })
}
