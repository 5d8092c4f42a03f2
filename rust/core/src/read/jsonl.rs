//! JSON Lines: an object on each line, with the text under one key and metadata under the others.

use std::borrow::Cow;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::Value;

use super::Sink;
use super::delimited::text_column;
use super::source::Source;
use crate::{Error, Result};

pub fn read(mut source: Source, text: Option<&str>, sink: &mut Sink) -> Result<()> {
    let mut key: Option<String> = None;
    source.each_line(|line, number| {
        if line.trim().is_empty() {
            return Ok(());
        }
        let Object(entries) = serde_json::from_str(line).map_err(|error| {
            let cause = error.to_string().replace(" line 1 ", " ");
            Error::Input(format!("{cause}: JSON Lines has one whole object on each line"))
        })?;
        let names = || entries.iter().map(|(name, _)| &*name.0).collect::<Vec<_>>();
        let place = match &key {
            Some(key) => entries
                .iter()
                .position(|(name, _)| name.0 == *key)
                .map_or_else(|| text_column(&names(), Some(key)), Ok)?,
            None => text_column(&names(), text)?,
        };
        key.get_or_insert_with(|| entries[place].0.0.to_string());

        sink.record(number, false)?;
        for (index, (name, value)) in entries.iter().enumerate() {
            match value {
                Entry::Text(text) if index == place => sink.text(text)?,
                Entry::Text(text) => sink.field(&name.0, text)?,
                Entry::Other(Value::Null) => {}
                Entry::Other(_) if index == place => {
                    return Err(Error::Input(format!("{:?} must be a string", name.0)));
                }
                Entry::Other(Value::Object(inner)) => {
                    for (inner_name, value) in inner.iter().filter(|(_, value)| !value.is_null()) {
                        let value = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
                        sink.field(&format!("{}.{inner_name}", name.0), &value)?;
                    }
                }
                Entry::Other(value) => sink.field(&name.0, &value.to_string())?,
            }
        }
        Ok(())
    })
}

#[derive(Deserialize)]
struct Name<'a>(#[serde(borrow)] Cow<'a, str>);

/// Strings are borrowed from the line where they have no escapes.
#[derive(Deserialize)]
#[serde(untagged)]
enum Entry<'a> {
    Text(#[serde(borrow)] Cow<'a, str>),
    Other(Value),
}

/// An object's entries in their order.
struct Object<'a>(Vec<(Name<'a>, Entry<'a>)>);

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
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
