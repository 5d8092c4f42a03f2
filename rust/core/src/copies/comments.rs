//! What a copy adds before or after the text that it repeats, such as a comment on a repost.

use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashSet;

use super::BLOCK;
use super::alignment::Aligner;
use super::text::Texts;
use crate::corpus::{Corpus, NO_HEAD, SPACED};
use crate::runtime::{Access, Job};
use crate::{Result, ensure};

/// The fewest words of a comment that no `RT @name` follows. Fewer are a credit, as `via @ann` is.
const SHORTEST: usize = 3;

/// A copy's own words, and the tokens between them that repeat its original.
struct Comment {
    document: u32,
    words: Vec<u32>,
    repeated: Range<usize>,
}

/// The corpus with each copy that has a comment cut down to it, and the numbers of those copies.
///
/// `originals` are as [`originals`](super::originals) gives them. Comments are reposted too, so
/// of an original's copies with the same comment only the first has it.
pub fn cut_to_comments(
    corpus: &Corpus,
    originals: &[u32],
    job: &Job,
) -> Result<(Corpus, Vec<u32>)> {
    let is_known = |&original: &u32| (original as usize) < originals.len();
    let fits = originals.len() == corpus.document_count() && originals.iter().all(is_known);
    ensure!(fits, Input, "give an original for each document");
    let texts = Texts::new(corpus, job)?;
    let copies = Vec::from_iter((0..).zip(originals).filter(|&(copy, &first)| copy != first));
    let find = |aligner: &mut Aligner, copies: &[(u32, &u32)]| {
        let mut comments = Vec::new();
        for &(copy, &original) in copies {
            job.check()?;
            comments.extend(comment(&texts, copy, original, aligner));
        }
        Ok(comments)
    };
    let (mut seen, mut documents, mut cuts) = (HashSet::new(), Vec::new(), Vec::new());
    job.ordered_with(copies.chunks(BLOCK), Aligner::default, find, |comments| {
        for Comment { document, words, repeated } in comments {
            if seen.insert((originals[document as usize], words)) {
                documents.push(document);
                cuts.push(repeated);
            }
        }
        Ok(())
    })?;
    Ok((if cuts.is_empty() { corpus.clone() } else { without(corpus, &cuts, job)? }, documents))
}

fn comment(texts: &Texts, document: u32, original: u32, aligner: &mut Aligner) -> Option<Comment> {
    let shared = aligner.shared_stretch(texts, document, original)?;
    let (mut words, mut original_words) = (Vec::new(), Vec::new());
    texts.read(document as usize, &mut words);
    texts.read(original as usize, &mut original_words);
    let if_enough = |count: usize| if count < SHORTEST { 0 } else { count };
    let before = texts.marker_in(&words[..shared.start]).unwrap_or(if_enough(shared.start));
    // Where the post itself is missing, the original is a repost and may have this very comment.
    let is_repeated = words.get(..=before).is_some_and(|start| original_words.starts_with(start));
    let before = if is_repeated { 0 } else { before };
    let after = if_enough(words.len() - shared.end);
    let repeated = before..words.len() - after;
    (before + after > 0).then(|| {
        words.drain(repeated.clone());
        Comment { document, words, repeated: texts.span_of(document as usize, repeated) }
    })
}

/// The same documents without the tokens in `cuts`, which ascend. A cut ends its line.
fn without(corpus: &Corpus, cuts: &[Range<usize>], job: &Job) -> Result<Corpus> {
    let (old_tokens, old_heads) = (corpus.tokens.load(job)?, corpus.heads.load(job)?);
    let mut tokens = job.buffer(Access::Sequential).expecting(old_tokens.len());
    let (mut heads, mut line_numbers) =
        (job.buffer(Access::Sequential), job.buffer(Access::Sequential));
    // For each old line and for the end, how many new lines come before.
    let (mut lines, mut places) =
        (job.zeros::<u64>(Access::Sequential, 1)?, job.zeros::<u64>(Access::Sequential, 1)?);
    let mut cuts = cuts.iter().peekable();
    for (line, &number) in corpus.lines.load(job)?.windows(2).zip(corpus.line_numbers.load(job)?) {
        job.check()?;
        let (mut start, end) = (line[0] as usize, line[1] as usize);
        while start < end {
            while cuts.next_if(|cut| cut.end <= start).is_some() {}
            let cut = cuts.peek().map_or(end..end, |&cut| cut.clone());
            let kept = start..cut.start.min(end);
            if !kept.is_empty() {
                tokens.push(old_tokens[start] | SPACED)?;
                tokens.extend(&old_tokens[start + 1..kept.end])?;
                for (position, &head) in (start..).zip(old_heads.get(kept.clone()).unwrap_or(&[])) {
                    let stays = kept.contains(&position.wrapping_add_signed(head as isize));
                    heads.push(if stays { head } else { NO_HEAD })?;
                }
                lines.push(tokens.len() as u64)?;
                line_numbers.push(number)?;
            }
            start = cut.end;
        }
        places.push(line_numbers.len() as u64)?;
    }
    let moved = |bounds: &[u64]| Vec::from_iter(bounds.iter().map(|&line| places[line as usize]));
    let mut paragraphs = moved(corpus.paragraphs.load(job)?);
    paragraphs.dedup();
    Ok(Corpus {
        tokens: tokens.into(),
        heads: heads.into(),
        lines: lines.into(),
        line_numbers: line_numbers.into(),
        paragraphs: paragraphs.into(),
        documents: moved(corpus.documents.load(job)?).into(),
        cache: Arc::default(),
        ..corpus.clone()
    })
}
