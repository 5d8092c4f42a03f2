//! The word sequences that are worth counting: those that are several times a whole noun phrase.

use std::ops::Range;

use hashbrown::HashSet;

use super::LONGEST;
use super::roles::{ARTICLE, BOUND, LINK, MODIFIER, NOMINAL, POSSESSIVE, Role, lines_within};
use crate::Result;
use crate::corpus::{Corpus, type_of};
use crate::phrases::fingerprint;
use crate::runtime::{Access, Job, chunks, cpu};

/// One use of each sequence that stands whole at least `least` times, and of a few that do not.
/// With `inner`, the parts of a run of nominal words count as standing whole too.
///
/// A table of bytes counts the sequences by their hashes, so rare ones take no room of their own.
pub fn seeds(
    corpus: &Corpus,
    terms: &[u32],
    roles: &[Role],
    least: u8,
    inner: bool,
    job: &Job,
) -> Result<Vec<Range<usize>>> {
    let (tokens, lines) = (corpus.tokens.load(job)?, corpus.lines.load(job)?);
    job.begin("finding phrases", tokens.len() as u64);
    let list = |edges: &mut Vec<u32>, run: Range<usize>| {
        job.advance(run.len() as u64);
        let mut found = Vec::with_capacity(run.len() / 4);
        for (_, span) in lines_within(lines, run) {
            let line = &tokens[span.clone()];
            whole_sequences(line, roles, inner, edges, |sequence| {
                let words = line[sequence.clone()].iter().map(|&token| terms[type_of(token)]);
                found.push((
                    fingerprint(words),
                    span.start + sequence.start..span.start + sequence.end,
                ));
            });
        }
        Ok(found)
    };
    let size = (tokens.len() / 4).next_power_of_two().max(1 << 12);
    let mut tallies = job.zeros::<u8>(Access::Random, size)?;
    let (mut known, mut seeds) = (HashSet::new(), Vec::new());
    job.ordered_with(chunks(0..tokens.len(), 1 << 16), Vec::new, list, |found| {
        let (tallies, slot) = (&mut *tallies, |hash: u64| (hash >> 8) as usize % size);
        for (index, (hash, span)) in found.iter().enumerate() {
            cpu::prefetch(tallies, found.get(index + 16).map_or(0, |(hash, _)| slot(*hash)));
            let tally = &mut tallies[slot(*hash)];
            *tally = tally.saturating_add(1);
            if *tally >= least && known.insert(*hash) {
                seeds.push(span.clone());
            }
        }
        Ok(())
    })?;
    Ok(seeds)
}

/// Each run of nominal words, each two runs with a link between them, and either of those with the
/// possessive before it.
#[inline]
fn whole_sequences(
    line: &[u32],
    roles: &[Role],
    inner: bool,
    edges: &mut Vec<u32>,
    mut each: impl FnMut(Range<usize>),
) {
    let role = |index: usize| roles[type_of(line[index])];
    // Listing where runs start and end costs no branch.
    edges.resize(edges.len().max(line.len() + 2), 0);
    let (mut count, mut inside) = (0, false);
    for (index, &token) in (0..).zip(line) {
        let nominal = roles[type_of(token)] & NOMINAL != 0;
        edges[count] = index;
        count += usize::from(nominal != inside);
        inside = nominal;
    }
    edges[count] = line.len() as u32;

    let mut previous: Option<Range<usize>> = None;
    for &[start, end] in edges[..count + usize::from(inside)].as_chunks().0 {
        let (start, end) = (start as usize, end as usize);
        let is_linked = |before: &Range<usize>| {
            let gap = start - before.end;
            role(before.end) & LINK != 0 && (gap == 1 || gap == 2 && role(start - 1) & ARTICLE != 0)
        };
        let linked = previous.filter(is_linked).map(|before| before.start);
        previous = Some(start..end);
        let lasts = if inner { start + 1..end } else { 0..0 };
        for last in lasts.filter(|&last| role(last) & MODIFIER == 0) {
            (start.max(last.saturating_sub(2))..last).for_each(|first| each(first..last + 1));
        }
        if role(end - 1) & MODIFIER != 0 {
            continue;
        }
        for first in [Some(start), linked].into_iter().flatten() {
            let first = first.saturating_sub(usize::from(role(first) & BOUND != 0));
            if (2..=LONGEST).contains(&(end - first)) {
                each(first..end);
            }
            if first > 0 && role(first - 1) & POSSESSIVE != 0 && end - first < LONGEST {
                each(first - 1..end);
            }
        }
    }
}
