//! From a corpus to a model.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::grammar::{Grammar, english, is_english};
use super::matcher::{Match, Matcher};
use super::matrix::{Cell, build};
use super::quotes::Quotes;
use super::usage::{Usage, usages};
use super::{Hypernymy, links, similar::similar_words};
use crate::corpus::{Corpus, Terms, Unit};
use crate::count::{self, Context, Decay, Fixed, Selection, Window};
use crate::measure::Scorer;
use crate::runtime::Job;
use crate::space::Space;
use crate::storage::keep_largest;
use crate::weight::{Weight, Weighting};
use crate::words::{Lookup, Stem, Vocabulary};
use crate::{Result, ensure};

/// A narrow window finds words of the same kind, where a wide one finds words on the same topic.
const WINDOW: u32 = 2;
const CONTEXTS: usize = 20_000;
/// How many of its strongest contexts each word keeps.
const STRONGEST: usize = 200;
/// The most words whose statements others inherit: the commonest of those that have any.
const MODELS: usize = 40_000;

#[derive(Clone, Serialize, Deserialize)]
pub struct Options {
    pub terms: Terms,
    pub min_count: u64,
    /// Each pattern with the weight of one match. `None` is the English ones, for English text.
    pub patterns: Option<Vec<(String, f32)>>,
    /// Whether the text is English. `None` lets the text decide.
    pub english: Option<bool>,
    /// Words that are no part of a noun phrase, although they may open one.
    pub function_words: BTreeSet<String>,
    /// Whether a phrase's head is its first noun, as in French, and not its last.
    pub head_first: bool,
}

/// How a model was made, with every choice settled, and what was found.
#[derive(Clone, Serialize, Deserialize)]
pub struct Settings {
    #[serde(flatten)]
    pub options: Options,
    pub tokens: usize,
    pub tagged: bool,
    /// How many matches each pattern had.
    pub matches: Vec<u64>,
    /// How many words a pattern states a broader word for.
    pub linked_words: usize,
}

impl Options {
    /// The built-in patterns, each with the weight of one match.
    pub fn english_patterns() -> Vec<(String, f32)> {
        english::PATTERNS.iter().map(|&(text, weight)| (text.to_owned(), weight)).collect()
    }
}

impl Hypernymy {
    pub fn fit(corpus: &Corpus, mut options: Options, job: &Job) -> Result<Self> {
        let english = options.english.map_or_else(|| is_english(corpus, job), Ok)?;
        let built_in = || if english { Options::english_patterns() } else { Vec::new() };
        let matcher = Matcher::new(options.patterns.get_or_insert_with(built_in))?;
        let terms = &mut options.terms;
        // Patterns speak of "poodles and other dogs", and users ask about a poodle.
        if english && terms.stem.is_none() && !terms.lemma {
            terms.stem = Some(Stem::Plural);
        }
        let table = corpus.term_table(terms, job)?;
        (options.english, options.terms) = (Some(english), table.terms.clone());

        let all = Selection::new(corpus, &table, &table.terms.target_pos, 1, None, None, job)?;
        let Options { function_words, head_first, .. } = &options;
        let grammar = Grammar { english, function_words, head_first: *head_first };
        let classes = matcher.classify(corpus, &grammar, job)?;
        let usages = usages(&all, &classes, corpus.type_frequencies(job)?)?;
        let mut matches = matcher.find(corpus, &grammar, &classes, &all, &usages, job)?;
        let kept = keep_words(&all.vocabulary, &mut matches, options.min_count)?;
        let words = subset(&all.vocabulary, &kept, &table.terms);
        links::sort(&mut matches);
        let totals = links::totals(&matches, words.len());
        let (sums, _) = totals.verified().as_chunks();
        let stated = links::stated(&matches, sums, job)?;
        let space = strongest_contexts(corpus, &table.terms, words, &kept, job)?;

        let linked = (0..kept.len() as u32).filter(|&word| sums[word as usize][0] > 0.0);
        let models: Vec<_> = linked.clone().take(MODELS).collect();
        let usage = |(&word, sums): (&u32, &[f32; 2])| {
            let usage = usages[word as usize];
            Usage { noun: usage.noun || sums[0] > 0.0, ..usage }
        };
        let usages: Vec<_> = kept.iter().zip(sums).map(usage).collect();
        let similar = similar_words(&space.matrix, &models, &usages, job)?;

        let mut counts = vec![0; matcher.patterns()];
        matches.iter().for_each(|it| counts[it.pattern as usize] += 1);
        let (tokens, tagged) = (corpus.tokens.len(), corpus.layers.pos);
        Ok(Self {
            settings: Settings {
                options,
                tokens,
                tagged,
                matches: counts,
                linked_words: linked.count(),
            },
            inward: links::inward(&stated, &similar, sums, job)?,
            quotes: Quotes::new(corpus, &matches, job)?,
            contexts: Scorer::new(space),
            stated,
            similar,
            totals,
        })
    }
}

