//! Finding senses: sample each word's occurrences, encode them, cluster them, describe the clusters.

use std::ops::Range;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::describe::{self, Description};
use super::encoder::Encoder;
use super::{Options, Senses, Text, cluster};
use crate::corpus::{Corpus, type_of};
use crate::dense::Embedding;
use crate::dense::vector::rough_dot;
use crate::runtime::{Job, chunks};
use crate::{Error, Result};

struct Sense {
    centroid: Vec<f32>,
    share: f32,
    description: String,
}

impl Senses {
    /// The senses of the words in these distinct `rows` of the embedding.
    pub fn induce(
        corpus: &Corpus,
        embedding: &Embedding,
        rows: Vec<u32>,
        options: Options,
        job: &Job,
    ) -> Result<Self> {
        options.check()?;
        let words = &embedding.words;
        let corpus = &corpus.cut_for(&options.terms, job)?;
        let text = Text::new(corpus, &options.terms, words, job)?;
        let frequencies = text.frequencies(words.len(), job)?;
        if let Some(&row) = rows.iter().find(|&&row| frequencies[row as usize] == 0) {
            return Err(Error::absent(words.words().get(row as usize)));
        }
        let encoder = Encoder::new(embedding, &frequencies, job)?;
        let samples = sample(&text, &rows, &frequencies, &options, job)?;

        job.begin("finding senses", rows.len() as u64);
        let work = |points: &mut Vec<f32>, (&row, mut positions): (&u32, Vec<usize>)| {
            let (target, dim, mut contexts) = (encoder.target(row), encoder.dim, Vec::new());
            points.resize(positions.len() * dim, 0.0);
            for place in 0..positions.len() {
                let (around, kept) =
                    (text.around(positions[place], options.window)?, contexts.len());
                if encoder.encode(&target, &around, &mut points[kept * dim..][..dim]) {
                    positions[kept] = positions[place];
                    contexts.push(around);
                }
                if place % 1024 == 0 {
                    job.check()?;
                }
            }
            let points = &points[..contexts.len() * dim];
            let describe = |cluster: cluster::Cluster| {
                let (centroid, members) = (cluster.centroid(), cluster.members);
                let near: Vec<_> = members.iter().map(|&point| &*contexts[point]).collect();
                let central = |&point: &usize| {
                    (rough_dot(&centroid, &points[point * dim..][..dim]), positions[point])
                };
                let description = Description {
                    contexts: describe::contexts(&near, row, &encoder, words),
                    examples: describe::examples(members.iter().map(central).collect(), &text)?,
                };
                let description = serde_json::to_string(&description).expect("it is plain data");
                let share = members.len().max(1) as f32 / contexts.len().max(1) as f32;
                Ok(Sense { centroid, share, description })
            };
            job.advance(1);
            cluster::senses(points, dim, &options, job)?.into_iter().map(describe).collect()
        };
        let found: Vec<Vec<Sense>> = job.map_with(rows.iter().zip(samples), Vec::new, work)?;

        let mut bounds = vec![0];
        found.iter().for_each(|senses| bounds.push(bounds[bounds.len() - 1] + senses.len() as u64));
        let all = || found.iter().flatten();
        Ok(Self {
            embedding: embedding.clone(),
            options,
            frequencies: frequencies.into(),
            rows: rows.into(),
            bounds: bounds.into(),
            centroids: all().flat_map(|sense| &sense.centroid).copied().collect::<Vec<_>>().into(),
            shares: all().map(|sense| sense.share).collect::<Vec<_>>().into(),
            descriptions: all().map(|sense| &sense.description).collect(),
            encoder: Arc::new(encoder.into()),
        })
    }
}

/// The positions of about `options.sample` occurrences of each word, ascending. An occurrence is
/// drawn by its position alone, so neither threads nor the other words make a difference.
fn sample(
    text: &Text,
    rows: &[u32],
    frequencies: &[u64],
    options: &Options,
    job: &Job,
) -> Result<Vec<Vec<usize>>> {
    let chance = |&row: &u32| options.sample as f64 / frequencies[row as usize] as f64;
    // The cast saturates, so a word that is rare enough keeps every occurrence.
    let bars: Vec<_> = rows.iter().map(|row| (chance(row) * u64::MAX as f64) as u64).collect();
    let places = text.places(rows);
    job.begin("finding occurrences", text.tokens.len() as u64);
    let draw = |run: Range<usize>| {
        job.advance(run.len() as u64);
        let drawn = |position: usize| {
            let word = places[type_of(text.tokens[position])]? as usize;
            let random = xxh3_64_with_seed(&(position as u64).to_le_bytes(), options.seed);
            (random <= bars[word]).then_some((word, position))
        };
        Ok(run.filter_map(drawn).collect::<Vec<_>>())
    };
    let mut samples = vec![Vec::new(); rows.len()];
    let keep = |drawn: Vec<(usize, usize)>| {
        drawn.into_iter().for_each(|(word, position)| samples[word].push(position));
        Ok(())
    };
    job.ordered(chunks(0..text.tokens.len(), 1 << 18), draw, keep)?;
    Ok(samples)
}
