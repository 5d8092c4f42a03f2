//! JSON objects, one on each line or in an array, with the text under one key and metadata under
//! the others.

mod split;

use std::borrow::Cow;
use std::ops::Range;

use hashbrown::{HashMap, HashSet};
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::Sink;
use super::delimited::text_column;
use super::source::Source;
use crate::metadata::Cells;
use crate::{Error, Result, ensure};

/// An inner object with more distinct keys than this has data for keys, such as users' names.
const MAX_INNER_KEYS: usize = 100;

/// The fields that each inner object has given, over all files.
///
/// An object is recorded both whole and key by key, until it is known which of the two to keep.
#[derive(Default)]
pub struct InnerKeys(HashMap<String, HashSet<String>>);

impl InnerKeys {
    /// Notes an object's entries, and says whether each is still to be a field.
    fn admit(&mut self, object: &str, entries: &[Entry]) -> bool {
        let known = self.0.entry_ref(object).or_default();
        for (name, _) in entries {
            if known.len() <= MAX_INNER_KEYS && !known.contains(&**name) {
                known.insert(name.to_string());
            }
        }
        known.len() <= MAX_INNER_KEYS
    }

    /// Leaves each object as a field for each key or, if they are too many, as one field of JSON.
    pub fn settle(&self, fields: &mut Vec<(String, Cells)>) {
        for (object, known) in &self.0 {
            if known.len() > MAX_INNER_KEYS {
                fields.retain(|(name, _)| !known.contains(name));
            } else {
                let is_other = |value: &str| !value.is_empty() && !is_object(value);
                fields.retain(|(name, values)| name != object || values.iter().any(is_other));
            }
        }
    }
}

/// JSON Lines. Without `inner_keys`, every inner object is offered to the sink both whole and key
/// by key.
pub fn read_lines(
    mut source: Source,
    text: Option<&str>,
    inner_keys: Option<&mut InnerKeys>,
    sink: &mut Sink,
) -> Result<()> {
    let mut records = Records { text, key: None, inner_keys };
    source.each_line(|line, number| {
        let line = line.trim_start_matches('\u{FEFF}').trim_ascii();
        if line.is_empty() { Ok(()) } else { records.add(line, number, sink) }
    })
}

/// [`read_lines`] for an array of objects, or for objects that span lines.
pub fn read(
    mut source: Source,
    text: Option<&str>,
    inner_keys: Option<&mut InnerKeys>,
    sink: &mut Sink,
) -> Result<()> {
    let mut records = Records { text, key: None, inner_keys };
    split::each_object(&mut source, |object, line| records.add(object, line, sink))
}

struct Records<'a> {
    text: Option<&'a str>,
    /// The key that held the text in the first object.
    key: Option<String>,
    inner_keys: Option<&'a mut InnerKeys>,
}

impl Records<'_> {
    fn add(&mut self, line: &str, number: u64, sink: &mut Sink) -> Result<()> {
        let Self { text, key, inner_keys } = self;
        let mended;
        let Line { entries, objects } = match entries(line) {
            Ok(parsed) => parsed,
            Err(error) => {
                mended = with_null_for_nan(line);
                entries(&mended).map_err(|_| malformed(&error))?
            }
        };
        let names = || entries.iter().map(|(name, _)| &**name).collect::<Vec<_>>();
        let is_records =
            |value: &str| value.strip_prefix('[').is_some_and(|list| is_object(list.trim_start()));
        let place = match &key {
            Some(key) => entries.iter().position(|(name, _)| name == key).ok_or_else(|| {
                Error::Input(format!("this object has no {key:?}: add one, if only null"))
            })?,
            None => text_column(&names(), *text).map_err(|error| {
                let list = entries.iter().find(|(_, value)| is_records(value));
                list.map_or(error, |(name, _)| {
                    Error::Input(format!(
                        "no key of {:?} is the text: name it with text= or, if the records are in \
                         {name:?}, save that list as a file of its own",
                        &names()[..entries.len().min(30)]
                    ))
                })
            })?,
        };
        key.get_or_insert_with(|| entries[place].0.to_string());

        sink.record(number, false)?;
        let mut passed_over = vec![false; if objects.is_empty() { 0 } else { entries.len() }];
        for ((name, value), places) in objects {
            sink.field(&name, value)?;
            if inner_keys.as_mut().is_some_and(|keys| !keys.admit(&name, &entries[places.clone()]))
            {
                passed_over[places].fill(true);
            }
        }
        for (index, (name, value)) in entries.iter().enumerate().filter(|entry| entry.1.1 != "null")
        {
            if index == place {
                ensure!(value.starts_with('"'), Input, "{name:?} must be a string");
                sink.text(&decoded(value))?;
            } else if passed_over.get(index) != Some(&true) {
                sink.field(name, &decoded(value))?;
            }
        }
        Ok(())
    }
}

