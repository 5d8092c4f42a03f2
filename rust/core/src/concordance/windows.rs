//! The words around hits.

use hashbrown::HashSet;
use serde::{Deserialize, Deserializer};

use super::Hits;
use crate::Result;
use crate::corpus::{NO_SLOT, STOPPED, type_of};
use crate::runtime::Job;
use crate::words::Spelling;

/// Which words around a hit are its collocates.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Neighbourhood {
    pub left: usize,
    pub right: usize,
    /// Words that keep their slots but are never listed, whatever their case.
    #[serde(deserialize_with = "folded")]
    pub stop_words: HashSet<String>,
}

/// A token near a hit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Neighbour {
    pub hit: usize,
    pub position: usize,
}

fn folded<'de, D: Deserializer<'de>>(list: D) -> std::result::Result<HashSet<String>, D::Error> {
    let words = Vec::<String>::deserialize(list)?;
    Ok(words.iter().map(|word| Spelling::PLAIN.fold(word).into_owned()).collect())
}

impl Hits {
    /// Calls `visit` with each word in a hit's window and its type, in the order of the hits,
    /// which must be that of the text.
    ///
    /// A word that is in two windows is visited once, so no word is seen near the hits more often
    /// than it occurs (Evert's surface co-occurrence). The hits' own words are never visited.
    pub(super) fn each_neighbour(
        &self,
        around: &Neighbourhood,
        job: &Job,
        mut visit: impl FnMut(Neighbour, usize),
    ) -> Result<()> {
        let (of_type, mut units, mut covered) = (self.table.of_type.verified(), self.units(), 0);
        for hit in 0..self.len() {
            if hit % (1 << 12) == 0 {
                job.check()?;
            }
            let span = self.span(hit);
            let unit = units.seek(span.start).1;
            let next = if hit + 1 < self.len() { self.span(hit + 1).start } else { unit.end };
            let free = unit.start.max(covered)..unit.end.min(next);
            let (before, after) = self.corpus.sides(&span, &free)?;
            let left = self.table.reach(before.iter().rev(), around.left);
            let right = self.table.reach(after.iter(), around.right);
            let before = (span.start - left..).zip(&before[before.len() - left..]);
            for (position, &token) in before.chain((span.end..).zip(&after[..right])) {
                if of_type[type_of(token)] != NO_SLOT {
                    visit(Neighbour { hit, position }, type_of(token));
                }
            }
            covered = span.end + right;
        }
        Ok(())
    }

    /// The term of a word's type, unless it is dropped or its part of speech is no context.
    #[inline]
    pub(super) fn context_term(&self, type_id: usize) -> Option<usize> {
        let (term, pos) = (self.table.of_type.verified()[type_id], &self.table.terms.context_pos);
        let passes = term < STOPPED && (pos.is_empty() || self.corpus.token(type_id).has_pos(pos));
        passes.then_some(term as usize)
    }

    pub(super) fn is_stopped(&self, term: usize, around: &Neighbourhood) -> bool {
        let name = self.table.name(term);
        let tagged = name.rsplit_once('_').filter(|_| self.table.terms.tag);
        around.stop_words.contains(&*Spelling::PLAIN.fold(tagged.map_or(name, |(word, _)| word)))
    }
}
