//! Words that end like an English plural, but that a text writes in capitals: BRICS, TRIPS.

use std::collections::BTreeSet;

use hashbrown::HashMap;

use crate::Result;
use crate::corpus::{Corpus, Terms};
use crate::runtime::Job;
use crate::words::{Stem, singular};

/// In letters. A longer word that is usually in capitals is a heading, such as REFERENCES.
const LONGEST: usize = 6;
/// How many more of its uses must be in capitals than not. A few may only be emphasis. This is the
/// default `min_count`, so that a model's settings name no word that was too rare to be in it.
const LEAD: i64 = 5;

/// The words that `terms` would take for plurals, although they are acronyms.
pub fn acronyms(corpus: &Corpus, terms: &Terms, job: &Job) -> Result<BTreeSet<String>> {
    let Terms { stem, lowercase, edition, .. } = terms.for_corpus(corpus);
    if stem != Some(Stem::Plural) || lowercase != Some(true) || edition.is_first() {
        return Ok(BTreeSet::new());
    }
    // For each short word, its uses in capitals less its other uses.
    let mut leads = HashMap::<String, i64>::new();
    for (type_id, &uses) in corpus.type_frequencies(job)?.iter().enumerate() {
        let form = corpus.token(type_id).form;
        if uses > 0 && form.len() <= LONGEST && form.bytes().all(|b| b.is_ascii_alphabetic()) {
            let sign = if form.contains(char::is_lowercase) { -1 } else { 1 };
            *leads.entry(form.to_ascii_lowercase()).or_default() += sign * uses as i64;
        }
    }
    let is_all_capitals = leads.values().sum::<i64>() > 0;
    leads.retain(|word, lead| *lead >= LEAD && singular(word) != *word && !is_all_capitals);
    Ok(leads.into_keys().collect())
}
