//! The stretches of text that a window stays within.

use std::ops::Range;

use icu_segmenter::SentenceSegmenter;
use icu_segmenter::options::SentenceBreakInvariantOptions;
use serde::{Deserialize, Serialize};

use super::{Corpus, SPACED, Split, type_of};
use crate::Result;
use crate::runtime::{Access, Job, chunks_by_cost};
use crate::storage::Array;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    Sentence,
    #[default]
    Line,
    Paragraph,
    Document,
}

/// Titles after which a full stop does not end the sentence, although a capital follows.
const TITLES: [&str; 10] = ["Mr", "Mrs", "Ms", "Dr", "Prof", "St", "Rev", "Gen", "Capt", "vs"];

impl Corpus {
    /// Unit `i` is the tokens `bounds[i]..bounds[i + 1]`.
    pub fn bounds(&self, unit: Unit, job: &Job) -> Result<Array<u64>> {
        let lines = self.lines.load(job)?;
        let first_lines = match unit {
            Unit::Sentence if self.split != Split::Annotated => return self.sentence_bounds(job),
            Unit::Sentence | Unit::Line => return Ok(self.lines.clone()),
            Unit::Paragraph => self.paragraphs.load(job)?,
            Unit::Document => self.documents.load(job)?,
        };
        let mut bounds = job.zeros(Access::Sequential, first_lines.len())?;
        bounds.iter_mut().zip(first_lines).for_each(|(bound, &line)| *bound = lines[line as usize]);
        Ok(bounds.into())
    }

    fn sentence_bounds(&self, job: &Job) -> Result<Array<u64>> {
        let lines = self.lines.all()?;
        job.begin("finding sentences", self.tokens.len() as u64);
        let mut bounds = job.zeros(Access::Sequential, 1)?;
        let find = |run: Range<usize>| {
            let mut ends = Vec::new();
            for line in run {
                let span = self.line_span(line)?;
                job.advance(span.len() as u64);
                self.sentence_ends(span, &mut ends, job)?;
            }
            Ok(ends)
        };
        let runs =
            chunks_by_cost(0..self.line_count(), 1 << 16, |line| lines[line + 1] - lines[line]);
        job.ordered(runs, find, |ends| bounds.extend(&ends))?;
        Ok(bounds.into())
    }

    /// Appends the end of each sentence in a line, by the Unicode rules and the list of titles.
    fn sentence_ends(&self, line: Range<usize>, ends: &mut Vec<u64>, job: &Job) -> Result<()> {
        /// A long line is segmented in stretches, each starting at the last sentence found.
        const STRETCH: usize = 1 << 16;
        let segmenter = SentenceSegmenter::new(SentenceBreakInvariantOptions::default());
        let mut start = line.start;
        while start < line.end {
            if start > line.start {
                job.check()?;
            }
            let end = line.end.min(start + STRETCH);
            let tokens = self.tokens.get(start..end)?;
            let text = self.text(start..end)?;
            let (mut index, mut offset, mut last) = (0, 0, end);
            for boundary in segmenter.segment_str(&text).filter(|&at| 0 < at && at < text.len()) {
                // Moves on to the first token that begins at the boundary or after it.
                let before = index;
                while let Some(&token) = tokens.get(index)
                    && let begin = offset + usize::from(index > 0 && token & SPACED != 0)
                    && begin < boundary
                {
                    (index, offset) = (index + 1, begin + self.token(type_of(token)).form.len());
                }
                if before < index && index < tokens.len() && !ends_in_title(&text[..boundary]) {
                    last = start + index;
                    ends.push(last as u64);
                }
            }
            start = if end == line.end { end } else { last };
        }
        ends.push(line.end as u64);
        Ok(())
    }
}

/// Whether the text ends in the full stop of a title or an initial.
fn ends_in_title(text: &str) -> bool {
    let stop = text.trim_end().strip_suffix('.');
    let word = stop.and_then(|text| text.rsplit(|c: char| !c.is_alphanumeric()).next());
    let initial = |word: &str| {
        word.chars().count() == 1 && word != "I" && word.starts_with(char::is_uppercase)
    };
    word.is_some_and(|word| TITLES.contains(&word) || initial(word))
}
