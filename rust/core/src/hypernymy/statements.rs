//! What each match says of which terms.
//!
//! "The sea lion is a marine mammal" states that a sea lion is a marine mammal and a mammal. It
//! also hints that a lion is, which helps inference but is never shown as stated.

use std::cmp::Reverse;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::compounds::Numbering;
use super::doubts::AS_NAME;
use super::grammar::Word;
use super::matcher::{Match, Matcher};
use super::sightings::Span;
use super::sorting::sort_by_key;
use super::usage::Usage;
use crate::Result;
use crate::runtime::{Access, Buffer, Job};

/// How far what is said of a name holds for its first word, which tells a Mary from a Mount.
const FIRST_NAME: f32 = 0.25;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Statement {
    /// The positions of the two heads in the corpus.
    pub places: [u64; 2],
    /// The narrower and the broader term, which differ.
    pub terms: [u32; 2],
    /// Its weight in inference, which is 0 for verbs.
    pub weight: f32,
    /// Its weight as a statement about these very terms, which is 0 for a hint.
    pub direct: f32,
    pub document: u64,
}

/// All statements: by their pair of terms, then the most trusted first, then by place in the text.
/// `usages` are those of the text's words.
pub fn statements(
    matches: &[Match],
    matcher: &Matcher,
    numbering: &Numbering<'_>,
    usages: &[Usage],
    job: &Job,
) -> Result<Buffer<Statement>> {
    let mut all = job.buffer::<Statement>(Access::Random);
    let work = |run: &[Match]| {
        let mut found = Vec::new();
        for matched in run {
            let inferable = f32::from(!matcher.links_verbs(matched.pattern));
            let subjects = subjects(matched, numbering, usages);
            let text = numbering.text;
            // "GNU/Linux is a Linux distribution" does not make Linux one.
            let is_circular = |span: &Span| {
                matched.extents[0].longest() == 0
                    && span.clone().any(|at| text.word_at(at) == matched.words[0])
            };
            let spans = matched.broader_spans(text).filter(|span| !is_circular(span));
            let compounds = spans.filter_map(|span| numbering.compound(span));
            for broader in numbering.word(matched.words[1]).into_iter().chain(compounds) {
                for (narrower, share, direct) in subjects.into_iter().flatten() {
                    let weight = matched.weight * share;
                    found.push(Statement {
                        places: matched.places,
                        terms: [narrower, broader],
                        weight: weight * inferable,
                        direct: weight * f32::from(direct),
                        document: matched.document.into(),
                    });
                }
            }
        }
        found.retain(|statement| statement.terms[0] != statement.terms[1]);
        Ok(found)
    };
    job.ordered(matches.chunks(1 << 13), work, |found| all.extend(&found))?;
    let order = |statement: &Statement| {
        let joined = |[high, low]: [u32; 2]| u64::from(high) << 32 | u64::from(low);
        let trust = joined([statement.direct, statement.weight].map(f32::to_bits));
        (joined(statement.terms), Reverse(trust), statement.places)
    };
    sort_by_key(&mut all, order, job)?;
    Ok(all)
}

/// The narrower terms of a match, each with its share of the weight and whether it is meant itself.
fn subjects(
    matched: &Match,
    numbering: &Numbering<'_>,
    usages: &[Usage],
) -> [Option<(u32, f32, bool)>; 3] {
    let text = numbering.text;
    let whole =
        matched.narrower_spans().find_map(|span| Some((span.start, numbering.compound(span)?)));
    let head = numbering.word(matched.words[0]).filter(|_| matched.words[0] != matched.words[1]);
    let as_name = text.has_mark(matched.places[0], Word::CAPITAL);
    let share = |term| if as_name && !numbering.is_name(term) { AS_NAME } else { 1.0 };
    let first = whole
        .filter(|_| as_name)
        .map(|(start, _)| text.word_at(start))
        .filter(|&word| usages[word as usize].is_name())
        .and_then(|word| numbering.word(word));
    [
        whole.map(|(_, term)| (term, share(term), true)),
        head.filter(|_| matched.head_share > 0.0)
            .map(|term| (term, matched.head_share, whole.is_none())),
        first.map(|term| (term, FIRST_NAME, false)),
    ]
}

/// The runs of sorted statements that have the same pair of terms.
pub fn by_link(statements: &[Statement]) -> impl Iterator<Item = &[Statement]> {
    statements.chunk_by(|a, b| a.terms == b.terms)
}

/// The sorted statements of the links that begin in `run`.
pub fn whole_links(statements: &[Statement], run: Range<usize>) -> &[Statement] {
    let next_link = |place: usize| match place.checked_sub(1) {
        Some(before) => statements.partition_point(|other| other.terms <= statements[before].terms),
        None => 0,
    };
    &statements[next_link(run.start)..next_link(run.end)]
}
