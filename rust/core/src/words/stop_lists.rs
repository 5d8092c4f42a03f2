//! The function words of each language.

use crate::Error;

/// The languages that have a stop list, with their ISO 639-1 codes.
const STOP_LISTS: [(&str, &str); 24] = [
    ("arabic", "ar"),
    ("basque", "eu"),
    ("catalan", "ca"),
    ("chinese", "zh"),
    ("danish", "da"),
    ("dutch", "nl"),
    ("english", "en"),
    ("finnish", "fi"),
    ("french", "fr"),
    ("german", "de"),
    ("greek", "el"),
    ("hebrew", "he"),
    ("hungarian", "hu"),
    ("indonesian", "id"),
    ("italian", "it"),
    ("kazakh", "kk"),
    ("nepali", "ne"),
    ("norwegian", "no"),
    ("portuguese", "pt"),
    ("romanian", "ro"),
    ("russian", "ru"),
    ("spanish", "es"),
    ("swedish", "sv"),
    ("turkish", "tr"),
];

/// NLTK's English list has these as halves of contractions. Here contractions stay whole, so they
/// could only match the content words.
const NOT_STOPPED: [&str; 4] = ["won", "don", "haven", "ma"];
/// What treebanks cut off from English words, and the list lacks.
const CLITICS: [&str; 7] = ["'s", "n't", "'re", "'ve", "'ll", "'d", "'m"];

/// A language's function words: NLTK's list, by the language's English name or its code.
pub fn stop_words(language: &str) -> Result<Vec<&'static str>, Error> {
    let language = language.to_lowercase();
    let entry = STOP_LISTS.iter().find(|(name, code)| language == *name || language == *code);
    let Some((code, list)) = entry.and_then(|(_, code)| Some((*code, stop_words::lookup(code)?)))
    else {
        let known = STOP_LISTS.map(|(name, _)| name).join(", ");
        return Err(Error::Input(format!(
            "no stop list for {language:?}: give a list of words, a file, or one of {known}"
        )));
    };
    let wanted = |word: &&str| !(word.is_empty() || code == "en" && NOT_STOPPED.contains(word));
    let clitics = CLITICS.into_iter().filter(|_| code == "en");
    Ok(list.iter().map(|word| word.trim()).filter(wanted).chain(clitics).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_named_language_has_a_list() {
        for (name, _) in STOP_LISTS {
            assert!(stop_words(name).unwrap().len() > 20, "{name}");
        }
    }
}
