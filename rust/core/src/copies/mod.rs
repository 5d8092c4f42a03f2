//! Which documents repeat another, word for word or nearly, and which share a subject.
//!
//! MinHash sketches propose a few rivals for each document, so time is linear however large a
//! family of similar documents is. Only aligning two texts decides that they are copies.

mod alignment;
mod comments;
mod families;
mod links;
mod negation;
mod sketch;
mod text;

use hashbrown::HashSet;

pub use comments::cut_to_comments;
pub use links::links;

use crate::corpus::{Corpus, Unit, type_of};
use crate::runtime::{Access, Buffer, Job};
use crate::{Result, ensure};
use alignment::{Aligner, LEAST_QUOTED};
use families::{Families, around_centres};
use sketch::{BANDS, Sketch, sketches};
use text::Texts;

/// The group or unit of a document that does not count.
pub const LEFT_OUT: u32 = u32::MAX;
/// Pairs in one piece of work.
const BLOCK: usize = 1 << 8;

/// For each document, the first one of its group that has the same text or nearly: often itself.
/// A repost that is marked as one is the original only if its set has no other text. The second
/// result is how many are so marked.
///
/// `groups` has a number for each document. A text of under `shortest` words is nobody's copy.
pub fn originals(
    corpus: &Corpus,
    groups: &[u32],
    shortest: u32,
    job: &Job,
) -> Result<(Vec<u32>, usize)> {
    ensure!(groups.len() == corpus.document_count(), Input, "give a group for each document");
    let texts = Texts::new(corpus, job)?;
    let sketches = sketches(&texts, groups, job)?;
    let mut families = Families::new(groups.len());
    let (mut identical, mut similar) = (families.clone(), Vec::new());
    let mut rivals = Vec::from_iter(0..groups.len() as u32);
    rivals.retain(|&document| sketches[document as usize].length >= shortest);
    rivals.sort_by_key(|&document| sketches[document as usize].quoted());

    job.begin("finding copies", BANDS as u64);
    let mut tried = HashSet::new();
    for band in 0..BANDS {
        let mut pairs = proposals(&rivals, &sketches, band, job)?;
        pairs.retain(|&[a, b]| {
            groups[a as usize] == groups[b as usize]
                && families.first(a) != families.first(b)
                && tried.insert([a, b])
        });
        let align = |aligner: &mut Aligner, pairs: &[[u32; 2]]| {
            let mut copies = Vec::new();
            for &pair in pairs {
                job.check()?;
                copies.extend(aligner.are_copies(&texts, pair).then_some(pair));
            }
            Ok(copies)
        };
        let join = |copies: Vec<[u32; 2]>| {
            similar.extend(copies.into_iter().filter(|&pair| families.join(pair)));
            Ok(())
        };
        job.ordered_with(pairs.chunks(BLOCK), Aligner::default, align, join)?;
        if band == 0 {
            // The first band is the whole text, so these would only repeat their originals' work.
            rivals.retain(|&document| families.first(document) == document);
            rivals.retain(|&document| sketches[document as usize].quoted() >= LEAST_QUOTED as u32);
            (identical, similar) = (families.clone(), Vec::new());
        }
        job.advance(1);
    }
    similar.sort_by_cached_key(|pair| families.first(pair[0]));
    let trees =
        Vec::from_iter(similar.chunk_by(|a, b| families.first(a[0]) == families.first(b[0])));
    let mut copies = identical;
    for pair in around_centres(&trees, &texts, &sketches, job)? {
        copies.join(pair);
    }
    let firsts = Vec::from_iter((0..groups.len() as u32).map(|document| copies.first(document)));
    let mut originals = firsts.clone();
    for (document, &first) in firsts.iter().enumerate().rev() {
        if sketches[document].preamble == 0 {
            originals[first as usize] = document as u32;
        }
    }
    let marked = sketches.iter().filter(|sketch| sketch.preamble > 0).count();
    Ok((firsts.iter().map(|&first| originals[first as usize]).collect(), marked))
}

/// The corpus with the frequencies that it would have without the documents that are left out.
pub(crate) fn discounted(
    corpus: &Corpus,
    is_left_out: impl Fn(usize) -> bool,
    job: &Job,
) -> Result<Corpus> {
    let mut documents = (0..corpus.document_count()).filter(|&own| is_left_out(own)).peekable();
    if documents.peek().is_none() {
        return Ok(corpus.clone());
    }
    let bounds = corpus.bounds(Unit::Document, job)?;
    let (bounds, mut frequencies) = (bounds.verified(), corpus.type_frequencies(job)?.to_vec());
    for document in documents {
        job.check()?;
        for &token in corpus.tokens.get(bounds[document] as usize..bounds[document + 1] as usize)? {
            frequencies[type_of(token)] -= 1;
        }
    }
    corpus.clone().with_type_frequencies(frequencies.into())
}

/// Pairs of `rivals`, which are sorted by length, that agree in a band and look alike in the rest.
///
/// Among those that agree, each is paired with the one before it and with the shortest, which is
/// the likeliest to be what the others quote.
fn proposals(rivals: &[u32], sketches: &[Sketch], band: usize, job: &Job) -> Result<Vec<[u32; 2]>> {
    let mut keyed: Buffer<u64> = job.zeros(Access::Random, rivals.len())?;
    for ((entry, &document), place) in keyed.iter_mut().zip(rivals).zip(0..) {
        *entry = u64::from(sketches[document as usize].key(band)) << 32 | place;
    }
    job.check()?;
    keyed.sort_unstable();
    let mut pairs = Vec::new();
    for bucket in keyed.chunk_by(|a, b| a >> 32 == b >> 32) {
        let document = |at: usize| rivals[bucket[at] as u32 as usize];
        for later in 1..bucket.len() {
            let both = [0, later - 1].map(|earlier| [document(earlier), document(later)]);
            let alike = |&[a, b]: &[u32; 2]| sketches[a as usize].resembles(&sketches[b as usize]);
            pairs.extend(both.into_iter().take(later).filter(alike));
        }
    }
    Ok(pairs)
}
