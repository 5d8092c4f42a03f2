//! Scoring an entry against all the others.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use hashbrown::HashSet;

use super::answers::Answers;
use super::weights::of_entry;
use super::{NEAR, PLACES, Thesaurus, forms};
use crate::corpus::Corpus;
use crate::phrases::PhraseList;
use crate::runtime::Job;
use crate::{Error, Result, ensure};

/// A word or a phrase with its contexts.
pub struct Entry {
    /// Its name and frequency, and then those of the other forms that count as one with it.
    forms: Vec<(String, u64)>,
    /// Its place among the entries, unless its counts were made for this query.
    id: Option<usize>,
    /// The weight of each `(place, word)`, in that order. None is 0.
    cells: Vec<((usize, usize), f32)>,
    squares: ByPart,
}

/// A sum for the left contexts, one for the right, and one for those that are near.
type ByPart = [f64; 3];

/// A query's forms with their frequencies, itself first, and its neighbours with their scores.
pub type Listing = (Vec<(String, u64)>, Vec<(String, f64)>);
/// A context, its weight for each of two entries, and what it adds to their score.
pub type Shared = (String, f32, f32, f64);

/// Added to each sum of squares, so that a few contexts cannot make a high score.
const DOUBT: f64 = 120.0;
/// What the topic counts for, where a thesaurus has it. The two sides share the rest.
const TOPIC: f64 = 0.2;
/// A form stands for its word in a list only if the commonest is at most so many times as common.
const FAMILIAR: u64 = 10;
/// How many queries are scored in one pass. Their products with a row fill a cache line.
const BATCH: usize = 8;

impl Entry {
    fn new(forms: Vec<(String, u64)>, id: Option<usize>) -> Self {
        Self { forms, id, cells: Vec::new(), squares: [0.0; 3] }
    }

    pub fn name(&self) -> &str {
        &self.forms[0].0
    }

