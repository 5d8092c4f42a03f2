//! Windows: the words on either side, perhaps weighted or marked by their place.

use serde::{Deserialize, Serialize};

use super::rows::Counter;
use super::sides::{Commonest, Marks, Sides, Spans, Weighted, Windowed};
use super::stream::{MAX_PAD, Slots, Stream, Subsample};
use super::{Counted, Matrix, Part, Plan, Selection, mirror};
use crate::corpus::{Corpus, NO_SLOT, Unit};
use crate::phrases::Occurrence;
use crate::runtime::{Access, Buffer, Job};
use crate::storage::{Array, Strings};
use crate::{Result, ensure};

/// The most words on one side.
const MAX_SIZE: u32 = 10_000;
/// Harmonic weights are whole multiples of 1/lcm(1..=n). At 60 that takes 84 of 128 bits, which
/// leaves room for a word that occurs a trillion times.
const MAX_HARMONIC: u32 = 60;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Window {
    pub left: u32,
    pub right: u32,
    pub decay: Decay,
    /// Whether dropped words give up their slots.
    pub close_gaps: bool,
    pub within: Unit,
    pub mark: Option<Mark>,
    /// word2vec's threshold for dropping frequent words at random.
    pub subsample: Option<f64>,
    pub seed: u64,
}

/// The weight at distance d on a side of n words.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decay {
    /// 1
    Flat,
    /// 1/d
    Harmonic,
    /// (n-d+1)/n
    Linear,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    /// `L:dog` and `R:dog`
    Side,
    /// `-2:dog`, `+1:dog` and so on
    Offset,
}

impl Window {
    pub(super) fn check(&self) -> Result<()> {
        let size = self.left.max(self.right);
        ensure!(size > 0, Input, "a window needs at least one word on one side");
        ensure!(
            size <= MAX_SIZE,
            Limit,
            "a window has at most {MAX_SIZE} words on a side: for whole documents use Documents or Baskets"
        );
        ensure!(
            self.decay != Decay::Harmonic || size <= MAX_HARMONIC,
            Limit,
            "a harmonic window has at most {MAX_HARMONIC} words on a side"
        );
        ensure!(
            self.subsample.is_none_or(|threshold| threshold > 0.0 && threshold <= 1.0),
            Input,
            "subsample must be above 0 and at most 1, for example 1e-4"
        );
        Ok(())
    }

    /// What makes every weight a whole number.
    fn denominator(&self) -> u128 {
        fn gcd(a: u128, b: u128) -> u128 {
            if b == 0 { a } else { gcd(b, a % b) }
        }
        let lcm = |so_far: u128, n: u32| so_far / gcd(so_far, n.into()) * u128::from(n);
        match self.decay {
            Decay::Flat => 1,
            Decay::Harmonic => (1..=self.left.max(self.right)).fold(1, lcm),
            Decay::Linear => [self.left.max(1), self.right.max(1)].into_iter().fold(1, lcm),
        }
    }

    /// The numerators of the weights on a side of `size` words, nearest first.
    fn numerators(&self, size: u32) -> Vec<u128> {
        let (one, n) = (self.denominator(), u128::from(size));
        let numerator = |d| match self.decay {
            Decay::Flat => one,
            Decay::Harmonic => one / d,
            Decay::Linear => one / n * (n - d + 1),
        };
        (1..=n).map(numerator).collect()
    }

    pub(super) fn count(&self, plan: &Plan) -> Result<Counted> {
        let (job, rows, named) = (plan.job, &plan.rows, plan.fixed.contexts.as_ref());
        let unmarked = named.filter(|_| self.mark.is_some()).map(without_marks);
        let columns = plan.context_words(unmarked.as_ref().or(named))?;
        let same = std::ptr::eq(rows.of_type.verified(), columns.of_type.verified());
        let (width, is_plain) = (columns.vocabulary.len(), self.mark.is_none());
        // If the contexts are the first of the words, one stream serves for both.
        let is_prefix = is_plain && self.decay == Decay::Flat && !same && columns.opens(rows);
        let written = if is_prefix { rows } else { &columns };

        let Streams { targets, contexts: stream, spans, .. } = self.streams(
            plan.corpus,
            rows,
            written,
            plan.occurrences(),
            plan.fixed.part.as_ref(),
            job,
        )?;
        let targets = targets.verified();
        let (left, right) = (self.left as usize, self.right as usize);
        let sides =
            Sides { stream: stream.verified(), gap: written.vocabulary.len() as u32, left, right };
        let symmetric = same && left == right && is_plain;
        let weights = [&*self.numerators(self.left), &*self.numerators(self.right)];
        let (matrix, contexts) = match self.mark {
            None if is_prefix => {
                let window = Commonest { sides, width: width as u32 };
                (count(plan, targets, &spans, window, None)?, columns.vocabulary)
            }
            None if self.decay == Decay::Flat => (
                count(plan, targets, &spans, sides, symmetric.then_some(left))?,
                columns.vocabulary,
            ),
            None => (
                count(plan, targets, &spans, Weighted { sides, weights, marks: None }, None)?,
                columns.vocabulary,
            ),
            Some(mark) => {
                let (marks, contexts) = Marks::new(self, mark, &columns.vocabulary, named, job)?;
                let window = Weighted { sides, weights, marks: Some(&marks) };
                (count(plan, targets, &spans, window, None)?, contexts)
            }
        };
        Ok(Counted {
            contexts,
            pruned: columns.pruned,
            matrix,
            denominator: self.denominator(),
            symmetric,
        })
    }