/// The words that occur `min_count` times or in a match. The matches are renumbered to suit.
fn keep_words(all: &Vocabulary, matches: &mut [Match], min_count: u64) -> Result<Vec<u32>> {
    let mut wanted: Vec<_> = all.frequencies().all()?.iter().map(|&it| it >= min_count).collect();
    matches.iter().flat_map(|it| it.words).for_each(|word| wanted[word as usize] = true);
    let kept: Vec<u32> = (0..).zip(wanted).filter(|it| it.1).map(|it| it.0).collect();
    ensure!(
        !kept.is_empty(),
        Input,
        "no word occurs min_count={min_count} times or in a pattern: lower min_count"
    );
    for word in matches.iter_mut().flat_map(|it| &mut it.words) {
        *word = kept.partition_point(|other| other < word) as u32;
    }
    Ok(kept)
}

/// The words kept, which remember the others as too rare.
fn subset(all: &Vocabulary, kept: &[u32], terms: &Terms) -> Vocabulary {
    let dropped = (0..).zip(all.words().iter()).filter(|(id, _)| kept.binary_search(id).is_err());
    let rare: Vec<_> = dropped.map(|(_, word)| Lookup::fingerprint(&terms.stem_of(word))).collect();
    let words = all.subset(kept);
    let lookup = Lookup { rare: rare.into(), ..words.lookup().clone() };
    Vocabulary::new(words.words().clone(), words.frequencies().clone(), lookup)
}

/// The largest PPMI weights of the words at the places `kept` among all words.
fn strongest_contexts(
    corpus: &Corpus,
    terms: &Terms,
    words: Vocabulary,
    kept: &[u32],
    job: &Job,
) -> Result<Space> {
    let context = Context::Window(Window {
        left: WINDOW,
        right: WINDOW,
        decay: Decay::Flat,
        close_gaps: false,
        within: Unit::Line,
        mark: None,
        subsample: None,
        seed: 0,
    });
    let options = count::Options {
        context,
        terms: terms.clone(),
        min_count: 1,
        max_contexts: Some(CONTEXTS),
    };
    let weighting = Weighting { context_power: 0.75, ..Weighting::plain(Weight::Ppmi) };
    let all = corpus.count(&options, &Fixed::default(), job)?.weight(weighting, job)?;
    let strongest = |(): &mut (), word: usize, cells: &mut Vec<Cell>| {
        cells.extend(all.matrix.row(kept[word] as usize)?.cells());
        keep_largest(cells, STRONGEST);
        Ok(())
    };
    let matrix = build((kept.len(), all.contexts.len()), job, || (), strongest)?;
    let contexts = Vocabulary::new(
        all.contexts.words().clone(),
        all.contexts.frequencies().clone(),
        Lookup::default(),
    );
    Space::new(words, contexts, matrix, all.settings)
}
