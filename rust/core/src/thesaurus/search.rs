//! Scoring an entry against all the others.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::answers::Answers;
use super::counting::beside;
use super::weights::of_entry;
use super::{PLACES, Thesaurus};
use crate::corpus::Corpus;
use crate::phrases::PhraseList;
use crate::runtime::Job;
use crate::{Error, Result, ensure};

/// A word or a phrase with its contexts.
pub struct Entry {
    pub name: String,
    pub frequency: u64,
    /// The entry that has its counts, unless they were made for this query.
    row: Option<usize>,
    /// The weight of each `(place, word)`, in that order. None is 0.
    cells: Vec<((usize, usize), f32)>,
    squares: [f64; 2],
}

/// A query's name and frequency, and its neighbours with their scores.
pub type Listing = (String, u64, Vec<(String, f64)>);
/// A context, its weight for each of two entries, and what it adds to their score.
pub type Shared = (String, f32, f32, f64);

/// Added to each sum of squares, so that a few contexts cannot make a high score.
const DOUBT: f64 = 150.0;

/// What an inner product on one side adds to the score of entries with these sums of squares.
#[inline(always)]
fn share(product: f64, own: f64, other: f64) -> f64 {
    product / (2.0 * ((own + DOUBT) * (other + DOUBT)).sqrt())
}

/// The mean of the cosines on the left and on the right, so that a substitute must fit on both.
#[inline(always)]
fn score(products: [f64; 2], own: [f64; 2], other: [f64; 2]) -> f64 {
    share(products[0], own[0], other[0]) + share(products[1], own[1], other[1])
}

impl Entry {
    /// The inner product with `other`, on each side.
    fn products(&self, other: &Self) -> [f64; 2] {
        let (mut products, mut others) = ([0.0; 2], other.cells.iter().peekable());
        for &(context, own) in &self.cells {
            while let Some(&(other, weight)) = others.next_if(|(other, _)| *other <= context) {
                products[context.0 / 2] +=
                    if other == context { f64::from(own * weight) } else { 0.0 };
            }
        }
        products
    }
}

impl Thesaurus {
    /// A word or phrase as typed. A phrase that has no stored row is counted in `corpus`.
    pub fn entry(&self, text: &str, corpus: Option<&Corpus>, job: &Job) -> Result<Entry> {
        let may_be_phrase = !text.bytes().all(|byte| byte.is_ascii_alphabetic());
        let Some(corpus) = corpus.filter(|_| may_be_phrase && self.entries.find(text).is_none())
        else {
            let id = self.entries.id(text)? as usize;
            ensure!(
                !self.is_dropped(id),
                UnknownWord,
                "unknown word {text:?}: a stop list or another filter dropped it"
            );
            let (row, mut counts) = (self.group(&(id as u32))[0] as usize, Vec::new());
            for place in 0..PLACES.len() {
                counts.extend(self.around(row, place)?.map(|(word, count)| ((place, word), count)));
            }
            let frequency = self.entries.frequencies().verified()[id];
            return Ok(self.weighted(self.entries.words().get(id), frequency, Some(row), counts));
        };
        let (of_type, one) = (self.of_type.load(job)?, [text].into_iter().collect());
        ensure!(of_type.len() == corpus.types.len(), Input, "this is another text's thesaurus");
        let found =
            PhraseList::typed(corpus, &one, &self.options.terms, job)?.locate(corpus, job)?;
        let name = found.names.get(0);
        match found.occurrences.first().map(|first| first.length) {
            None if name.contains(' ') => {
                return Err(Error::UnknownWord(format!("the phrase {name:?} does not occur")));
            }
            None | Some(1) => return self.entry(text, None, job),
            Some(_) => {}
        }
        let bounds = corpus.bounds(self.options.within, job)?;
        let mut counts = BTreeMap::new();
        for ids in beside(corpus, &found.occurrences, of_type, bounds.all()?, job)?.iter() {
            let contexts = ids.iter().map(|&id| id as usize).enumerate();
            for context in contexts.filter(|&(_, word)| word < self.word_count()) {
                *counts.entry(context).or_default() += 1;
            }
        }
        Ok(self.weighted(name, found.frequencies[0], None, Vec::from_iter(counts)))
    }

    fn weighted(
        &self,
        name: &str,
        frequency: u64,
        row: Option<usize>,
        counts: Vec<((usize, usize), u64)>,
    ) -> Entry {
        let weights = self.weights();
        let own = row.map_or(of_entry(frequency), |row| weights.of_entry[row]);
        let (mut cells, mut squares) = (Vec::new(), [0.0; 2]);
        for ((place, word), count) in counts {
            let weight = weights.of(count, own + weights.of_context[word]);
            squares[place / 2] += f64::from(weight * weight);
            cells.extend((weight > 0.0).then_some(((place, word), weight)));
        }
        Entry { name: name.to_owned(), frequency, row, cells, squares }
    }

