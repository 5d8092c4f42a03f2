//! Splitting a corpus's hyphenated words, the one option of the terms that changes its tokens.

use crate::corpus::{Corpus, SPACED, Split, Terms, type_of};
use crate::runtime::{Access, Job};
use crate::words::{Interner, hyphen_parts};
use crate::{Result, ensure};

impl Corpus {
    /// The corpus whose tokens `terms` count: this one, unless they split words at hyphens.
    pub fn cut_for(&self, terms: &Terms, job: &Job) -> Result<Self> {
        if !self.needs_cutting(terms) {
            return Ok(self.clone());
        }
        ensure!(
            self.split != Split::Annotated,
            Input,
            "split_hyphens=True cannot divide annotated words, which have one lemma and tag each"
        );
        // Type `i` becomes `parts[starts[i]..starts[i + 1]]`.
        let mut types = Interner::new(self.types.len(), job)?;
        let (mut parts, mut starts) =
            (job.buffer(Access::Random), job.zeros::<u64>(Access::Random, 1)?);
        for written in self.types.iter() {
            job.check()?;
            hyphen_parts(written).try_for_each(|part| parts.push(types.intern(part)?))?;
            starts.push(parts.len() as u64)?;
        }
        let parts_of = |id: usize| &parts[starts[id] as usize..starts[id + 1] as usize];
        let mut tokens = job.buffer(Access::Sequential).expecting(self.tokens.len());
        let (mut lines, mut cut) = (job.zeros(Access::Sequential, 1)?, Vec::new());
        for line in 0..self.line_count() {
            for run in self.tokens.get(self.line_span(line)?)?.chunks(1 << 16) {
                job.check()?;
                cut.clear();
                for &token in run {
                    let first = cut.len();
                    cut.extend_from_slice(parts_of(type_of(token)));
                    cut[first..].iter_mut().take(1).for_each(|part| *part |= token & SPACED);
                }
                tokens.extend(&cut)?;
            }
            lines.push(tokens.len() as u64)?;
        }
        // Added up from the wholes', since the census of a sharded count has no tokens.
        let mut frequencies = job.zeros::<u64>(Access::Random, types.count())?;
        for (id, frequency) in self.type_frequencies(job)?.iter().enumerate() {
            parts_of(id).iter().for_each(|&part| frequencies[part as usize] += frequency);
        }
        let (types, tokens, lines) = (types.finish(), tokens.into(), lines.into());
        Self { types, tokens, lines, ..self.clone() }.with_type_frequencies(frequencies.into())
    }

    /// Fails unless this is what [`cut_for`](Self::cut_for) gives.
    pub(in crate::corpus) fn check_cut_for(&self, terms: &Terms) -> Result<()> {
        ensure!(!self.needs_cutting(terms), Input, "split_hyphens=True cannot be used here");
        Ok(())
    }

    fn needs_cutting(&self, terms: &Terms) -> bool {
        let is_hyphenated = |id| hyphen_parts(self.token(id).form).nth(1).is_some();
        terms.split_hyphens && (0..self.types.len()).any(is_hyphenated)
    }
}
