//! Which verbs entail which, from what they are used with.
//!
//! Few sentences state that to stroll is to walk. But whatever one can stroll along, one can walk
//! along, and the verbs that are listed with the one are listed with the other.

mod arguments;
mod forms;

use std::ops::Range;

use serde::Serialize;

pub use arguments::{Arguments, VerbUses, acts_as_verb};
pub use forms::{Forms, find_forms};

use super::matrix::{Cell, build};
use super::rounded::Rounded;
use crate::Result;
use crate::count::{Cells, Counts};
use crate::runtime::Job;
use crate::storage::{Array, Pattern, Record, Sparse, Store};
use crate::weight::Weighting;
use crate::words::Vocabulary;
use arguments::{Slot, WORDS};

/// Added to both sides of a lift, so that a verb with few contexts gets none by chance.
const CHANCE: f64 = 0.01;
/// Nearly every verb has at least this many participles for each other use.
const INFLECTED: f32 = 0.15;

/// Each table has a row for each verb.
pub struct Verbs {
    /// The word of each verb, in order.
    words: Array<u32>,
    /// For each verb: its uses, its share of its word's uses, and its breadth in the first two tables.
    facts: Array<f32>,
    /// PPMI with all its arguments.
    arguments: Rounded,
    /// PPMI with the function words that follow it.
    frames: Rounded,
    /// PPMI with the verbs that it is listed with.
    partners: Rounded,
    /// How often `or` joins it to each verb.
    alternatives: Sparse<f32>,
}

/// What the score of two verbs is made of.
#[derive(Clone, Copy, Serialize)]
pub struct VerbParts {
    /// How many times more of the narrower verb's arguments the broader has than chance would give.
    pub arguments: f64,
    /// The same for the function words that follow them.
    pub frames: f64,
    /// The share of the narrower verb's partners in lists that are the broader's too.
    pub partners: f64,
    /// How often they are joined by `or`, as opposites and rivals are.
    pub alternatives: f64,
    /// The strength of what the patterns for verbs state.
    pub stated: f64,
    pub uses: [f64; 2],
    pub shares: [f64; 2],
}

impl Verbs {
    pub fn none() -> Result<Self> {
        let pattern = Pattern::new(vec![0].into(), Array::default(), 0)?;
        let empty = || Sparse { pattern: pattern.clone(), values: Array::default() };
        Ok(Self {
            words: Array::default(),
            facts: Array::default(),
            arguments: Rounded::unrounded(empty()),
            frames: Rounded::unrounded(empty()),
            partners: Rounded::unrounded(empty()),
            alternatives: empty(),
        })
    }

    /// `words` has the model's number for each of the verbs in `forms`.
    pub fn new(found: &Arguments, forms: &Forms, words: Vec<u32>, job: &Job) -> Result<Self> {
        if words.is_empty() {
            return Self::none();
        }
        let count = |first: Slot, last: Slot| {
            let contexts: Range<u32> = first.start()..last.start() + WORDS;
            let fill = |(): &mut (), verb: usize, cells: &mut Vec<Cell>| {
                cells.extend(
                    found.of(verb, &contexts).map(|(context, count)| (context, count as f32)),
                );
                Ok(())
            };
            build((words.len(), contexts.len()), job, || (), fill)
        };
        let arguments = ppmi(&count(Slot::Frame, Slot::Subject)?, job)?;
        let frames = ppmi(&count(Slot::Frame, Slot::Frame)?, job)?;
        let breadths = [breadths(&arguments)?, breadths(&frames)?];
        let facts = (0..words.len()).flat_map(|verb| {
            let uses = found.uses[verb] as f32;
            // About half the uses of a noun follow an article.
            let share = uses / (uses + 2.0 * forms.after_article[verb] as f32).max(1.0);
            // A noun such as "soul" needs no article, but it is seldom a participle either.
            let share = share * (forms.inflected[verb] / INFLECTED).min(1.0);
            [uses, share, breadths[0][verb], breadths[1][verb]]
        });
        Ok(Self {
            facts: facts.collect::<Vec<_>>().into(),
            arguments: Rounded::new(&arguments, job)?,
            frames: Rounded::new(&frames, job)?,
            partners: Rounded::new(&ppmi(&count(Slot::Partner, Slot::Partner)?, job)?, job)?,
            alternatives: count(Slot::Alternative, Slot::Alternative)?,
            words: words.into(),
        })
    }

