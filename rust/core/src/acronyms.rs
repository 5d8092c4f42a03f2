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
    // For each short word that may be a plural, its uses in capitals less its other uses.
    let (mut leads, mut total) = (HashMap::<String, i64>::new(), 0);
    for (type_id, &uses) in corpus.type_frequencies(job)?.iter().enumerate() {
        let form = corpus.token(type_id).form;
        if uses > 0 && form.len() <= LONGEST && form.bytes().all(|b| b.is_ascii_alphabetic()) {
            let lead = if form.contains(char::is_lowercase) { -(uses as i64) } else { uses as i64 };
            total += lead;
            let word = form.to_ascii_lowercase();
            if singular(&word) != word {
                *leads.entry(word).or_default() += lead;
            }
        }
    }
    let is_all_capitals = total > 0;
    leads.retain(|_, lead| *lead >= LEAD && !is_all_capitals);
    Ok(leads.into_keys().collect())
}
