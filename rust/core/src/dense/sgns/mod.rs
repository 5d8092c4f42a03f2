//! Skip-gram with negative sampling (Mikolov et al. 2013).
//!
//! The text is cut into pieces, which each epoch visits in a new order. A piece's random numbers
//! and learning rate depend only on its place in that order, so one thread always gives the same
//! vectors. With more, the order of updates varies.

mod check;
mod pass;
mod phrases;
mod sampler;
mod step;

use std::ops::Range;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};
use serde_json::json;

pub use self::check::{phrase_step, single_step};
use self::pass::{Loss, Pass};
use self::sampler::Sampler;
use self::step::{LINE, Weights};
use super::Embedding;
use super::table::{Table, check_room};
use super::vector::{add_scaled, inverse_length, normalize};
use crate::corpus::{Corpus, Terms, Unit};
use crate::count::Selection;
use crate::phrases::PhraseList;
use crate::runtime::{Access, Job, chunks};
use crate::storage::Strings;
use crate::{Result, ensure};

/// Tokens in a piece. Windows do not cross from one piece to the next.
const PIECE: usize = 1 << 13;
/// The learning rate falls in a straight line to this share of itself.
const FINAL_RATE: f64 = 0.004;
/// The limit on each size among the options.
const MOST: usize = 10_000;
const DIVERGED: &str = "training diverged: lower learning_rate";

#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Options {
    pub dim: usize,
    /// Each word's window reaches between 1 and this many words to each side, at random.
    pub window: usize,
    pub negatives: usize,
    pub subsample: f64,
    pub epochs: usize,
    pub learning_rate: f64,
    pub min_count: u64,
    pub within: Unit,
    pub seed: u64,
    /// If given, the vectors are meant as a part of `embed`'s.
    #[serde(default, skip_serializing)]
    pub variant: Option<Variant>,
}

/// A word's vector is the sum of its input and output vectors, each at unit length. It is empty if
/// the word has no context.
#[derive(Clone, Copy, Deserialize)]
pub struct Variant {
    /// Each negative sample counts for this many, which costs less than drawing them.
    pub negative_weight: f32,
}

impl Options {
    /// The learning rate when so much of the `total` work is `done`.
    fn rate(&self, done: usize, total: usize) -> f64 {
        self.learning_rate * (1.0 - (1.0 - FINAL_RATE) * done as f64 / total as f64)
    }

    fn negative_weight(&self) -> f32 {
        self.variant.map_or(1.0, |variant| variant.negative_weight)
    }

    fn check(&self) -> Result<()> {
        let Self { dim, window, negatives, epochs, .. } = *self;
        for (name, value) in
            [("dim", dim), ("window", window), ("negatives", negatives), ("epochs", epochs)]
        {
            ensure!(
                (1..=MOST).contains(&value),
                Limit,
                "{name} must lie between 1 and {MOST}, not {value}"
            );
        }
        ensure!(
            (0.0..1.0).contains(&self.subsample),
            Input,
            "subsample must be at least 0 and below 1"
        );
        ensure!(self.learning_rate > 0.0, Input, "learning_rate must be above 0");
        Ok(())
    }
}

/// Word vectors trained on the words, and then the `phrases`, that occur at least `min_count` times.
///
/// As in word2vec, dropped words give up their slots in a window.
pub fn train(
    corpus: &Corpus,
    terms: &Terms,
    phrases: &Strings,
    options: Options,
    job: &Job,
) -> Result<Embedding> {
    options.check()?;
    ensure!(
        terms.target_pos == terms.context_pos,
        Input,
        "skip-gram has one vocabulary: give target_pos and context_pos the same value"
    );
    let corpus = &corpus.cut_for(terms, job)?;
    let table = corpus.term_table(terms, job)?;
    let Selection { vocabulary, of_type, .. } =
        Selection::new(corpus, &table, &terms.target_pos, options.min_count, None, None, job)?;
    let bounds = corpus.bounds(options.within, job)?;
    let text = Text {
        tokens: corpus.tokens.load(job)?,
        of_type: of_type.all()?,
        bounds: bounds.all()?,
        frequencies: vocabulary.frequencies().all()?,
    };
    let list = PhraseList::typed(corpus, phrases, terms, job)?;
    let found = list.rows(corpus, &vocabulary, options.min_count, job)?;
    let ([mut inputs, outputs], loss) = fit(&text, &options, job)?;
    let of_phrases = phrases::fit(&text, &found, &outputs, &options, job)?;
    if options.variant.is_some() {
        let width = inputs.width;
        for (row, output) in inputs.cells_mut().chunks_mut(width).zip(outputs.cells().chunks(width))
        {
            if normalize(row) {
                add_scaled(row, inverse_length(output), output);
            }
        }
    }
    drop(outputs);

    let (entries, dim) = (found.after(&vocabulary)?, options.dim);
    let mut vectors = job.buffer(Access::Sequential).expecting(entries.len() * dim);
    for row in inputs.cells().chunks(inputs.width).chain(of_phrases.chunks(dim)) {
        ensure!(row.iter().fold(true, |all, cell| all & cell.is_finite()), Input, "{DIVERGED}");
        vectors.extend(&row[..dim])?;
    }
    let mut settings = json!({"terms": table.terms, "sgns": options, "loss": loss});
    if !found.names.is_empty() {
        settings["phrases"] = found.names.len().into();
    }
    Embedding::new(entries, vectors.into(), dim, settings)
}