    #[inline]
    fn find(&self, word: u32) -> Option<(usize, [f64; 4])> {
        let verb = self.words.verified().binary_search(&word).ok()?;
        Some((verb, self.facts.verified().as_chunks::<4>().0[verb].map(f64::from)))
    }

    /// The share of a word's uses in which it is a verb.
    #[inline]
    pub fn share(&self, word: Option<u32>) -> f64 {
        word.and_then(|word| self.find(word)).map_or(0.0, |(_, [_, share, ..])| share)
    }

    /// The parts of two words' score as verbs, if both are verbs.
    pub fn parts(&self, [narrower, broader]: [u32; 2]) -> Result<Option<VerbParts>> {
        let (Some((u, of_u)), Some((v, of_v))) = (self.find(narrower), self.find(broader)) else {
            return Ok(None);
        };
        let lift = |table, breadth: f64| {
            Ok::<_, crate::Error>((included(table, u, v)? + CHANCE) / (breadth + CHANCE))
        };
        Ok(Some(VerbParts {
            arguments: lift(&self.arguments, of_v[2])?,
            frames: lift(&self.frames, of_v[3])?,
            partners: included(&self.partners, u, v)?,
            alternatives: self.alternatives.get(u, v as u32)?.into(),
            stated: 0.0,
            uses: [of_u[0], of_v[0]],
            shares: [of_u[1], of_v[1]],
        }))
    }
}

fn ppmi(counts: &Sparse<f32>, job: &Job) -> Result<Sparse<f32>> {
    if counts.pattern.cells() == 0 {
        return Ok(counts.clone());
    }
    let numbered = |size: usize| {
        let names: Vec<_> = (0..size).map(|number| number.to_string()).collect();
        Vocabulary::from_words(names.iter().map(String::as_str).collect(), None)
    };
    let (words, contexts) = (numbered(counts.pattern.height())?, numbered(counts.pattern.width)?);
    let cells: Vec<_> = counts.values.all()?.iter().map(|&count| count as u32).collect();
    let counts = Counts::new(words, contexts, counts.pattern.clone(), Cells::U32(cells.into()))?;
    Ok(counts.weight(Weighting::SMOOTHED_PPMI, job)?.matrix)
}

/// For each row, the share of all the table's weight that lies in its columns.
fn breadths(table: &Sparse<f32>) -> Result<Vec<f32>> {
    let mut columns = vec![0.0; table.pattern.width];
    for (&column, &weight) in table.pattern.columns.all()?.iter().zip(table.values.all()?) {
        columns[column as usize] += f64::from(weight);
    }
    let total = columns.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    let breadth = |row| {
        let own = table.row(row)?.columns.iter().map(|&column| columns[column as usize]);
        Ok((own.sum::<f64>() / total) as f32)
    };
    (0..table.pattern.height()).map(breadth).collect()
}

/// The share of row `u`'s weight that lies in the columns of row `v`.
fn included(table: &Rounded, u: usize, v: usize) -> Result<f64> {
    let [[shared, total], _] = table.overlap([u as u32, v as u32])?;
    Ok(if total > 0.0 { shared / total } else { 0.0 })
}

impl Store for Verbs {
    fn store(&self) -> Record {
        Record::default()
            .with_array("words", &self.words)
            .with_array("facts", &self.facts)
            .with_part("arguments", &self.arguments)
            .with_part("frames", &self.frames)
            .with_part("partners", &self.partners)
            .with_part("alternatives", &self.alternatives)
    }

    fn restore(record: &Record) -> Result<Self> {
        Ok(Self {
            words: record.verified_array("words")?,
            facts: record.verified_array("facts")?,
            arguments: record.part("arguments")?,
            frames: record.part("frames")?,
            partners: record.part("partners")?,
            alternatives: record.part("alternatives")?,
        })
    }
}
