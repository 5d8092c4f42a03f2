//! A query as steps over one corpus's types, and matching them.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashMap;
use icu_properties::CodePointSetData;
use icu_properties::props::SentenceTerminal;

use super::syntax::{self, Item};
use super::type_set::TypeSet;
use super::words::Types;
use crate::corpus::NO_SLOT;
use crate::{Error, Result, ensure};

/// The most tokens in a hit.
pub const LONGEST: usize = 1 << 10;
/// How many tokens of a stretch are looked at to choose the step to scan it for.
const SAMPLE: usize = 1 << 10;

#[derive(Clone)]
enum Step {
    Token(Arc<TypeSet>),
    /// So many words, and any punctuation among them that does not end a sentence.
    Gap {
        least: usize,
        most: usize,
    },
}

pub struct Pattern {
    /// None is empty, and each begins and ends with a token.
    alternatives: Vec<Vec<Step>>,
    punctuation: TypeSet,
    sentence_ends: TypeSet,
    /// The most tokens that a match can have.
    pub longest: usize,
}

impl Pattern {
    /// An alternative of one word must also have one of the parts of speech in `pos`, if any.
    ///
    /// Alternatives with a word that the corpus lacks are dropped. It is an error if none is left.
    pub fn new(query: &[Vec<Item>], pos: &BTreeSet<String>, types: Types) -> Result<Self> {
        let (mut alternatives, mut unknown) = (Vec::new(), None);
        let mut readings = HashMap::new();
        for items in query {
            let mut rows = vec![Vec::new()];
            for item in items {
                if !readings.contains_key(item) {
                    let found = match readings_of(item, types) {
                        Err(error @ Error::UnknownWord(_)) => {
                            unknown.get_or_insert(error);
                            Vec::new()
                        }
                        found => found?,
                    };
                    readings.insert(item, found);
                }
                rows = syntax::product(&rows, &readings[item], alternatives.len())?;
            }
            let fits = rows.iter().all(|steps| steps.len() <= LONGEST);
            ensure!(fits, Limit, "a phrase has at most {LONGEST} tokens");
            alternatives.append(&mut rows);
        }
        if let Some(error) = unknown.filter(|_| alternatives.is_empty()) {
            return Err(error);
        }
        // Single words are all found in one scan.
        let mut words = Vec::new();
        alternatives.retain(|steps| match &steps[..] {
            [Step::Token(set)] => {
                words.extend(set.members());
                false
            }
            _ => true,
        });
        words.retain(|&id| pos.is_empty() || types.corpus.token(id as usize).has_pos(pos));
        if !words.is_empty() {
            alternatives.push(vec![Step::Token(TypeSet::new(&words).into())]);
        }
        Self::with_gaps(alternatives, types)
    }

    fn with_gaps(alternatives: Vec<Vec<Step>>, types: Types) -> Result<Self> {
        let mut longest = alternatives.iter().map(Vec::len).max().unwrap_or(1);
        let mut marks = Vec::new();
        if alternatives.iter().flatten().any(|step| matches!(step, Step::Gap { .. })) {
            (longest, marks) = (LONGEST, types.filter(|_, term| term == NO_SLOT)?);
        }
        let punctuation = TypeSet::new(&marks);
        let terminals = CodePointSetData::new::<SentenceTerminal>();
        marks
            .retain(|&id| types.corpus.token(id as usize).form.contains(|c| terminals.contains(c)));
        Ok(Self { alternatives, punctuation, sentence_ends: TypeSet::new(&marks), longest })
    }

    /// A bit for each of the first `count` of `tokens`, set where a match may start.
    ///
    /// Of the steps before any gap, the rarest is scanned for, and then the others that are cheap.
    pub fn candidates(&self, tokens: &[u32], count: usize) -> Vec<u64> {
        let mut starts = vec![0; count.div_ceil(64)];
        for steps in &self.alternatives {
            let fixed = steps.iter().map_while(|step| match step {
                Step::Token(set) => Some(set),
                Step::Gap { .. } => None,
            });
            let mut fixed: Vec<_> = fixed.enumerate().collect();
            let sample = &tokens[..tokens.len().min(SAMPLE)];
            fixed.sort_by_cached_key(|(_, set)| (set.count(sample), !set.is_few()));
            let mut masks = vec![u64::MAX; starts.len()];
            for (rank, (offset, set)) in fixed.into_iter().enumerate() {
                let shifted = tokens.get(offset..).unwrap_or_default();
                if rank == 0 || set.is_few() {
                    set.narrow(&shifted[..count.min(shifted.len())], &mut masks);
                }
            }
            starts.iter_mut().zip(masks).for_each(|(all, mask)| *all |= mask);
        }
        starts
    }

