//! The names of a model's rows or columns, and the rule for looking one up.

use std::cmp::Reverse;

use xxhash_rust::xxh3::xxh3_64;

use super::{Filter, Spelling};
use crate::storage::{Array, Record, Store, Strings};
use crate::{Error, Result, ensure};

#[derive(Clone)]
pub struct Vocabulary {
    words: Strings,
    frequencies: Array<u64>,
    lookup: Lookup,
}

/// What a vocabulary knows of the words that it does not list.
#[derive(Clone, Default)]
pub struct Lookup {
    pub spelling: Spelling,
    /// Other folded forms and stems, and the word that each stands for.
    pub aliases: Strings,
    pub alias_ids: Array<u32>,
    /// Hashes that explain a failed look-up without listing the words: the
    /// [`fingerprint`](Self::fingerprint)s of those below `min_count`,
    pub rare: Array<u64>,
    /// and the [`Filter::fingerprint`]s of those that a filter dropped.
    pub filtered: Array<u64>,
}

impl Lookup {
    pub fn fingerprint(word: &str) -> u64 {
        xxh3_64(word.as_bytes())
    }
}

impl Vocabulary {
    /// `words` must be distinct, with one frequency each.
    pub fn new(words: Strings, frequencies: Array<u64>, lookup: Lookup) -> Self {
        Self { words, frequencies, lookup }
    }

    /// A caller's own words, in their order. Unknown frequencies are 0.
    pub fn from_words(words: Strings, frequencies: Option<Vec<u64>>) -> Result<Self> {
        for (id, word) in (0..).zip(words.iter()) {
            ensure!(words.position(word) == Some(id), Input, "{word:?} is listed more than once");
        }
        let frequencies = frequencies.unwrap_or_else(|| vec![0; words.len()]);
        ensure!(frequencies.len() == words.len(), Input, "give one frequency for each word");
        Ok(Self::new(words, frequencies.into(), Lookup::default()))
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub fn words(&self) -> &Strings {
        &self.words
    }

    /// How often each word occurs in the corpus.
    pub fn frequencies(&self) -> &Array<u64> {
        &self.frequencies
    }

    /// The same words and look-up rule with other frequencies.
    #[must_use]
    pub fn with_frequencies(&self, frequencies: Array<u64>) -> Self {
        Self { frequencies, ..self.clone() }
    }

    pub fn lookup(&self) -> &Lookup {
        &self.lookup
    }

    /// The id of `word` as typed, or else as the model's terms would have counted it.
    pub fn find(&self, word: &str) -> Option<u32> {
        self.find_token(word).or_else(|| self.find_token(&self.recut(word)?.join(" ")))
    }

    fn find_token(&self, word: &str) -> Option<u32> {
        let Lookup { spelling, aliases, alias_ids, .. } = &self.lookup;
        let alias = |form: &str| Some(alias_ids.verified()[aliases.position(form)? as usize]);
        self.words.position(word).or_else(|| {
            let folded = spelling.fold(word);
            let stem = spelling.stem(&folded);
            [&folded, &stem]
                .iter()
                .find_map(|form| self.words.position(form).or_else(|| alias(form)))
        })
    }

    /// The words that raw text would make of `query`, if they are not just `query` itself.
    fn recut(&self, query: &str) -> Option<Vec<String>> {
        let spelling = &self.lookup.spelling;
        if spelling.edition.is_first() || query.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return None;
        }
        let tokens = spelling.cut(query).into_iter().map(|(token, _)| token);
        let words: Vec<_> = tokens.filter(|token| spelling.is_word(token)).collect();
        (!words.is_empty() && words != [query]).then_some(words)
    }

    /// [`find`](Self::find), or an error that says why the word is missing.
    pub fn id(&self, word: &str) -> Result<u32> {
        match self.find(word) {
            Some(id) => Ok(id),
            None => {
                Err(Error::UnknownWord(format!("unknown word {word:?}{}", self.why_not(word)?)))
            }
        }
    }