    /// The inner product with `other`, in each part.
    fn products(&self, other: &Self) -> ByPart {
        let (mut products, mut others) = ([0.0; 3], other.cells.iter().peekable());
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
    /// What an inner product in one part adds to the score of entries with these sums of squares.
    #[inline(always)]
    fn share(&self, part: usize, product: f64, own: f64, other: f64) -> f64 {
        let topic = if self.near.is_some() { TOPIC } else { 0.0 };
        let weight = if part == NEAR / 2 { topic } else { (1.0 - topic) / 2.0 };
        weight * product / ((own + DOUBT) * (other + DOUBT)).sqrt()
    }

    /// The weighted mean of the parts' cosines, so that a substitute must fit on both sides.
    fn score(&self, products: &ByPart, own: &ByPart, other: &ByPart) -> f64 {
        let parts = 0..self.part_count();
        parts.map(|part| self.share(part, products[part], own[part], other[part])).sum()
    }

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
            let mut forms = self.forms(id);
            forms.sort_by_key(|&form| form != id);
            let (names, frequencies) = (self.entries.words(), self.entries.frequencies());
            let uses = |form| (names.get(form).to_owned(), frequencies.verified()[form]);
            let mut entry = Entry::new(forms.into_iter().map(uses).collect(), Some(id));
            self.contexts(self.row(id), self.filling(&mut entry))?;
            return Ok(entry);
        };
        ensure!(self.beside.is_of(corpus), Input, "this is another text's thesaurus");
        let one = [text].into_iter().collect();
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
        let (bounds, uses) = (bounds.all()?, &found.occurrences[..]);
        let mut entry = Entry::new(vec![(name.to_owned(), found.frequencies[0])], None);
        self.beside.of_occurrences(corpus, uses, bounds, job, self.filling(&mut entry))?;
        if let Some(near) = &self.near {
            let mut add = self.filling(&mut entry);
            near.of_occurrences(corpus, uses, bounds, job, |_, word, n| add(NEAR, word, n))?;
        }
        Ok(entry)
    }

    /// What weighs a `(place, word, count)` and adds it to `entry`.
    fn filling(&self, entry: &mut Entry) -> impl FnMut(usize, usize, u64) {
        let uses = entry.forms.iter().fold(0, |sum, form| form.1.saturating_add(sum));
        let (weights, own) = (self.weights(), of_entry(uses));
        move |place, word, count| {
            let weight = weights.of(count, own, weights.context(place, word));
            entry.squares[place / 2] += f64::from(weight * weight);
            entry.cells.extend((weight > 0.0).then_some(((place, word), weight)));
        }
    }

    /// Of a row's forms among the `candidates`, the commonest that is plural if the query is, or
    /// else the commonest.
    fn form_for(&self, row: usize, is_plural: bool, candidates: &[u32]) -> Option<usize> {
        let (frequencies, mut forms) = (self.entries.frequencies().verified(), self.forms(row));
        forms.retain(|&form| {
            !self.is_dropped(form) && candidates.binary_search(&(form as u32)).is_ok()
        });
        let agrees = |&&form: &&usize| {
            self.is_plural(self.entries.words().get(form)) == is_plural
                && frequencies[form] >= frequencies[row] / FAMILIAR
        };
        forms.iter().find(agrees).or(forms.first()).copied()
    }

    fn is_plural(&self, name: &str) -> bool {
        let language = self.language.as_deref().unwrap_or_default();
        forms::is_plural(name, language, &self.entries)
    }

    /// The best `k` answers for each query, from the ascending `candidates` if there are any.
    /// Unless they are `filtered`, only the query itself is left out.
    pub fn neighbors(
        &self,
        queries: &[String],
        corpus: Option<&Corpus>,
        k: usize,
        candidates: Option<&[u32]>,
        filtered: bool,
        job: &Job,
    ) -> Result<Vec<Listing>> {
        let (answers, all) = (Answers::new(self)?, Vec::from_iter(0..self.entries.len() as u32));
        let candidates = candidates.unwrap_or(&all);
        job.begin("searching", queries.len() as u64);
        let listing = |query: &Entry, scores: &[f64]| {
            let is_plural = self.is_plural(query.name());
            let mut admits = answers.to(query.name(), query.id.and_then(|id| self.name_uses(id)));
            let mut rows = HashSet::<_>::from_iter(query.id.map(|id| self.row(id)));
            let mut listed = |id: usize| {
                if !filtered {
                    return (Some(id) != query.id && !self.is_dropped(id)).then_some(id);
                }
                let row = rows.insert(self.row(id)).then(|| self.row(id))?;
                let form = self.form_for(row, is_plural, candidates)?;
                admits(self.entries.words().get(form), self.name_uses(form)).then_some(form)
            };
            let name = |id| self.entries.words().get(id).to_owned();
            let ranked = self.ranked(scores, candidates);
            let found = ranked.filter_map(|(id, score)| Some((name(listed(id)?), score))).take(k);
            job.advance(1);
            (query.forms.clone(), found.collect())
        };
        let batches = job.map(queries.chunks(BATCH), |texts| {
            let batch = texts.iter().map(|text| self.entry(text, corpus, job));
            let batch = batch.collect::<Result<Vec<_>>>()?;
            let scores = match batch.len() {
                1 => self.scores::<1>(&batch, job)?,
                _ => self.scores::<BATCH>(&batch, job)?,
            };
            Ok(Vec::from_iter(batch.iter().zip(&scores).map(|(query, own)| listing(query, own))))
        })?;
        Ok(batches.into_iter().flatten().collect())
    }

    /// The `candidates` whose rows have `scores` above 0, with those scores, best first.
    fn ranked(&self, scores: &[f64], candidates: &[u32]) -> impl Iterator<Item = (usize, f64)> {
        // The bits of a positive number are in its order.
        let rank = |&id: &u32| {
            let score = scores[self.row(id as usize)];
            (score > 0.0).then_some((score.to_bits(), Reverse(id)))
        };
        let mut heap: BinaryHeap<_> = candidates.iter().filter_map(rank).collect();
        let best_first = std::iter::from_fn(move || heap.pop());
        best_first.map(|(bits, Reverse(id))| (id as usize, f64::from_bits(bits)))
    }

    /// The score of each of at most `LANES` queries with every row.
    ///
    /// Most of the work is to unpack and weigh the counts of common contexts, which queries share.
    /// Each sum is added up in the order of the contexts, so the batch makes no difference to it.
    fn scores<const LANES: usize>(&self, queries: &[Entry], job: &Job) -> Result<Vec<Vec<f64>>> {
        let mut cells = Vec::new();
        for (lane, query) in queries.iter().enumerate() {
            cells.extend(query.cells.iter().map(|&(context, weight)| (context, lane, weight)));
        }
        cells.sort_by_key(|&(context, ..)| context);
        let (squares, rows) = (self.squares.all()?, self.entries.len());
        let (mut scores, mut products) =
            (vec![vec![0.0; rows]; queries.len()], vec![[0.0; LANES]; rows]);
        for in_part in cells.chunk_by(|a, b| a.0.0 / 2 == b.0.0 / 2) {
            let part = in_part[0].0.0 / 2;
            for sharing in in_part.chunk_by(|a, b| a.0 == b.0) {
                let ((place, word), mut own) = (sharing[0].0, [0.0; LANES]);
                sharing.iter().for_each(|&(_, lane, weight)| own[lane] = weight);
                self.add_products(place, word, own, &mut products)?;
            }
            for (row, products) in products.iter_mut().enumerate() {
                let other = squares[row * self.part_count() + part];
                for ((scores, query), &product) in scores.iter_mut().zip(queries).zip(&*products) {
                    scores[row] += self.share(part, product, query.squares[part], other);
                }
                *products = [0.0; LANES];
            }
            job.check()?;
        }
        Ok(scores)
    }

    /// Adds a context's weight in each row, times its weight in each query, to their `products`.
    fn add_products<const LANES: usize>(
        &self,
        place: usize,
        word: usize,
        own: [f32; LANES],
        products: &mut [[f64; LANES]],
    ) -> Result<()> {
        let weights = self.weights();
        let context = weights.context(place, word);
        self.rows_with(
            place,
            word,
            #[inline(always)]
            move |row, count| {
                let other = weights.of(count, weights.of_entry[row], context);
                let sums = &mut products[row];
                for lane in 0..LANES {
                    sums[lane] += f64::from(own[lane] * other);
                }
            },
        )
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
                found => found.map(|(u, v)| self.score(&u.products(&v), &u.squares, &v.squares)),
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
            let forms = self.forms(word).into_iter().map(|form| self.entries.words().get(form));
            let name = format!("{}:{}", PLACES[place], Vec::from_iter(forms).join("|"));
            let (part, product) = (place / 2, f64::from(u * v));
            (name, u, v, self.share(part, product, first.squares[part], second.squares[part]))
        };
        let total = self.score(&first.products(second), &first.squares, &second.squares);
        (total, both.into_iter().map(row).collect())
    }
}