    /// The length of the longest alternative that `tokens` begin with. Gaps are as short as can be.
    #[inline]
    pub fn length_at(&self, tokens: &[u32]) -> Option<usize> {
        let tokens = &tokens[..tokens.len().min(LONGEST)];
        let end = |steps: &Vec<Step>| self.end_of(steps, tokens, 0, &mut BTreeSet::new());
        self.alternatives.iter().filter_map(end).max()
    }

    /// Whether a match that lies within `tokens` has a token in `range`.
    pub fn touches(&self, tokens: &[u32], range: Range<usize>) -> bool {
        let mut starts = range.start.saturating_sub(self.longest - 1)..range.end;
        let reaches = |start| {
            self.length_at(&tokens[start..]).is_some_and(|length| start + length > range.start)
        };
        !range.is_empty() && starts.any(reaches)
    }

    /// Punctuation does not count towards a gap's length, so there may be very many ways to reach
    /// one mark. `tried` has the steps left, the place and the gap's words for each way so far.
    fn end_of(
        &self,
        steps: &[Step],
        tokens: &[u32],
        mut at: usize,
        tried: &mut BTreeSet<[usize; 3]>,
    ) -> Option<usize> {
        for (index, step) in steps.iter().enumerate() {
            match step {
                Step::Token(set) => at += set.has(*tokens.get(at)?).then_some(1)?,
                &Step::Gap { least, most } => {
                    let mut words = 0;
                    while words <= most {
                        let is_mark = self.punctuation.has(*tokens.get(at)?);
                        if is_mark && !tried.insert([steps.len() - index, at, words]) {
                            return None;
                        }
                        let rest = || self.end_of(&steps[index + 1..], tokens, at, tried);
                        if let Some(end) = (words >= least).then(rest).flatten() {
                            return Some(end);
                        }
                        if self.sentence_ends.has(tokens[at]) {
                            return None;
                        }
                        (words, at) = (words + usize::from(!is_mark), at + 1);
                    }
                    return None;
                }
            }
        }
        Some(at)
    }
}

/// A query that is itself a word of the corpus, as `:)` or `new york` may be, is not taken apart.
pub fn read(query: &str, types: Types) -> Result<Vec<Vec<Item>>> {
    let has_marks = query.contains(|c: char| "\\()|[]{?".contains(c) || c.is_whitespace());
    let is_term = || types.table.keys.position(&types.table.terms.key(query)).is_some();
    if (has_marks || query == "*") && is_term()
        || !query.is_empty() && query.chars().all(|c| c == '?')
    {
        return Ok(vec![vec![Item::Text(query.to_owned())]]);
    }
    syntax::parse(query)
}

/// The rows of steps that an item may stand for.
fn readings_of(item: &Item, types: Types) -> Result<Vec<Vec<Step>>> {
    let readings = match item {
        &Item::Gap { least, most } => return Ok(vec![vec![Step::Gap { least, most }]]),
        Item::Layers(conditions) => vec![vec![types.of_layers(conditions)?]],
        Item::Text(text) => {
            let parts = types.of_contraction(text)?.or(types.of_pieces(text)?);
            match (types.of_text(text), parts) {
                (Err(Error::UnknownWord(_)), Some(words)) => vec![words],
                (Ok(tokens), Some(words)) if tokens != words => vec![tokens, words],
                (tokens, _) => vec![tokens?],
            }
        }
    };
    let step = |ids: &Vec<u32>| Step::Token(TypeSet::new(ids).into());
    Ok(readings.iter().map(|tokens| tokens.iter().map(step).collect()).collect())
}