    /// The best `k` answers for each query, from `candidates` if there are any. Unless they
    /// are `filtered`, only the query itself is left out.
    pub fn neighbors(
        &self,
        queries: &[String],
        corpus: Option<&Corpus>,
        k: usize,
        candidates: Option<&[u32]>,
        filtered: bool,
        job: &Job,
    ) -> Result<Vec<Listing>> {
        let (squares, _) = self.squares.all()?.as_chunks::<2>();
        let all = Vec::from_iter(0..self.entries.len() as u32);
        let answers = Answers::new(self)?;
        job.begin("searching", queries.len() as u64);
        let search = |text: &String| {
            let query = self.entry(text, corpus, job)?;
            let products = self.products(&query, job)?;
            // The bits of a positive number are in its order.
            let rank = |&id: &u32| {
                let row = if filtered { id } else { self.group(&id)[0] } as usize;
                let own = score(products[row], query.squares, squares[row]);
                let is_other = Some(row) != query.row;
                (own > 0.0 && is_other && !self.is_dropped(id as usize))
                    .then_some((own.to_bits(), Reverse(id)))
            };
            let mut heap: BinaryHeap<_> =
                candidates.unwrap_or(&all).iter().filter_map(rank).collect();
            let ranked = std::iter::from_fn(|| heap.pop()).map(|(bits, Reverse(id))| {
                (
                    self.entries.words().get(id as usize),
                    self.is_name(id as usize),
                    f64::from_bits(bits),
                )
            });
            let mut admits =
                answers.to(&query.name, query.row.is_some_and(|row| self.is_name(row)));
            job.advance(1);
            let admitted =
                ranked.filter(|&(name, is_name, _)| !filtered || admits(name, is_name)).take(k);
            let found = admitted.map(|(name, _, score)| (name.to_owned(), score)).collect();
            Ok((query.name.clone(), query.frequency, found))
        };
        job.map(queries, search)
    }

    /// The inner product of `query` with every entry, on each side.
    fn products(&self, query: &Entry, job: &Job) -> Result<Vec<[f64; 2]>> {
        let (weights, words) = (self.weights(), self.word_count());
        let mut products = vec![[0.0; 2]; self.entries.len()];
        for &((place, word), own) in &query.cells {
            let (context, opposite) = (weights.of_context[word], PLACES.len() - 1 - place);
            let mut add = |entry: usize, count| {
                let other = weights.of(count, weights.of_entry[entry] + context);
                products[entry][place / 2] += f64::from(own * other);
            };
            self.around(word, opposite)?.for_each(|(entry, count)| add(entry, count));
            let phrases = self.phrases_with.get(word * PLACES.len() + place)?;
            phrases.for_each(|(phrase, count)| add(words + phrase, count));
        }
        job.check().map(|()| products)
    }

    /// The score of each pair. An unknown word is an error if `strict`, and otherwise gives NaN.
    pub fn score_pairs(
        &self,
        pairs: &[[String; 2]],
        corpus: Option<&Corpus>,
        strict: bool,
        job: &Job,
    ) -> Result<Vec<f64>> {
        job.map(pairs, |[first, second]| {
            let both = || Ok((self.entry(first, corpus, job)?, self.entry(second, corpus, job)?));
            match both() {
                Err(Error::UnknownWord(_)) if !strict => Ok(f64::NAN),
                found => found.map(|(u, v)| score(u.products(&v), u.squares, v.squares)),
            }
        })
    }

    /// The score of two entries, and every context of either.
    pub fn compare(&self, first: &Entry, second: &Entry) -> (f64, Vec<Shared>) {
        let mut both = BTreeMap::<_, [f32; 2]>::new();
        for (which, entry) in [first, second].into_iter().enumerate() {
            for &(context, weight) in &entry.cells {
                both.entry(context).or_default()[which] = weight;
            }
        }
        let row = |((place, word), [u, v]): ((usize, usize), [f32; 2])| {
            let id = word as u32;
            let forms = self.group(&id).iter().map(|&id| self.entries.words().get(id as usize));
            let name = format!("{:+}:{}", PLACES[place], Vec::from_iter(forms).join("/"));
            let side = place / 2;
            (name, u, v, share(f64::from(u * v), first.squares[side], second.squares[side]))
        };
        let total = score(first.products(second), first.squares, second.squares);
        (total, both.into_iter().map(row).collect())
    }
}
