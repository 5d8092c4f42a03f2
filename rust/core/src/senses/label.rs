//! Using senses: their vectors, and their probabilities in new sentences and in whole corpora.

use std::ops::Range;

use super::cluster::largest;
use super::encoder::{Encoder, Target};
use super::text::{Line, Neighbor, neighbors};
use super::{Senses, Text};
use crate::Result;
use crate::corpus::{Corpus, SPACED, Split, Terms, Token, type_of};
use crate::dense::vector::{add_scaled, inverse, inverse_length, normalize, rough_dot};
use crate::runtime::{Access, Job, chunks};
use crate::words::Interner;

/// A sense's probability is proportional to its share times `exp(SHARPNESS * cosine)`.
const SHARPNESS: f32 = 20.0;

/// An occurrence and its likeliest sense, which is numbered among the senses of all words.
struct Labelled {
    position: usize,
    sense: usize,
    probability: f32,
}

/// Weighs the senses of one word against each other.
struct Judge<'a> {
    encoder: &'a Encoder,
    target: Target,
    centroids: &'a [f32],
    shares: &'a [f32],
}

impl Judge<'_> {
    fn probabilities(&self, around: &[Neighbor]) -> Vec<f32> {
        if self.shares.len() == 1 {
            return vec![1.0];
        }
        let mut context = vec![0.0; self.encoder.dim];
        self.encoder.encode(&self.target, around, &mut context);
        let senses = self.centroids.chunks(context.len()).zip(self.shares);
        let mut odds: Vec<_> = senses
            .map(|(centroid, share)| share * (SHARPNESS * rough_dot(centroid, &context)).exp())
            .collect();
        let total: f32 = odds.iter().sum();
        odds.iter_mut().for_each(|chance| *chance /= total);
        odds
    }
}

impl Senses {
    /// Each sense's vector, comparable with the embedding's: the word's own plus `pull` times the
    /// sense's mean context, both at unit length.
    pub fn vectors(&self, pull: f32, job: &Job) -> Result<Vec<f32>> {
        let (encoder, mut vectors) = (self.encoder(job)?, self.centroids.load(job)?.to_vec());
        for (word, &row) in self.rows.verified().iter().enumerate() {
            let own = encoder.row(row);
            for sense in self.of(word) {
                let vector = &mut vectors[sense * encoder.dim..][..encoder.dim];
                vector
                    .iter_mut()
                    .zip(&encoder.scales)
                    .for_each(|(weight, &by)| *weight *= inverse(by));
                normalize(vector);
                vector.iter_mut().for_each(|weight| *weight *= pull);
                add_scaled(vector, inverse_length(own), own);
                normalize(vector);
            }
        }
        Ok(vectors)
    }

    /// The embedding's rows for the words of each document.
    pub fn documents(&self, corpus: &Corpus, terms: &Terms, job: &Job) -> Result<Vec<Vec<u32>>> {
        let corpus = &corpus.cut_for(terms, job)?;
        let text = Text::new(corpus, terms, &self.embedding.words, job)?;
        (0..corpus.document_count()).map(|document| text.document(document)).collect()
    }

    /// The probability of each of a word's senses, for each `(word, rows before, rows after)`.
    pub fn probabilities(
        &self,
        queries: &[(usize, Vec<u32>, Vec<u32>)],
        job: &Job,
    ) -> Result<Vec<Vec<f32>>> {
        let encoder = self.encoder(job)?;
        let answer = |(word, left, right): &(usize, Vec<u32>, Vec<u32>)| {
            let around =
                neighbors(left.iter().copied(), right.iter().copied(), self.options.window);
            Ok(self.judge(*word, encoder)?.probabilities(&around))
        };
        let work = |run: &[_]| run.iter().map(answer).collect::<Result<Vec<_>>>();
        Ok(job.map(queries.chunks(1 << 10), work)?.concat())
    }

