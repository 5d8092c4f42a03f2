//! Documents as their words alone, without case, punctuation or shortened links.

use std::ops::Range;

use hashbrown::HashMap;

use crate::corpus::{Corpus, STOPPED, Terms, Unit, type_of};
use crate::runtime::{Job, chunks_by_cost};
use crate::storage::Array;
use crate::{Result, ensure};

/// Tokens in one piece of work.
const BLOCK: u64 = 1 << 17;

/// The words in a shingle, which is the shortest run that counts as shared.
pub(super) const SHINGLE: usize = 3;

/// The hosts of shortened links. Each repost may get one of its own for the same page.
const SHORTENERS: [&str; 13] = [
    "t.co",
    "bit.ly",
    "buff.ly",
    "dlvr.it",
    "fb.me",
    "goo.gl",
    "ift.tt",
    "is.gd",
    "lnkd.in",
    "ow.ly",
    "tinyurl.com",
    "trib.al",
    "wp.me",
];

/// The most words of a comment before `RT @name`, which marks a repost.
const LONGEST_COMMENT: usize = 16;

const TRACKING: [&str; 4] = ["utm_", "si=", "fbclid=", "gclid="];

/// The host of a token that is a link.
pub(super) fn host(token: &str) -> Option<&str> {
    token.strip_prefix("https://").or_else(|| token.strip_prefix("http://"))?.split('/').next()
}

/// The page that a link leads to, without what only tells who shared it.
fn page(link: &str) -> String {
    let address = link.split_once("://").map_or(link, |(_, address)| address);
    let mut parts = address.split('#').next().unwrap_or_default().split(['?', '&']);
    let path = parts.next().unwrap_or_default().trim_end_matches('/');
    let is_tracking = |part: &str| TRACKING.iter().any(|start| part.starts_with(start));
    parts.filter(|part| !is_tracking(part)).fold(path.to_owned(), |page, part| page + "&" + part)
}

/// A word as it was written, and whether punctuation precedes it.
pub(super) type Written<'a> = (&'a str, bool);

pub(super) struct Texts<'a> {
    corpus: &'a Corpus,
    tokens: &'a [u32],
    bounds: Array<u64>,
    /// Each type's word, as in a term table.
    of_type: Vec<u32>,
    /// For each word, its uses that start with a capital or a digit, less the others.
    capitals: Vec<i64>,
    /// The word `RT`, and for each word whether it starts with `@`.
    repost: Option<u32>,
    is_handle: Vec<bool>,
}

impl<'a> Texts<'a> {
    pub fn new(corpus: &'a Corpus, job: &Job) -> Result<Self> {
        ensure!(corpus.document_count() < 1 << 31, Limit, "there are over 2^31 documents");
        let (tokens, bounds) = (corpus.tokens.load(job)?, corpus.bounds(Unit::Document, job)?);
        let table = corpus.term_table(&Terms::default(), job)?;
        let mut capitals = vec![0; table.keys.len()];
        let mut of_type = table.of_type.verified().to_vec();
        let (mut pages, mut repost) = (HashMap::new(), None);
        let mut is_handle = vec![false; capitals.len()];
        let types = of_type.iter_mut().zip(corpus.type_frequencies(job)?);
        for (type_id, (word, &frequency)) in types.enumerate().filter(|(_, own)| *own.0 < STOPPED) {
            let form = corpus.token(type_id).form;
            let marks_name = |letter: char| letter.is_uppercase() || letter.is_numeric();
            let sign = if form.starts_with(marks_name) { 1 } else { -1 };
            capitals[*word as usize] += sign * frequency as i64;
            is_handle[*word as usize] = form.starts_with('@');
            repost = repost.or(form.eq_ignore_ascii_case("rt").then_some(*word));
            match host(form) {
                Some(host) if SHORTENERS.contains(&host) => *word = STOPPED,
                Some(_) => *word = *pages.entry(page(form)).or_insert(*word),
                None => {}
            }
        }
        Ok(Self { corpus, tokens, bounds, of_type, capitals, repost, is_handle })
    }

    /// Whether a word is usually written as a name or a number.
    pub fn is_name(&self, word: u32) -> bool {
        self.capitals[word as usize] > 0
    }

    pub fn distinct_words(&self) -> usize {
        self.capitals.len()
    }

    /// All documents, in pieces of work.
    pub fn blocks(&self) -> impl Iterator<Item = Range<usize>> {
        let cost = |document| 8 + self.tokens_of(document).len() as u64;
        chunks_by_cost(0..self.corpus.document_count(), BLOCK, cost)
    }

    /// Replaces `words` with a document's.
    #[inline(always)]
    pub fn read(&self, document: usize, words: &mut Vec<u32>) {
        let (tokens, of_type) = (self.tokens_of(document), &*self.of_type);
        words.resize(tokens.len(), 0);
        let mut filled = 0;
        for &token in tokens {
            words[filled] = of_type[type_of(token)];
            filled += usize::from(words[filled] < STOPPED);
        }
        words.truncate(filled);
    }

    /// As [`read`](Self::read), but of `so true RT @ann: text` only the text. The result is how many
    /// words were passed over.
    #[inline(always)]
    pub fn read_quoted(&self, document: usize, words: &mut Vec<u32>) -> usize {
        self.read(document, words);
        let comment = self.marker_in(words);
        let Some(comment) = comment.filter(|comment| 2 * comment + 2 < words.len()) else {
            return 0;
        };
        words.drain(..comment + 2);
        // A repost that was cut short may end in half a word.
        let last = self.tokens_of(document).last();
        if last.is_some_and(|&token| self.corpus.token(type_of(token)).form == "…") {
            words.pop();
        }
        comment + 2
    }

    /// The place of the first `RT @name`, if it is near the start.
    #[inline(always)]
    pub fn marker_in(&self, words: &[u32]) -> Option<usize> {
        let is_marker =
            |pair: &[u32]| Some(pair[0]) == self.repost && self.is_handle[pair[1] as usize];
        words.windows(2).take(LONGEST_COMMENT + 1).position(is_marker)
    }

    /// The positions in the corpus of a run of a document's words, up to the next word.
    pub fn span_of(&self, document: usize, words: Range<usize>) -> Range<usize> {
        let (first, tokens) = (self.bounds.verified()[document] as usize, self.tokens_of(document));
        let position = |word: usize| {
            let is_word = |&place: &usize| self.of_type[type_of(tokens[place])] < STOPPED;
            first + (0..tokens.len()).filter(is_word).nth(word).unwrap_or(tokens.len())
        };
        (if words.start == 0 { first } else { position(words.start) })..position(words.end)
    }

    /// Each of a document's words.
    pub fn written(&self, document: usize) -> impl Iterator<Item = Written<'_>> {
        let mut after_mark = false;
        self.tokens_of(document).iter().filter_map(move |&token| {
            let is_word = self.of_type[type_of(token)] < STOPPED;
            let follows_mark = std::mem::replace(&mut after_mark, !is_word);
            is_word.then(|| (self.corpus.token(type_of(token)).form, follows_mark))
        })
    }

    #[inline(always)]
    fn tokens_of(&self, document: usize) -> &[u32] {
        let bounds = self.bounds.verified();
        &self.tokens[bounds[document] as usize..bounds[document + 1] as usize]
    }
}
