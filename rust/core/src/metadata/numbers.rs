//! Numbers as they are written in one country or another.

use std::borrow::Cow;

use icu_normalizer::ComposingNormalizerBorrowed;

use super::Kind;

/// More digits than this before the point are a code, not a number.
const MOST_DIGITS: usize = 25;

#[derive(Clone, Copy)]
pub struct Marks {
    pub point: char,
    /// The characters that may stand between groups of three digits.
    pub thousands: &'static str,
}

impl Marks {
    /// Writes the number that `text` is with these marks, if it is one.
    pub fn read(self, text: &str, number: &mut String) -> Option<Kind> {
        // NFKC makes wide digits and every kind of space plain ones.
        let text: Cow<str> = match text.is_ascii() {
            true => text.into(),
            false => {
                ComposingNormalizerBorrowed::new_nfkc().normalize(text).replace('−', "-").into()
            }
        };
        if text.starts_with('-') {
            number.push('-');
        }
        let (first, mut rest) = digits(text.strip_prefix(['-', '+']).unwrap_or(&text));
        // A leading zero marks a code, such as 007.
        if first.len() > MOST_DIGITS || first.len() > 1 && first.starts_with('0') {
            return None;
        }
        number.push_str(if first.is_empty() { "0" } else { first });
        while let Some(after) = rest.strip_prefix(|mark| self.thousands.contains(mark)) {
            let group;
            (group, rest) = digits(after);
            if group.len() != 3 || !(1..=3).contains(&first.len()) || first == "0" {
                return None;
            }
            number.push_str(group);
        }
        if rest.is_empty() {
            return (!first.is_empty()).then_some(Kind::Whole);
        }
        if let Some(after) = rest.strip_prefix(self.point) {
            let fraction;
            (fraction, rest) = Some(digits(after)).filter(|(fraction, _)| !fraction.is_empty())?;
            number.extend([".", fraction]);
        } else if first.is_empty() {
            return None;
        }
        if !rest.is_empty() {
            let exponent = rest.strip_prefix(['e', 'E'])?;
            let (power, after) = digits(exponent.strip_prefix(['-', '+']).unwrap_or(exponent));
            number.push_str(rest);
            if !(after.is_empty() && power.len() <= 3 && number.parse().is_ok_and(f64::is_finite)) {
                return None;
            }
        }
        Some(Kind::Real)
    }
}

/// The leading digits, and the rest.
fn digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}
