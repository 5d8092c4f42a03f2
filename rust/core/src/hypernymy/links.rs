//! Adding statements up into links between terms.

use std::sync::OnceLock;

use super::grammar::Word;
use super::matrix::{Cell, build};
use super::quotes::{Quote, Quotes, Tally};
use super::statements::{Statement, by_link};
use crate::Result;
use crate::corpus::Corpus;
use crate::runtime::Job;
use crate::storage::{Array, Sparse, remember};

/// Added to a term's total before its shares are taken, so that one match is not the whole truth.
pub const DOUBT: f32 = 2.0;

pub struct Links {
    /// A cell for each link: its share of its narrower term's total.
    pub shares: Sparse<f32>,
    /// For each term, the summed strength of its links to words, as the narrower and the broader.
    pub totals: Array<f32>,
    /// For each link, the strength of the statements about its very terms.
    pub direct: Array<f32>,
    pub quotes: Quotes,
    /// What [`kinds`](Self::kinds) gives, once it has been asked for.
    pub kinds: OnceLock<Vec<bool>>,
}

/// The logarithm, so that a phrase that is repeated in a thousand articles does not drown the rest.
fn strength(link: &[Statement], weight: fn(&Statement) -> f32) -> f32 {
    link.iter().map(weight).sum::<f32>().ln_1p()
}

impl Links {
    /// `statements` must be sorted. The first `words` of the `terms` are single words.
    pub fn new(
        corpus: &Corpus,
        classes: &[Word],
        statements: &[Statement],
        (words, terms): (usize, usize),
        job: &Job,
    ) -> Result<Self> {
        let mut totals = vec![[0.0; 2]; terms];
        let mut direct = Vec::new();
        for link in by_link(statements) {
            // A match has just one link between words, so none is counted twice.
            let [narrower, broader] = link[0].terms.map(|term| term as usize);
            let whole = strength(link, |statement| statement.weight);
            totals[narrower][0] += if broader < words { whole } else { 0.0 };
            totals[broader][1] += if narrower < words { whole } else { 0.0 };
            direct.push(strength(link, |statement| statement.direct));
        }
        let fill = |next: &mut usize, term: usize, cells: &mut Vec<Cell>| {
            if statements.get(*next).is_some_and(|statement| (statement.terms[0] as usize) < term) {
                *next =
                    statements.partition_point(|statement| (statement.terms[0] as usize) < term);
            }
            for link in
                by_link(&statements[*next..]).take_while(|link| link[0].terms[0] as usize == term)
            {
                let whole = strength(link, |statement| statement.weight);
                cells.push((link[0].terms[1], whole / (totals[term][0] + DOUBT)));
                *next += link.len();
            }
            Ok(())
        };
        Ok(Self {
            shares: build((terms, terms), job, || 0, fill)?,
            totals: totals.into_flattened().into(),
            direct: direct.into(),
            quotes: Quotes::new(corpus, classes, statements, job)?,
            kinds: OnceLock::new(),
        })
    }

    /// A term's total strength as the narrower term and as the broader.
    #[inline]
    pub fn totals(&self, term: u32) -> [f32; 2] {
        self.totals.verified().as_chunks().0[term as usize]
    }

    /// Whether each term is the broader one of any link.
    pub fn kinds(&self) -> Result<&Vec<bool>> {
        remember(&self.kinds, || {
            let (mut kinds, pattern) =
                (vec![false; self.shares.pattern.width], &self.shares.pattern);
            pattern.columns.all()?.iter().for_each(|&term| kinds[term as usize] = true);
            Ok(kinds)
        })
    }

    fn find(&self, [narrower, broader]: [u32; 2]) -> Result<Option<usize>> {
        self.shares.pattern.find(narrower as usize, broader)
    }

    /// Whether two terms are linked. Damage that hides a link is reported when its row is summed.
    pub fn has(&self, pair: [u32; 2]) -> bool {
        matches!(self.find(pair), Ok(Some(_)))
    }

    /// The strength of what is stated of these very terms.
    pub fn stated(&self, pair: [u32; 2]) -> Result<f32> {
        self.find(pair)?.map_or(Ok(0.0), |link| Ok(self.direct.get(link..link + 1)?[0]))
    }

    pub fn tally(&self, pair: [u32; 2]) -> Result<Tally> {
        self.find(pair)?.map_or(Ok(Tally::default()), |link| self.quotes.tally(link))
    }

    /// The best sentences that state a pair or, if there are none, one that hints at it.
    pub fn quotes(&self, pair: [u32; 2]) -> Result<Vec<Quote>> {
        self.find(pair)?.map_or(Ok(Vec::new()), |link| self.quotes.of(link))
    }

    /// Each term that is stated to be a `broader`, with the strength of that.
    pub fn members(&self, broader: u32) -> Result<Vec<(u32, f32)>> {
        let (pattern, direct) = (&self.shares.pattern, self.direct.all()?);
        let columns = pattern.columns.all()?;
        let member = |term: usize| {
            let span = pattern.span(term..term + 1);
            let link = span.start + columns[span].binary_search(&broader).ok()?;
            (direct[link] > 0.0).then(|| (term as u32, direct[link]))
        };
        Ok((0..pattern.height()).filter_map(member).collect())
    }

    /// How many pairs are stated.
    pub fn count(&self) -> Result<usize> {
        Ok(self.direct.all()?.iter().filter(|&&strength| strength > 0.0).count())
    }

    /// `[narrower, broader, sentences]` for each pair that is stated, in order.
    pub fn list(&self) -> Result<Vec<[u32; 3]>> {
        let sentences = self.quotes.sentences()?;
        let mut links = Vec::with_capacity(sentences.len());
        for narrower in 0..self.shares.pattern.height() {
            for &broader in self.shares.row(narrower)?.columns {
                links.push([narrower as u32, broader, sentences[links.len()]]);
            }
        }
        links.retain(|link| link[2] > 0);
        Ok(links)
    }
}
