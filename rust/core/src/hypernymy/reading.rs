//! The one pass over the text that finds its matches, its phrases and the uses of its verbs.

use std::ops::Range;

use super::grammar::{Around, Line, Text};
use super::matcher::{Match, Matcher};
use super::sightings::{Piles, Sighted, ends_phrase};
use super::usage::Usage;
use super::verbs::{Arguments, Forms, VerbUses, acts_as_verb};
use crate::Result;
use crate::corpus::Corpus;
use crate::runtime::{Access, Buffer, Job, chunks};

/// A longer line is read so many tokens at a time.
const PIECE: usize = 1 << 16;

pub struct Findings {
    /// Every match between two different terms, in the order of the text.
    pub matches: Buffer<Match>,
    pub sightings: Piles,
    pub arguments: Arguments,
}

/// `usages` are those of the text's words.
pub fn read<'a>(
    corpus: &Corpus,
    text: &Text<'a>,
    matcher: &Matcher,
    (forms, usages): (&Forms, &[Usage]),
    job: &Job,
) -> Result<Findings> {
    job.begin("matching patterns", text.tokens.len() as u64);
    let (anchors, verbs) = (matcher.anchors(), forms.numbers());
    let work = |last_uses: &mut Option<_>, run: Range<usize>| {
        let (mut matches, mut uses) = (Vec::new(), VerbUses::default());
        let mut sighted = Sighted::new(text, run.start, last_uses, job)?;
        let (mut places, mut sides) = Default::default();
        let lines = run.clone().zip(text.lines(run, job));
        let in_pieces = |own: (usize, Line<'a>)| {
            chunks(0..own.1.tokens.len(), PIECE).map(move |piece| (own, piece))
        };
        for ((number, line), piece) in lines.flat_map(in_pieces) {
            if piece.start > 0 {
                job.check()?;
            }
            line.list(
                piece,
                #[inline(always)]
                move |around: Around| {
                    let [_, before, word, ..] = around;
                    let may_match = anchors.may_have(word) | before.may_introduce(word);
                    [may_match, ends_phrase(around), acts_as_verb(around)]
                },
                &mut places,
            );
            let [anchored, heads, acting] = &places;
            sighted.read(&line, heads);
            uses.read(text, &line, acting, &verbs);
            matcher.scan(&line, anchored, &mut sides, |reading, pattern| {
                let known = (usages, &forms.infinitives[..]);
                if let Some(matched) = matcher.describe(text, &line, reading, pattern, known) {
                    let document = corpus.document_of(number)? as u32;
                    matches.push(Match { document, ..matched });
                }
                Ok(())
            })?;
        }
        Ok((matches, sighted.found, uses))
    };
    let mut all = Findings {
        matches: job.buffer(Access::Random),
        sightings: Piles::new(job),
        arguments: Arguments::new(forms, job),
    };
    job.ordered_with(
        text.runs(),
        || None,
        work,
        |(matches, sightings, uses)| {
            all.matches.extend(&matches)?;
            all.sightings.add(&sightings)?;
            all.arguments.add(&uses)
        },
    )?;
    matcher.confirm(&mut all.matches, text);
    all.arguments.sort(job)?;
    Ok(all)
}
