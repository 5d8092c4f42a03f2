//! What the text shows about each candidate: how often and how widely it is used, and in what company.

use std::array::from_fn;
use std::ops::Range;

use super::roles::{CAPITAL, EDGE, NOMINAL, NUMBER, OPENER, Role};
use crate::Result;
use crate::corpus::{Corpus, Unit, type_of};
use crate::phrases::matcher::Matcher;
use crate::phrases::{Occurrence, PhraseList};
use crate::runtime::{Job, chunks, cpu};

/// How many tokens on each side make a use's company.
const COMPANY: usize = 4;
const CLUTTER: Role = CAPITAL | NUMBER | EDGE;
/// A use this few tokens after the last shows that the passage is about the term.
const PASSAGE: u64 = 200;

/// Sums over a candidate's uses.
#[derive(Clone, Default)]
pub struct Evidence {
    pub frequency: u64,
    pub documents: u64,
    /// The sum of the square roots of its frequency in each document.
    pub roots: f64,
    /// Uses with no nominal word next to them, and with none after them.
    pub whole: u64,
    pub closed: u64,
    /// Uses after a determiner or a preposition, and before one.
    pub opened: u64,
    pub leading: u64,
    /// Uses whose first and last words have capitals.
    pub capitalized: u64,
    /// Capitalised uses just before a number, as in "Fig. 2".
    pub numbered: u64,
    /// Neighbouring tokens that are capitalised, numbers or past the line's end, of which headings,
    /// references and tables are made.
    clutter: u64,
    /// Uses that soon follow another.
    pub repeated: u64,
    last_start: u64,
    /// Where the document of the last use ends, and how many uses it has had.
    document_end: u64,
    in_document: u64,
}

impl Evidence {
    /// The share of its neighbouring tokens that do not look like running text.
    pub fn clutter(&self) -> f64 {
        self.clutter as f64 / (2 * COMPANY as u64 * self.frequency.max(1)) as f64
    }

    fn add(&mut self, Use { start, company, .. }: &Use, document_end: u64) {
        let Company { whole, closed, opened, leading, capitalized, numbered, clutter } = *company;
        if document_end != self.document_end {
            self.end_document();
            (self.documents, self.document_end) = (self.documents + 1, document_end);
        }
        self.repeated += u64::from((self.in_document > 0) & (start - self.last_start <= PASSAGE));
        (self.frequency, self.in_document) = (self.frequency + 1, self.in_document + 1);
        self.whole += u64::from(whole);
        self.closed += u64::from(closed);
        self.opened += u64::from(opened);
        self.capitalized += u64::from(capitalized);
        self.numbered += u64::from(numbered);
        self.leading += u64::from(leading);
        self.clutter += u64::from(clutter);
        self.last_start = *start;
    }

    fn end_document(&mut self) {
        self.roots += (std::mem::take(&mut self.in_document) as f64).sqrt();
    }
}

struct Use {
    start: u64,
    phrase: u32,
    company: Company,
}

/// What one use adds to the fields of [`Evidence`] that have these names.
#[derive(Clone, Copy)]
struct Company {
    whole: bool,
    closed: bool,
    opened: bool,
    leading: bool,
    capitalized: bool,
    numbered: bool,
    clutter: u8,
}

pub fn gather(
    corpus: &Corpus,
    list: &PhraseList,
    roles: &[Role],
    job: &Job,
) -> Result<Vec<Evidence>> {
    let (tokens, lines) = (corpus.tokens.load(job)?, corpus.lines.load(job)?);
    let (matcher, documents) = (Matcher::new(list), corpus.bounds(Unit::Document, job)?);
    job.begin("weighing phrases", tokens.len() as u64);
    let search = |run: Range<usize>| {
        job.advance(run.len() as u64);
        let mut next = lines.partition_point(|&start| start <= run.start as u64);
        let describe = |found: Occurrence| {
            while lines[next] <= found.start {
                next += 1;
            }
            let line = &tokens[lines[next - 1] as usize..lines[next] as usize];
            let first = (found.start - lines[next - 1]) as usize;
            let company = company(line, first..first + found.length as usize, roles);
            Use { start: found.start, phrase: found.phrase, company }
        };
        Ok(Vec::from_iter(matcher.search(tokens, lines, run).into_iter().map(describe)))
    };
    let (mut evidence, mut next) = (vec![Evidence::default(); list.words.len()], 0);
    job.ordered(chunks(0..tokens.len(), 1 << 16), search, |uses| {
        for (index, used) in uses.iter().enumerate() {
            cpu::prefetch(&evidence, uses.get(index + 8).map_or(0, |later| later.phrase as usize));
            while documents.verified()[next] <= used.start {
                next += 1;
            }
            evidence[used.phrase as usize].add(used, documents.verified()[next]);
        }
        Ok(())
    })?;
    evidence.iter_mut().for_each(Evidence::end_document);
    Ok(evidence)
}

#[inline(always)]
fn company(line: &[u32], span: Range<usize>, roles: &[Role]) -> Company {
    let role = |index: usize| line.get(index).map_or(EDGE, |&token| roles[type_of(token)]);
    let left: [Role; COMPANY] = from_fn(|step| role(span.start.wrapping_sub(step + 1)));
    let right: [Role; COMPANY] = from_fn(|step| role(span.end + step));
    let clutter = left.iter().chain(&right).map(|role| u8::from(role & CLUTTER != 0)).sum();
    // A noun phrase goes on after an abbreviation in brackets: "embryonic stem (ES) cells".
    let is_aside = (right[0] | right[2] == 0) & (right[1] & CAPITAL != 0);
    let (before, after) = (left[0], right[if is_aside && right[3] & CAPITAL == 0 { 3 } else { 0 }]);
    let capitalized = role(span.start) & role(span.end - 1) & CAPITAL != 0;
    Company {
        whole: (before | after) & NOMINAL == 0,
        closed: after & NOMINAL == 0,
        opened: before & OPENER != 0,
        leading: after & OPENER != 0,
        capitalized,
        numbered: capitalized & (right[usize::from(right[0] == 0)] & NUMBER != 0),
        clutter,
    }
}
