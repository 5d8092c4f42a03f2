//! Finding a word in the text.

use std::ops::Range;

use serde::Deserialize;

use super::{Corpus, NO_SLOT, STOPPED, TermTable, Terms, type_of};
use crate::runtime::cpu::{bit_mask, set_bits, vectorized};
use crate::runtime::{Job, chunks};
use crate::{Result, ensure};

/// Up to this many types, comparing every token with each is quicker than looking it up.
const FEW_TYPES: usize = 128;
/// Where each occurrence reaches further than this many words, each checks for interruption.
const FAR: usize = 100;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Query {
    pub word: String,
    /// Another word that must be within `window` words, in the same line.
    pub near: Option<String>,
    pub window: usize,
    /// How many words to show on each side.
    pub width: usize,
    pub limit: Option<usize>,
    pub terms: Terms,
}

/// One occurrence, with the text as written.
pub struct Hit {
    pub left: String,
    pub word: String,
    pub right: String,
    pub source: String,
    pub document: usize,
    pub position: usize,
}

impl Corpus {
    /// The first occurrences of a word, in the order of the text.
    pub fn concordance(&self, query: &Query, job: &Job) -> Result<Vec<Hit>> {
        // Stop words are still in the text, and can be looked up like any other.
        let terms = Terms { stop_words: Default::default(), ..query.terms.clone() };
        let table = self.term_table(&terms, job)?;
        self.check_pos(&terms.target_pos)?;
        self.check_pos(&terms.context_pos)?;
        let mut wanted = self.types_of(&query.word, &table)?;
        wanted.retain(|&id| self.token(id as usize).has_pos(&terms.target_pos));
        let mut near = query.near.as_ref().map(|word| self.types_of(word, &table)).transpose()?;
        if let Some(near) = &mut near {
            near.retain(|&id| self.token(id as usize).has_pos(&terms.context_pos));
        }
        let limit = query.limit.unwrap_or(usize::MAX);
        let check = |reach: usize| if reach > FAR { job.check() } else { Ok(()) };
        let search = |run: Range<usize>| {
            let mut found = Vec::new();
            for position in self.positions(run, &wanted)? {
                if found.len() == limit {
                    break;
                }
                if let Some(near) = &near {
                    check(query.window)?;
                    if !self.is_near(position, near, query.window, &table)? {
                        continue;
                    }
                }
                found.push(position);
            }
            Ok(found)
        };
        // Stretches grow, so that a common word is answered from the start of the text.
        let (mut positions, mut start) = (Vec::new(), 0);
        while start < self.tokens.len() && positions.len() < limit {
            let end = self.tokens.len().min(start * 2 + (1 << 17));
            positions.extend(job.map(chunks(start..end, 1 << 18), search)?.concat());
            start = end;
        }
        positions.truncate(limit);
        let hit = |&at: &usize| check(query.width).and_then(|()| self.hit(at, query.width, &table));
        let show = |run: &[usize]| run.iter().map(hit).collect::<Result<Vec<_>>>();
        let hits = job.map(positions.chunks(1 << 10), show)?;
        Ok(hits.into_iter().flatten().collect())
    }

    /// The occurrence at `position`, with up to `width` words on each side.
    pub fn hit(&self, position: usize, width: usize, table: &TermTable) -> Result<Hit> {
        let shown = self.reach(position, width, table)?;
        let line = self.line_at(position)?;
        let word = self.written_span(position)?;
        Ok(Hit {
            left: self.text(self.written_span(shown.start)?.start..word.start)?,
            right: self.text(word.end..shown.end.max(word.end))?,
            word: self.text(word)?,
            source: self.source(line)?,
            document: self.document_of(line)?,
            position,
        })
    }

    /// The types that count as `word`, ascending. Failing that, those that count as a token
    /// spelled `word` does.
    fn types_of(&self, word: &str, table: &TermTable) -> Result<Vec<u32>> {
        let (spelling, of_type) = (table.terms.spelling(), table.of_type.verified());
        let folded = spelling.fold(word);
        let key = table.terms.stem_of(&folded);
        let mut terms: Vec<u32> = table.keys.position(&key).into_iter().collect();
        if terms.is_empty() && table.terms.renames() {
            let spelled = |&id: &usize| spelling.fold(self.token(id).form) == folded;
            terms = (0..of_type.len())
                .filter(spelled)
                .map(|id| of_type[id])
                .filter(|&it| it < STOPPED)
                .collect();
        }
        let hint = if word.trim().contains([' ', '-']) {
            ": give one word, and the other as near="
        } else {
            ""
        };
        ensure!(
            !terms.is_empty(),
            UnknownWord,
            "the word {word:?} does not occur in the corpus{hint}"
        );
        terms.sort_unstable();
        terms.dedup();
        Ok((0..)
            .zip(of_type)
            .filter(|(_, term)| terms.binary_search(term).is_ok())
            .map(|(id, _)| id)
            .collect())
    }

    /// The positions in `run` of tokens of these types, which must ascend.
    fn positions(&self, run: Range<usize>, types: &[u32]) -> Result<Vec<usize>> {
        let tokens = self.tokens.get(run.clone())?;
        let (blocks, rest) =
            if types.len() <= FEW_TYPES { tokens.as_chunks::<64>() } else { (&[][..], tokens) };
        let mut found = Vec::new();
        vectorized(
            #[inline(always)]
            || {
                for (index, block) in blocks.iter().enumerate() {
                    let mut hits = 0;
                    for &id in types {
                        hits |= bit_mask(block, |token| type_of(token) as u32 == id);
                    }
                    found.extend(set_bits(hits).map(|bit| run.start + index * 64 + bit));
                }
            },
        );
        let last = (run.end - rest.len()..).zip(rest);
        found.extend(last.filter(|&(_, &token)| is_among(token, types)).map(|(at, _)| at));
        Ok(found)
    }

    fn is_near(
        &self,
        position: usize,
        types: &[u32],
        window: usize,
        table: &TermTable,
    ) -> Result<bool> {
        let span = self.reach(position, window, table)?;
        let mut tokens = span.clone().zip(self.tokens.get(span)?);
        Ok(tokens.any(|(at, &token)| at != position && is_among(token, types)))
    }

    /// The tokens of the line that are within `words` words of `position`.
    fn reach(&self, position: usize, words: usize, table: &TermTable) -> Result<Range<usize>> {
        let line = self.line_span(self.line_at(position)?)?;
        let beyond = |positions: &mut dyn Iterator<Item = usize>| -> Result<Option<usize>> {
            let mut seen = 0;
            for at in positions {
                let term = table.of_type.verified()[type_of(self.tokens.get(at..at + 1)?[0])];
                seen += usize::from(term != NO_SLOT);
                if seen > words {
                    return Ok(Some(at));
                }
            }
            Ok(None)
        };
        let start = beyond(&mut (line.start..position).rev())?.map_or(line.start, |at| at + 1);
        Ok(start..beyond(&mut (position + 1..line.end))?.unwrap_or(line.end))
    }
}

fn is_among(token: u32, types: &[u32]) -> bool {
    types.binary_search(&(type_of(token) as u32)).is_ok()
}
