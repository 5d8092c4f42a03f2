//! Dates and times as programs and people write them.

use chrono::format::{Item, Parsed, StrftimeItems, parse, parse_and_remainder};
use chrono::{Datelike, NaiveDate, Timelike};

use super::Kind;
use super::typing::Reader;

/// `%B` is a month's name, whole or short. The last two are the formats of e-mail and Twitter.
const CALENDARS: [&str; 14] = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y.%m.%d",
    "%d.%m.%Y",
    "%d/%m/%Y",
    "%m/%d/%Y",
    "%d-%m-%Y",
    "%m-%d-%Y",
    "%d %B %Y",
    "%d-%B-%Y",
    "%B %d, %Y",
    "%B %d %Y",
    "%a, %d %B %Y",
    "%a %B %d %H:%M:%S %z %Y",
];
const CLOCKS: [&str; 6] =
    ["%H:%M:%S%.f", "%H:%M:%S%.f %#z", "%H:%M", "%H:%M %#z", "%I:%M %p", "%I:%M:%S %p"];

/// A reader for each date format. The date may be followed by a time in any of the [`CLOCKS`].
pub fn readers() -> Vec<Reader> {
    let items = |format| StrftimeItems::new(format).collect::<Vec<_>>();
    let reader = |calendar| -> Reader {
        let is_iso = calendar == CALENDARS[0];
        let (calendar, clocks) = (items(calendar), CLOCKS.map(items));
        Box::new(move |text, value| {
            let copied = if is_iso { copy_iso(text, value) } else { None };
            copied.or_else(|| write(&parsed(text, &calendar, &clocks)?, text, value))
        })
    };
    CALENDARS.map(reader).into()
}

/// The usual time stamp, which need only be checked. Parsing it takes several times as long.
fn copy_iso(text: &str, value: &mut String) -> Option<Kind> {
    let (stamp, zone) = text.as_bytes().split_first_chunk::<19>()?;
    let pair = |at: usize| {
        let [tens, units] =
            [stamp[at], stamp[at + 1]].map(|byte| u32::from(byte.wrapping_sub(b'0')));
        (tens < 10 && units < 10).then_some(10 * tens + units)
    };
    let year = Some(100 * pair(0)? + pair(2)?).filter(|&year| year > 0)?;
    NaiveDate::from_ymd_opt(year as i32, pair(5)?, pair(8)?)?.and_hms_opt(
        pair(11)?,
        pair(14)?,
        pair(17)?,
    )?;
    let marks = [stamp[4], stamp[7], stamp[10], stamp[13], stamp[16]];
    let fits = matches!((marks, zone), ([b'-', b'-', b' ' | b'T', b':', b':'], [] | [b'Z']));
    fits.then(|| {
        value.extend([
            &text[..10],
            "T",
            &text[11..19],
            if zone.is_empty() { "" } else { "+00:00" },
        ]);
        Kind::Moment
    })
}

fn parsed(text: &str, calendar: &[Item], clocks: &[Vec<Item>]) -> Option<Parsed> {
    let mut day = Parsed::new();
    let rest = parse_and_remainder(&mut day, text, calendar.iter()).ok()?;
    if rest.is_empty() {
        return Some(day);
    }
    let rest = rest.strip_prefix([' ', 'T'])?;
    let rest = match rest.strip_suffix(" UTC") {
        Some(clock) => day.set_offset(0).ok().map(|()| clock)?,
        None => rest,
    };
    clocks.iter().find_map(|clock| {
        let mut moment = day.clone();
        parse(&mut moment, rest, clock.iter()).ok().map(|()| moment)
    })
}

/// Writes what was parsed from `text` in ISO 8601.
fn write(parsed: &Parsed, text: &str, value: &mut String) -> Option<Kind> {
    let date = parsed.to_naive_date().ok()?;
    let year = u32::try_from(date.year()).ok().filter(|year| (1..=9999).contains(year))?;
    // A two-digit year, as in 3/14/20, does not say its century.
    if year < 1000 && !text.contains(&format!("{year:04}")) {
        return None;
    }
    let mut put = |before: &str, number: u32| {
        value.push_str(before);
        value.extend([number / 10 % 10, number % 10].map(|digit| char::from(b'0' + digit as u8)));
    };
    for (before, number) in [("", year / 100), ("", year), ("-", date.month()), ("-", date.day())] {
        put(before, number);
    }
    if parsed.minute().is_none() {
        return Some(Kind::Date);
    }
    let time = parsed.to_naive_time().ok()?;
    for (before, number) in [("T", time.hour()), (":", time.minute()), (":", time.second())] {
        put(before, number);
    }
    if let micro @ 1.. = time.nanosecond() / 1000 % 1_000_000 {
        for (before, number) in [(".", micro / 10_000), ("", micro / 100), ("", micro)] {
            put(before, number);
        }
    }
    if parsed.offset().is_some() {
        let offset = parsed.to_fixed_offset().ok()?.local_minus_utc();
        put(if offset < 0 { "-" } else { "+" }, offset.unsigned_abs() / 3600);
        put(":", offset.unsigned_abs() / 60 % 60);
    }
    Some(Kind::Moment)
}
