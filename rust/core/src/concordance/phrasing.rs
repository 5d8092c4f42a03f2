//! The phrase that a collocate usually stands in, so that a list says `ad hoc` and not `hoc`.

use std::cmp::Reverse;

use super::windows::Neighbour;
use super::{Hits, Neighbourhood};
use crate::Result;
use crate::corpus::{STOPPED, type_of};

/// The most words that are added on each side.
const REACH: isize = 6;
/// Fewer uses can agree by chance.
const FEWEST_USES: usize = 3;

impl Hits {
    /// The words that over half of the `uses` of `term` stand in, and one of those uses.
    ///
    /// The phrase may take in the hit. It has no punctuation, and no stop word at either end.
    pub(super) fn usual_phrase(
        &self,
        term: usize,
        mut uses: Vec<Neighbour>,
        around: &Neighbourhood,
    ) -> Result<(String, Neighbour)> {
        let least = (uses.len() / 2 + 1).max(FEWEST_USES);
        let mut phrase = vec![term];
        for direction in [-1, 1] {
            let (mut added, mut agreeing) = (Vec::new(), uses.clone());
            for offset in (1..=REACH).map(|distance| direction * distance) {
                let commonest = self.commonest_at(&agreeing, offset)?;
                let Some((next, those)) = commonest.filter(|(_, those)| those.len() >= least)
                else {
                    break;
                };
                added.push(next);
                agreeing = those;
                if !self.is_stopped(next, around) {
                    phrase.append(&mut added);
                    uses.clone_from(&agreeing);
                }
            }
            if direction < 0 {
                phrase.reverse();
            }
        }
        let words = Vec::from_iter(phrase.into_iter().map(|term| self.table.name(term)));
        Ok((words.join(" "), uses[uses.len() / 2]))
    }

    /// The commonest term at `offset` from the uses in their lines, and the uses that have it.
    fn commonest_at(
        &self,
        uses: &[Neighbour],
        offset: isize,
    ) -> Result<Option<(usize, Vec<Neighbour>)>> {
        let (mut found, mut units) = (Vec::new(), self.units());
        for &neighbour in uses {
            let position = neighbour.position.wrapping_add_signed(offset);
            if units.seek(neighbour.position).1.contains(&position) {
                let token = self.corpus.tokens.get(position..position + 1)?[0];
                found.push((self.table.of_type.verified()[type_of(token)], neighbour));
            }
        }
        found.retain(|&(term, _)| term < STOPPED);
        found.sort_by_key(|&(term, _)| term);
        let commonest = found.chunk_by(|a, b| a.0 == b.0).min_by_key(|same| Reverse(same.len()));
        Ok(commonest.map(|same| (same[0].0 as usize, same.iter().map(|one| one.1).collect())))
    }
}
