//! Finding a table's separator and its header.

use csv::StringRecord;

use super::dialect;

const SEPARATORS: [u8; 4] = *b",\t;|";
/// How many rows are looked at to find the separator and the header.
const SAMPLE_ROWS: usize = 50;

/// The separator, and how many rows that are not empty come before the header.
///
/// The header is the first row that has one of `names` and only titles above it, under the
/// separator that makes it widest. A title is narrower than the header.
pub fn find(sample: &str, usual: u8, names: &[&str]) -> (u8, usize) {
    let mut best: Option<(_, u8, usize)> = None;
    for separator in [usual].into_iter().chain(SEPARATORS) {
        let mut reader = dialect(separator, true).from_reader(sample.as_bytes());
        let rows = reader.records().map_while(|row| row.ok()).filter(|row| filled(row) > 0);
        let rows: Vec<_> = rows.take(SAMPLE_ROWS).collect();
        let has_name = |row: &StringRecord| {
            row.iter().any(|cell| names.iter().any(|name| same_name(cell, name)))
        };
        let (mut widest, mut fullest) = (0, 0);
        for (skip, row) in rows.iter().enumerate() {
            // A title may reach as far as the header, but so may a header with an unnamed
            // column. Only a row that is unlike data can tell them apart.
            let fills_gaps = filled(row) > fullest
                && !row.as_slice().contains(|c: char| c.is_ascii_digit())
                && has_name(row)
                && !rows[skip + 1..].iter().any(has_name);
            fullest = fullest.max(filled(row));
            if width(row) <= widest && !fills_gaps {
                continue;
            }
            widest = widest.max(width(row));
            let rank = (has_name(row), filled(row) > 1, std::cmp::Reverse(skip), filled(row));
            if best.is_none_or(|(best, ..)| rank > best) {
                best = Some((rank, separator, skip));
            }
        }
    }
    best.map_or((usual, 0), |(_, separator, skip)| (separator, skip))
}

pub fn same_name(name: &str, wanted: &str) -> bool {
    name.trim().to_lowercase() == wanted.trim().to_lowercase()
}

/// How far the row's text reaches, since a header may leave columns unnamed. A lone cell is 1.
fn width(row: &StringRecord) -> usize {
    let places = row.iter().enumerate().filter(|(_, cell)| !cell.trim().is_empty());
    places.skip(1).last().map_or(1, |(place, _)| place + 1)
}

fn filled(row: &StringRecord) -> usize {
    row.iter().filter(|cell| !cell.trim().is_empty()).count()
}