    /// The words with these distinct ids, in that order.
    pub fn subset(&self, ids: &[u32]) -> Self {
        let mut new_ids = vec![None; self.len()];
        (0..).zip(ids).for_each(|(new, &old)| new_ids[old as usize] = Some(new));
        let aliases = self.lookup.aliases.iter().zip(self.lookup.alias_ids.verified());
        let (aliases, alias_ids): (Vec<_>, Vec<u32>) =
            aliases.filter_map(|(alias, &old)| Some((alias, new_ids[old as usize]?))).unzip();
        let frequencies: Vec<_> =
            ids.iter().map(|&id| self.frequencies.verified()[id as usize]).collect();
        let (aliases, alias_ids) = (aliases.into_iter().collect(), alias_ids.into());
        Self {
            words: ids.iter().map(|&id| self.words.get(id as usize)).collect(),
            frequencies: frequencies.into(),
            lookup: Lookup { aliases, alias_ids, ..self.lookup.clone() },
        }
    }

    fn why_not(&self, query: &str) -> Result<String> {
        let words = self.recut(query).unwrap_or_default();
        let folded = self.lookup.spelling.fold(if let [word] = &words[..] { word } else { query });
        let forms = [&folded, &self.lookup.spelling.stem(&folded)];
        let (filtered, rare) = (self.lookup.filtered.all()?, self.lookup.rare.all()?);
        let dropped =
            |filter: &Filter| forms.iter().any(|form| filtered.contains(&filter.fingerprint(form)));
        let near = self.near_spellings(&folded).join(", ");
        let near = if near.is_empty() { near } else { format!("; did you mean {near}?") };
        Ok(if let Some(filter) = Filter::ALL.into_iter().find(dropped) {
            format!(": {}", filter.explanation())
        } else if forms.iter().any(|form| rare.contains(&Lookup::fingerprint(form))) {
            format!(": it occurs less often than min_count, which you can lower{near}")
        } else if words.len() > 1 {
            let words: Vec<_> = words.iter().map(|word| format!("{word:?}")).collect();
            format!(": it is counted as the separate words {}{near}", words.join(", "))
        } else {
            near
        })
    }

    /// The three closest words within two edits, commonest first among equals.
    fn near_spellings(&self, word: &str) -> Vec<String> {
        const CANDIDATES: usize = 200_000;
        const LONGEST: usize = 40;
        let (length, lower) = (word.chars().count(), word.to_lowercase());
        let allowed = if length < 5 { 1 } else { 2 };
        let mut near: Vec<_> =
            (self.words.iter().zip(self.frequencies.verified()).take(CANDIDATES))
                .filter(|(other, _)| {
                    length <= LONGEST && other.chars().count().abs_diff(length) <= allowed
                })
                .map(|(other, often)| {
                    (strsim::osa_distance(&lower, &other.to_lowercase()), Reverse(often), other)
                })
                .filter(|(edits, ..)| *edits <= allowed)
                .collect();
        near.sort_unstable();
        near.iter().take(3).map(|(.., other)| format!("{other:?}")).collect()
    }
}

impl Store for Vocabulary {
    fn store(&self) -> Record {
        Record::default()
            .with_part("words", &self.words)
            .with_array("frequencies", &self.frequencies)
            .with_value("spelling", &self.lookup.spelling)
            .with_part("aliases", &self.lookup.aliases)
            .with_array("alias_ids", &self.lookup.alias_ids)
            .with_array("rare", &self.lookup.rare)
            .with_array("filtered", &self.lookup.filtered)
    }

    fn restore(record: &Record) -> Result<Self> {
        let lookup = Lookup {
            spelling: record.value("spelling")?,
            aliases: record.part("aliases")?,
            alias_ids: record.verified_array("alias_ids")?,
            rare: record.array("rare")?,
            filtered: record.array("filtered")?,
        };
        Ok(Self::new(record.part("words")?, record.verified_array("frequencies")?, lookup))
    }
}
