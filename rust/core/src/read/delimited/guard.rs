//! The apostrophes that keep a cell text in a spreadsheet, put on and taken off again.
//!
//! Leading apostrophes do not change whether a cell needs one more, so taking it off is exact.

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const FORMULA: [char; 4] = ['-', '=', '+', '@'];
/// Where a spreadsheet splits at semicolons, a cell could begin after any of these.
const BREAKS: [char; 3] = [';', '\r', '\n'];

/// A cell that a spreadsheet will not run or convert.
pub fn guarded(cell: &str) -> String {
    let mut text = String::with_capacity(cell.len() + 1);
    for (place, part) in cell.split_inclusive(BREAKS).enumerate() {
        if if place == 0 { needs_guard(cell) } else { is_formula(part) } {
            text.push('\'');
        }
        text.push_str(part);
    }
    text
}

/// The cell that was [`guarded`], if it differs.
pub fn unguarded(cell: &str) -> Option<String> {
    let parts = cell.split_inclusive(BREAKS).enumerate().map(|(place, part)| {
        let is_guard = |_: &&str| if place == 0 { needs_guard(cell) } else { is_formula(part) };
        part.strip_prefix('\'').filter(is_guard).unwrap_or(part)
    });
    cell.contains('\'').then(|| parts.collect::<String>()).filter(|text| text.len() < cell.len())
}

fn is_formula(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(FORMULA)
}

/// Whether a cell could be taken for a formula, a comment, a truth value, a number, a time or a date.
fn needs_guard(cell: &str) -> bool {
    let text = cell.trim_start_matches(|c: char| c == '\'' || c.is_whitespace()).trim_end();
    if text.starts_with(FORMULA) || text.starts_with(['#', ';']) {
        return true;
    }
    if !text.contains(char::is_numeric) {
        return ["true", "false"].iter().any(|truth| text.eq_ignore_ascii_case(truth));
    }
    let is_letter = |c: char| c.is_alphabetic() || c == '_';
    let Some(start) = text.find(is_letter) else { return true };
    let end = text[start..].find(|c| !is_letter(c)).map_or(text.len(), |length| start + length);
    let (letters, after) = (text[start..end].to_ascii_lowercase(), &text[end..]);
    let exponent = after.strip_prefix(['-', '+']).unwrap_or(after);
    match &*letters {
        _ if after.contains(is_letter) => false,
        "e" => start > 0 && !exponent.is_empty() && exponent.chars().all(char::is_numeric),
        "a" | "am" | "p" | "pm" => after.is_empty(),
        word => word.len() <= 9 && MONTHS.iter().any(|month| word.starts_with(month)),
    }
}