    /// The first `limit` occurrences of some words, or of one of their senses: each with its
    /// likeliest sense, the probability of that, and `width` words on each side.
    pub fn concordance(
        &self,
        corpus: &Corpus,
        words: Range<usize>,
        sense: Option<usize>,
        width: usize,
        limit: usize,
        job: &Job,
    ) -> Result<Vec<(usize, f32, Line)>> {
        let corpus = &corpus.cut_for(&self.options.terms, job)?;
        let (text, mut found) = (&self.text(corpus, job)?, Vec::new());
        let labeller = Labeller::new(self, text, words, job)?;
        for stretch in chunks(0..text.tokens.len(), job.threads() << 18) {
            let runs = job.map(chunks(stretch, 1 << 15), |run| labeller.label(run))?;
            found.extend(
                runs.into_iter().flatten().filter(|own| sense.is_none_or(|s| s == own.sense)),
            );
            if found.len() >= limit {
                break;
            }
        }
        let show = |own: &Labelled| {
            job.check()?;
            Ok((own.sense, own.probability, text.line(own.position, width)?))
        };
        found.iter().take(limit).map(show).collect()
    }

    /// The corpus with each occurrence of each word written as its sense's entry in `names`.
    pub fn relabel(&self, corpus: &Corpus, names: &[String], job: &Job) -> Result<Corpus> {
        let corpus = &corpus.cut_for(&self.options.terms, job)?;
        let text = &self.text(corpus, job)?;
        let labeller = Labeller::new(self, text, 0..self.rows.len(), job)?;
        let mut types = Interner::new(corpus.types.len(), job)?;
        types.intern_list(&corpus.types)?;
        let mut tokens = job.buffer(Access::Sequential).expecting(text.tokens.len());
        let mut new_types = hashbrown::HashMap::new();
        let write = |(run, found): (Range<usize>, Vec<Labelled>)| {
            job.advance(run.len() as u64);
            tokens.extend(&text.tokens[run])?;
            for Labelled { position, sense, .. } in found {
                let (token, name) = (&mut tokens[position], &names[sense]);
                let key = (type_of(*token), sense);
                if !new_types.contains_key(&key) {
                    let Token { pos, relation, .. } = corpus.token(key.0);
                    let written = match corpus.split {
                        Split::Annotated => &format!("{name}\t{name}\t{pos}\t{relation}"),
                        _ => name,
                    };
                    new_types.insert(key, types.intern(written)?);
                }
                *token = new_types[&key] | *token & SPACED;
            }
            Ok(())
        };
        job.begin("labelling senses", text.tokens.len() as u64);
        let work = |run: Range<usize>| Ok((run.clone(), labeller.label(run)?));
        job.ordered(chunks(0..text.tokens.len(), 1 << 13), work, write)?;
        Ok(corpus.with_tokens(types.finish(), tokens.into()))
    }

    fn judge<'a>(&'a self, word: usize, encoder: &'a Encoder) -> Result<Judge<'a>> {
        let senses = self.of(word);
        Ok(Judge {
            encoder,
            target: encoder.target(self.rows.verified()[word]),
            centroids: self.centroids.get(senses.start * encoder.dim..senses.end * encoder.dim)?,
            shares: &self.shares.verified()[senses],
        })
    }
}

/// Labels the occurrences of some words in a text.
struct Labeller<'a> {
    text: &'a Text<'a>,
    window: usize,
    /// Each type's place in `judges`, which holds each word's judge and first sense.
    places: Vec<Option<u32>>,
    judges: Vec<(Judge<'a>, usize)>,
}

impl<'a> Labeller<'a> {
    fn new(senses: &'a Senses, text: &'a Text, words: Range<usize>, job: &Job) -> Result<Self> {
        let encoder = senses.encoder(job)?;
        let places = text.places(&senses.rows.verified()[words.clone()]);
        let judges = words.map(|word| Ok((senses.judge(word, encoder)?, senses.of(word).start)));
        let judges = judges.collect::<Result<_>>()?;
        Ok(Self { text, window: senses.options.window, places, judges })
    }

    fn label(&self, run: Range<usize>) -> Result<Vec<Labelled>> {
        let mut found = Vec::new();
        for position in run {
            if let Some(place) = self.places[type_of(self.text.tokens[position])] {
                let (judge, first) = &self.judges[place as usize];
                let chances = judge.probabilities(&self.text.around(position, self.window)?);
                let best = largest(&chances);
                found.push(Labelled { position, sense: first + best, probability: chances[best] });
            }
        }
        Ok(found)
    }
}