/// A key, and its value as JSON.
type Entry<'a> = (Cow<'a, str>, &'a str);

#[derive(Default)]
struct Line<'a> {
    /// The keys of an inner object are `outer.inner`.
    entries: Vec<Entry<'a>>,
    /// The inner objects, and where their entries are.
    objects: Vec<(Entry<'a>, Range<usize>)>,
}

fn entries(line: &str) -> serde_json::Result<Line<'_>> {
    let Object(outer) = serde_json::from_str(line)?;
    if !outer.iter().any(|(_, value)| is_object(value)) {
        return Ok(Line { entries: outer, objects: Vec::new() });
    }
    let Line { mut entries, mut objects } = Line::default();
    for (name, value) in outer {
        if is_object(value) {
            let Object(inner) = serde_json::from_str(value)?;
            let start = entries.len();
            entries.extend(
                inner.into_iter().map(|(key, value)| (format!("{name}.{key}").into(), value)),
            );
            objects.push(((name, value), start..entries.len()));
        } else {
            entries.push((name, value));
        }
    }
    Ok(Line { entries, objects })
}

fn is_object(value: &str) -> bool {
    value.starts_with('{')
}

/// A string's text, or any other value as it is written.
fn decoded(value: &str) -> Cow<'_, str> {
    /// As bytes, a string may hold half a surrogate pair, which a cut-off emoji leaves behind.
    #[derive(Deserialize)]
    struct Bytes<'a>(#[serde(borrow)] Cow<'a, [u8]>);

    let Some(inside) = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else {
        return value.into();
    };
    if memchr::memchr(b'\\', inside.as_bytes()).is_none() {
        return inside.into();
    }
    let lossy = |_| {
        let Bytes(bytes) = serde_json::from_str(value).expect("the string has been parsed once");
        String::from_utf8_lossy(&bytes).into_owned()
    };
    serde_json::from_str::<String>(value).unwrap_or_else(lossy).into()
}

/// Python writes `NaN` and `Infinity`, which JSON does not have, for numbers that are missing.
fn with_null_for_nan(mut rest: &str) -> String {
    let (mut line, mut quoted, mut escaped) = (String::new(), false, false);
    while let Some(c) = rest.chars().next() {
        let words = ["NaN", "Infinity", "-Infinity"].into_iter().filter(|_| !quoted);
        if let Some(after) = words.filter_map(|word| rest.strip_prefix(word)).next() {
            line.push_str("null");
            rest = after;
        } else {
            quoted ^= c == '"' && !escaped;
            escaped = c == '\\' && !escaped;
            line.push(c);
            rest = &rest[c.len_utf8()..];
        }
    }
    line
}

fn malformed(error: &serde_json::Error) -> Error {
    let cause = error.to_string().replace(" line 1 ", " ").replace(" at line ", " at its line ");
    Error::Input(format!("this is not one whole JSON object: {cause}"))
}

#[derive(Deserialize)]
struct Name<'a>(#[serde(borrow)] Cow<'a, str>);

/// An object's entries in their order, with the values checked but not taken apart.
struct Object<'a>(Vec<Entry<'a>>);

impl<'a> Deserialize<'a> for Object<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_map(Object(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Object<'a> {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> std::result::Result<Self, A::Error> {
        while let Some((Name(name), value)) = map.next_entry::<_, &RawValue>()? {
            self.0.push((name, value.get()));
        }
        Ok(self)
    }
}