    /// The corpus as this window sees it, with the slots of the phrases' `occurrences`.
    pub(crate) fn streams(
        &self,
        corpus: &Corpus,
        rows: &Selection,
        columns: &Selection,
        occurrences: &[Occurrence],
        part: Option<&Part>,
        job: &Job,
    ) -> Result<Streams> {
        let chances =
            self.subsample.map(|threshold| chances(rows, part, threshold, job)).transpose()?;
        let bounds = corpus.bounds(self.within, job)?;
        let write = |own: &Selection, other: &Selection, occurrences| {
            let [gap, other_gap] = [own, other].map(|words| words.vocabulary.len() as u32);
            let of_type = own.of_type.verified();
            let mut closed =
                job.zeros(Access::Random, if self.close_gaps { of_type.len() } else { 0 })?;
            for ((slot, &id), &other_id) in
                closed.iter_mut().zip(of_type).zip(other.of_type.verified())
            {
                *slot = if id == gap && other_id == other_gap { NO_SLOT } else { id };
            }
            let stream = Stream {
                of_type: if self.close_gaps { &closed } else { of_type },
                gap,
                bounds: bounds.verified(),
                pad: (self.left.max(self.right) as usize).min(MAX_PAD),
                subsample: chances.as_deref().map(|chances| Subsample {
                    chances,
                    seed: self.seed,
                    stretches: part.map_or(&[], |part| &part.stretches),
                    close_gaps: self.close_gaps,
                }),
            };
            stream.write_with(corpus, occurrences, job)
        };
        let (contexts, spans) = write(columns, rows, occurrences)?;
        let same = std::ptr::eq(rows.of_type.verified(), columns.of_type.verified());
        let targets = if same { contexts.clone() } else { write(rows, columns, &[])?.0 };
        Ok(Streams { targets, contexts, spans, bounds })
    }
}

/// A corpus as the ids of its words and of its contexts, which line up.
pub(crate) struct Streams {
    pub targets: Array<u32>,
    pub contexts: Array<u32>,
    pub spans: Buffer<Slots>,
    /// The token bounds of what windows stay within.
    pub bounds: Array<u64>,
}

/// The rows of the words in `targets`, and then of the phrases, whose occurrences take `spans`.
///
/// `mirrored` is the window's size, if it is flat and makes a symmetric matrix.
fn count(
    plan: &Plan,
    targets: &[u32],
    spans: &[Slots],
    window: impl Windowed,
    mirrored: Option<usize>,
) -> Result<Matrix> {
    let ((phrase_targets, phrases), around) = (plan.phrase_targets()?, Spans { window, spans });
    let phrases = Counter::new(&phrase_targets, phrases, &around, plan.job)?;
    let targets = if plan.fixed.only_phrases { &[] } else { targets };
    let words = Counter::new(targets, plan.rows.vocabulary.len(), &window, plan.job)?;
    if plan.fixed.packed
        && let Some(packed) = words.packed(&phrases)?
    {
        return Ok(Matrix::Packed(packed));
    }
    if let Some(size) = mirrored
        && let Some(matrix) = mirror::matrix(&words, &phrases, targets, size, plan.job)?
    {
        return Ok(Matrix::Plain(matrix));
    }
    words.matrix(Some(&phrases)).map(Matrix::Plain)
}

/// The chance that subsampling keeps each type. Only words that have a row are ever dropped.
fn chances(
    rows: &Selection,
    part: Option<&Part>,
    threshold: f64,
    job: &Job,
) -> Result<Buffer<f32>> {
    let (frequencies, of_type) =
        (rows.vocabulary.frequencies().verified(), rows.of_type.verified());
    let total = part.map_or_else(|| frequencies.iter().sum(), |part| part.total) as f64;
    let frequencies = part.map_or(frequencies, |part| &part.frequencies);
    let mut chances = job.zeros(Access::Random, of_type.len())?;
    for (chance, &id) in chances.iter_mut().zip(of_type) {
        *chance = frequencies
            .get(id as usize)
            .map_or(1.0, |&frequency| Subsample::chance(frequency as f64 / total, threshold));
    }
    Ok(chances)
}

/// The distinct words of marked contexts.
fn without_marks(contexts: &Strings) -> Strings {
    let words = contexts.iter().map(|name| name.split_once(':').map_or(name, |halves| halves.1));
    words.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}