/// What is trained on.
struct Text<'a> {
    tokens: &'a [u32],
    /// The word of each type of token. Numbers outside the vocabulary are skipped.
    of_type: &'a [u32],
    /// Line `i` is `tokens[bounds[i]..bounds[i + 1]]`.
    bounds: &'a [u64],
    frequencies: &'a [u64],
}

impl Text<'_> {
    /// The parts of lines that lie within `piece`.
    fn lines(&self, piece: Range<usize>) -> Vec<&[u32]> {
        let first = self.bounds.partition_point(|&bound| bound as usize <= piece.start) - 1;
        let spans =
            self.bounds[first..].windows(2).map(|line| (line[0] as usize, line[1] as usize));
        let spans = spans.take_while(|&(start, _)| start < piece.end);
        spans.map(|(start, end)| &self.tokens[start.max(piece.start)..end.min(piece.end)]).collect()
    }
}

/// The input and output vectors, and each epoch's mean loss for a word and one of its contexts.
fn fit(text: &Text<'_>, options: &Options, job: &Job) -> Result<([Table<f32>; 2], Vec<f64>)> {
    let (size, dim) = (text.frequencies.len(), options.dim);
    let width = dim.next_multiple_of(LINE);
    check_room(2 * size * width * size_of::<f32>(), size, dim)?;
    let (mut inputs, mut outputs) =
        (Table::zeros(size, width, job)?, Table::zeros(size, width, job)?);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(options.seed);
    for row in inputs.cells_mut().chunks_mut(width) {
        job.check()?;
        row[..dim].fill_with(|| (2.0 * random.random::<f32>() - 1.0) / dim as f32);
    }

    let start = Vec::from_iter(inputs.cells().chunks(width).map(|row| row[0]));
    let weights = Weights::new(&mut inputs, &mut outputs);
    let sampler = &Sampler::new(text.frequencies, options.subsample);
    let mut pieces: Vec<_> = chunks(0..text.tokens.len(), PIECE).collect();
    let total = options.epochs * text.tokens.len();
    let rate = |done| options.rate(done, total);
    job.begin("training", total as u64);
    let (mut done, mut losses) = (0, Vec::new());
    for _ in 0..options.epochs {
        pieces.shuffle(&mut random);
        let turns = pieces.iter().map(|piece| {
            done += piece.len();
            (
                piece.clone(),
                rate(done - piece.len())..rate(done),
                Xoshiro256PlusPlus::from_rng(&mut random),
            )
        });
        let train = |(piece, rates, random): (Range<usize>, _, _)| {
            job.advance(piece.len() as u64);
            let (of_type, lines) = (text.of_type, text.lines(piece));
            let pass = Pass { weights, sampler, options, of_type, lines, rates, random, job };
            pulp::Arch::new().dispatch(pass)
        };
        let mut epoch = Loss::default();
        let add = |loss: Loss| {
            (epoch.sum, epoch.pairs) = (epoch.sum + loss.sum, epoch.pairs + loss.pairs);
            ensure!(loss.sum.is_finite(), Input, "{DIVERGED}");
            Ok(())
        };
        job.ordered(turns, train, add)?;
        losses.push(epoch.sum / epoch.pairs as f64);
    }
    ensure!(
        losses.iter().any(|loss| !loss.is_nan()),
        Input,
        "no two words were left in one line to train on: lower min_count, or set subsample to 0"
    );
    if options.variant.is_some() {
        // A word that never had a context still has its random start.
        let rows = inputs.cells_mut().chunks_mut(width).zip(start);
        rows.filter(|(row, start)| row[0] == *start).for_each(|(row, _)| row.fill(0.0));
    }
    Ok(([inputs, outputs], losses))
}
