//! Phrases among a model's rows, where they follow the words.

use serde_json::Value;

use crate::storage::Strings;
use crate::{Result, ensure};

/// How many of a model's `rows` are single words, given its `settings`.
pub fn word_count(rows: usize, settings: &Value) -> usize {
    rows.saturating_sub(settings["phrases"].as_u64().unwrap_or(0) as usize)
}

/// The `names` with `_` for each space in those after the first `words`, for formats that end a
/// word at white space.
pub fn underscored(names: &Strings, words: usize) -> Result<Strings> {
    let spell = |(row, name): (usize, &str)| {
        let spelled = if row < words { name.into() } else { name.replace(' ', "_") };
        ensure!(
            spelled == name || names.position(&spelled).is_none(),
            Input,
            "this format spells the phrase {name:?} as {spelled:?}, which is a word of the text \
             too: count without that phrase"
        );
        Ok(spelled)
    };
    names.iter().enumerate().map(spell).collect()
}
