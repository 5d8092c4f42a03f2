//! Phrases among a model's rows, where they follow the words.

use hashbrown::HashSet;
use serde_json::Value;

use crate::Result;
use crate::storage::Strings;

/// How many of a model's `rows` are single words, given its `settings`.
pub fn word_count(rows: usize, settings: &Value) -> usize {
    rows.saturating_sub(settings["phrases"].as_u64().unwrap_or(0) as usize)
}

/// The `names` with `_` for each space in those after the first `words`, for formats that end a
/// word at white space. Where the text has that spelling too, each space takes more of them.
pub fn underscored(names: &Strings, words: usize) -> Result<Strings> {
    let mut taken = HashSet::new();
    let spell = |(row, name): (usize, &str)| {
        if row < words || !name.contains(' ') {
            return name.to_owned();
        }
        (1..)
            .map(|width| name.replace(' ', &"_".repeat(width)))
            .find(|spelled| names.position(spelled).is_none() && taken.insert(spelled.clone()))
            .expect("names are finitely many")
    };
    Ok(names.iter().enumerate().map(spell).collect())
}
