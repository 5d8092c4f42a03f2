//! The words that go with a query, and how strongly.

use std::cmp::Reverse;

use hashbrown::HashMap;
use serde::Deserialize;

use super::{Hits, Neighbourhood};
use crate::corpus::NO_SLOT;
use crate::runtime::Job;
use crate::weight::{Weight, Weighting};
use crate::{Result, ensure};

const USUAL_MIN_COUNT: u64 = 3;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Collocation {
    pub around: Neighbourhood,
    /// Whether to take the words that the parse links to a hit, in place of its window.
    pub by_relation: bool,
    /// The one relation to list, if not all.
    pub relation: Option<String>,
    pub measure: Weight,
    /// How many to list, of each relation.
    pub k: Option<usize>,
    /// The default is [`USUAL_MIN_COUNT`], or less if no collocate is seen so often.
    pub min_count: Option<u64>,
    pub min_documents: u64,
}

pub struct Collocates {
    /// The strongest first. Relations come apart, the commonest first.
    pub strongest: Vec<Collocate>,
    /// How many are seen often enough.
    pub total: usize,
    pub min_count: u64,
}

pub struct Collocate {
    pub word: String,
    /// Empty in a window.
    pub relation: String,
    pub score: f32,
    pub count: u64,
    pub documents: u64,
    /// In the whole corpus.
    pub frequency: u64,
}

/// The words in the windows, or in one relation.
#[derive(Default)]
pub(super) struct Tally {
    /// How many words there are, of whatever kind.
    slots: u64,
    seen: HashMap<usize, Seen>,
}

#[derive(Default)]
struct Seen {
    count: u64,
    documents: u64,
    last_document: Option<usize>,
}

impl Tally {
    /// Documents must ascend.
    #[inline]
    pub fn add(&mut self, term: Option<usize>, document: usize) {
        self.slots += 1;
        if let Some(term) = term {
            let seen = self.seen.entry(term).or_default();
            seen.count += 1;
            seen.documents += u64::from(seen.last_document.replace(document) != Some(document));
        }
    }
}

impl Hits {
    pub fn collocates(&self, options: &Collocation, job: &Job) -> Result<Collocates> {
        let mut tallies = self.tallies(options, job)?;
        for (_, tally) in &mut tallies {
            tally.seen.retain(|&term, seen| {
                seen.documents >= options.min_documents && !self.is_stopped(term, &options.around)
            });
        }
        let counts =
            tallies.iter().flat_map(|(_, tally)| tally.seen.values().map(|seen| seen.count));
        let min_count = options.min_count.unwrap_or(USUAL_MIN_COUNT.min(counts.max().unwrap_or(0)));

        let (frequencies, words) = self.context_frequencies(job)?;
        let mut found = Collocates { strongest: Vec::new(), total: 0, min_count };
        for (relation, tally) in &tallies {
            let seen: Vec<_> =
                tally.seen.iter().filter(|(_, seen)| seen.count >= min_count).collect();
            let counts = seen.iter().map(|(_, seen)| seen.count as f64).collect();
            let totals = seen.iter().map(|&(&term, _)| frequencies[term] as f64).collect();
            // logDice is defined on the two frequencies, and the others on a table of all words.
            let by_hits = options.measure == Weight::LogDice && !options.by_relation;
            let own_total = if by_hits { self.len() as f64 } else { tally.slots as f64 };
            let weighting = Weighting::plain(options.measure);
            let scores = weighting.of_row(counts, totals, own_total, words as f64);

            let mut ranked: Vec<_> = scores.into_iter().zip(seen).collect();
            let tie = |term: usize| (Reverse(frequencies[term]), self.table.name(term));
            ranked.sort_unstable_by(|(a, (first, _)), (b, (second, _))| {
                b.total_cmp(a).then_with(|| tie(**first).cmp(&tie(**second)))
            });
            found.total += ranked.len();
            ranked.truncate(options.k.unwrap_or(usize::MAX));
            found.strongest.extend(ranked.into_iter().map(|(score, (&term, seen))| Collocate {
                word: self.table.name(term).to_owned(),
                relation: relation.clone(),
                score,
                count: seen.count,
                documents: seen.documents,
                frequency: frequencies[term],
            }));
        }
        Ok(found)
    }

    /// Each term's frequency as a context in the whole corpus, and the number of all words.
    pub(super) fn context_frequencies(&self, job: &Job) -> Result<(Vec<u64>, u64)> {
        let (mut frequencies, mut words) = (vec![0; self.table.keys.len()], 0);
        for (id, &frequency) in self.corpus.type_frequencies(job)?.iter().enumerate() {
            words += frequency * u64::from(self.table.of_type.verified()[id] != NO_SLOT);
            self.context_term(id).into_iter().for_each(|term| frequencies[term] += frequency);
        }
        Ok((frequencies, words))
    }

    fn tallies(&self, options: &Collocation, job: &Job) -> Result<Vec<(String, Tally)>> {
        if !options.by_relation {
            let (mut tally, mut documents) = (Tally::default(), self.documents());
            self.each_neighbour(&options.around, job, |neighbour, type_id| {
                tally.add(self.context_term(type_id), documents.seek(neighbour.position).0);
            })?;
            return Ok(vec![(String::new(), tally)]);
        }
        let mut tallies = self.tally_relations(job)?;
        tallies.sort_by_key(|(_, tally)| Reverse(tally.slots));
        if let Some(wanted) = &options.relation {
            let names: Vec<_> = tallies.iter().map(|(name, _)| name.as_str()).collect();
            ensure!(
                names.is_empty() || names.contains(&&**wanted),
                Input,
                "the query is in no relation {wanted:?}: its commonest are {}",
                names[..names.len().min(20)].join(", ")
            );
            tallies.retain(|(name, _)| name == wanted);
        }
        Ok(tallies)
    }
}
