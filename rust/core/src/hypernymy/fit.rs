//! From a corpus to a model.
//!
//! Many steps have a part that only one thread can do, so those that can run in pairs.

use std::ops::Range;
use std::sync::OnceLock;

use super::compounds::{Compounds, Numbering};
use super::grammar::{Classifier, Grammar, Text, english};
use super::humans::Humans;
use super::inward::inward;
use super::lexicon::{Lexicon, Traits};
use super::links::Links;
use super::matcher::{Match, Matcher};
use super::matrix::{Cell, build};
use super::mentions::Mentions;
use super::model::Hypernymy;
use super::plurals::Plurals;
use super::reading::{self, Findings};
use super::rounded::Rounded;
use super::settings::{Options, Settings};
use super::sightings::{self, Found};
use super::similar::{MODELS, similar_words};
use super::singulars::subjects;
use super::statements::statements;
use super::usage::{Usage, usages};
use super::verbs::{Verbs, find_forms};
use crate::acronyms::acronyms;
use crate::corpus::{Corpus, Terms, Unit};
use crate::count::{self, Context, Decay, Fixed, Selection, Window};
use crate::runtime::{Job, chunks};
use crate::storage::{Array, Sparse, keep_largest};
use crate::weight::Weighting;
use crate::words::{Language, Lookup, Stem, Vocabulary};
use crate::{Result, ensure};

/// A narrow window finds words of the same kind, where a wide one finds words on the same topic.
const WINDOW: u32 = 2;
const CONTEXTS: usize = 20_000;
/// How many of its strongest contexts each word keeps.
const STRONGEST: usize = 200;

impl Hypernymy {
    pub fn fit(corpus: &Corpus, mut options: Options, job: &Job) -> Result<Self> {
        let (english, matcher) = settle(&mut options, corpus, job)?;
        let Options { terms, function_words, head_first, .. } = &options;
        let singulars = &terms.acronyms;
        let grammar = Grammar { english, function_words, singulars, head_first: *head_first };
        let select = |job: &Job| {
            let table = corpus.term_table(terms, job)?;
            Selection::new(corpus, &table, &terms.target_pos, 1, None, None, job)
        };
        let classify =
            |job: &Job| Classifier::new(&grammar, matcher.literals()).classify(corpus, job);
        let (all, (mut classes, cues)) = job.both(select, classify)?;
        let (frequencies, uses) =
            (all.vocabulary.frequencies().all()?, corpus.type_frequencies(job)?);
        let read = |job: &Job| {
            let forms = find_forms(corpus, &all, &cues, &mut classes, job)?;
            let usages = usages(&all, (&classes, &cues, uses))?;
            let text = Text::new(corpus, &grammar, &classes, &all, job)?;
            Ok((reading::read(corpus, &text, &matcher, (&forms, &usages), job)?, forms, usages))
        };
        let ((Findings { matches, sightings, arguments }, forms, usages), contexts) =
            job.both(read, |job| strongest_contexts(corpus, &options, frequencies[0], job))?;
        let text = Text::new(corpus, &grammar, &classes, &all, job)?;
        let phrases =
            sightings::find(&text, sightings, &matches, frequencies, options.min_count, job)?;

        let heads = phrases.iter().map(|phrase| text.word_at(phrase.head));
        let needed = matches.iter().flat_map(|found| found.words).chain(heads);
        let kept =
            keep_words(frequencies, needed.chain(forms.verbs.iter().copied()), options.min_count)?;
        let numbering = Numbering::new(&text, &kept, &phrases);
        let by_pattern = count_by_pattern(&matches, matcher.patterns());
        let link = |job: &Job| {
            let statements = statements(&matches, &matcher, &numbering, &usages, job)?;
            drop(matches);
            let sizes = (kept.len(), kept.len() + phrases.len());
            Links::new(corpus, &classes, &statements, sizes, job)
        };
        let index = |job: &Job| {
            let verbs = forms.verbs.iter().filter_map(|&verb| numbering.word(verb)).collect();
            let mentions = Mentions::new(&numbering, kept.len(), (&classes, uses), job)?;
            Ok((mentions, Verbs::new(&arguments, &forms, verbs, job)?))
        };
        let (links, (mentions, verbs)) = job.both(link, index)?;

        let is_linked = |word: u32| links.totals(word)[0] > 0.0;
        let usage = |(&word, number): (&u32, u32)| {
            let usage = usages[word as usize];
            if is_linked(number) { usage.linked(frequencies[word as usize]) } else { usage }
        };
        let own_usages: Vec<_> = kept.iter().zip(0..).map(usage).collect();
        let list = |job: &Job| {
            let words = subset(&all.vocabulary, &kept, terms, job)?;
            let is_non_noun = |word: &u32| own_usages[*word as usize].unlike_noun;
            let in_text = (&all.vocabulary, &usages[..]);
            let mut lexicon = Lexicon {
                plurals: Plurals::new(corpus, &numbering, &words, (&classes, &cues, uses))?,
                words,
                compounds: Compounds::new(corpus, &phrases, &numbering, in_text, singulars, job)?,
                singulars: singulars.clone(),
                non_nouns: Vec::from_iter((0..kept.len() as u32).filter(is_non_noun)).into(),
                traits: Array::default(),
            };
            lexicon.traits =
                traits(&lexicon, english, &own_usages, (&phrases, &numbering), &links)?;
            Ok((lexicon, Humans::new(&all, (&classes, &cues, uses), &numbering, &links)?))
        };
        let common = contexts.pattern.height();
        let linked: Vec<_> = (0..kept.len() as u32).filter(|&word| is_linked(word)).collect();
        let models =
            &linked[..linked.partition_point(|&word| (word as usize) < common).min(MODELS)];
        let compare =
            |job: &Job| Rounded::new(&similar_words(&contexts, models, &own_usages, job)?, job);
        let (similar, (lexicon, humans)) = job.both(compare, list)?;
        Ok(Self {
            settings: Settings {
                options,
                tokens: corpus.tokens.len(),
                tagged: corpus.layers.pos,
                matches: by_pattern,
                linked_words: linked.len(),
                calibrated: true,
            },
            inward: inward(&lexicon, &links, &similar, job)?,
            contexts: Rounded::new(&contexts, job)?,
            common_members: OnceLock::new(),
            humans,
            lexicon,
            links,
            mentions,
            similar,
            verbs,
        })
    }
}

/// Fills in the options that depend on the text. Gives whether it is English, and its patterns.
fn settle(options: &mut Options, corpus: &Corpus, job: &Job) -> Result<(bool, Matcher)> {
    let english = match options.english {
        Some(english) => english,
        None => corpus.language(job)? == Some(Language::ENGLISH),
    };
    let built_in = || if english { Options::english_patterns() } else { Vec::new() };
    let matcher = Matcher::new(options.patterns.get_or_insert_with(built_in))?;
    let terms = &mut options.terms;
    // Patterns speak of "poodles and other dogs", and users ask about a poodle.
    if english && terms.stem.is_none() && !terms.lemma {
        terms.stem = Some(Stem::Plural);
        let (subjects, acronyms) = job.both(
            |job| subjects(corpus, options.min_count, job),
            |job| acronyms(corpus, terms, job),
        )?;
        terms.acronyms = &subjects | &acronyms;
    }
    (options.english, options.terms) = (Some(english), terms.for_corpus(corpus));
    Ok((english, matcher))
}

fn count_by_pattern(matches: &[Match], patterns: usize) -> Vec<u64> {
    let mut counts = vec![0; patterns];
    matches.iter().for_each(|found| counts[found.pattern as usize] += 1);
    counts
}

/// The words that occur `min_count` times or are `needed`.
fn keep_words(
    frequencies: &[u64],
    needed: impl Iterator<Item = u32>,
    min_count: u64,
) -> Result<Vec<u32>> {
    let mut wanted: Vec<_> = frequencies.iter().map(|&uses| uses >= min_count).collect();
    needed.for_each(|word| wanted[word as usize] = true);
    let kept: Vec<u32> =
        (0..).zip(wanted).filter_map(|(word, wanted)| wanted.then_some(word)).collect();
    ensure!(
        !kept.is_empty(),
        Input,
        "no word occurs min_count={min_count} times or in a pattern: lower min_count"
    );
    Ok(kept)
}

/// The [`Traits`] of the words, which have these `usages`, and then of the phrases.
fn traits(
    lexicon: &Lexicon,
    is_english: bool,
    usages: &[Usage],
    (phrases, numbering): (&[Found], &Numbering<'_>),
    links: &Links,
) -> Result<Array<f32>> {
    let is_vague = |word: u32| is_english && english::is_vague(lexicon.name(word));
    let of_word = |(usage, word): (&Usage, u32)| Traits {
        capitals: usage.capitals,
        sortal: f32::from(usage.noun && !is_vague(word)) * usage.sortal,
        ..Traits::default()
    };
    let mut traits: Vec<_> = usages.iter().zip(0..).map(of_word).collect();
    for (phrase, term) in phrases.iter().zip(usages.len() as u32..) {
        let head = lexicon.entry(term).head.expect("a phrase has a head");
        let mut own = Traits {
            capitals: phrase.capitals,
            sortal: (!(phrase.loose && is_vague(head))).into(),
            for_head: phrase.echoed,
            against_head: phrase.repeated,
        };
        // The capital in "hepatitis B" makes no name, and its letter is never used alone.
        if numbering.word(numbering.text.word_at(phrase.head)) != Some(head) {
            let capitals = own.capitals.min(traits[head as usize].capitals);
            own = Traits { capitals, sortal: own.sortal, ..Traits::default() };
        }
        if own.is_name() && links.totals(term)[0] > 0.0 {
            let is_one = links.stated([term, head])? > 0.0;
            traits[head as usize].for_head += f32::from(is_one);
            traits[head as usize].against_head += f32::from(!is_one);
        }
        traits.push(own);
    }
    Ok(bytemuck::cast_slice::<Traits, f32>(&traits).to_vec().into())
}

/// The words kept, which remember the others as too rare.
fn subset(all: &Vocabulary, kept: &[u32], terms: &Terms, job: &Job) -> Result<Vocabulary> {
    let work = |run: Range<usize>| {
        let dropped = run.filter(|&word| kept.binary_search(&(word as u32)).is_err());
        let fingerprint = |word| Lookup::fingerprint(&terms.stem_of(all.words().get(word)));
        Ok(dropped.map(fingerprint).collect::<Vec<_>>())
    };
    let (words, rare) = (all.subset(kept), job.map(chunks(0..all.len(), 1 << 14), work)?.concat());
    let lookup = Lookup { rare: rare.into(), ..words.lookup().clone() };
    Ok(Vocabulary::new(words.words().clone(), words.frequencies().clone(), lookup))
}

/// The largest PPMI weights of the words that occur `min_count` times, since a few uses do not show
/// what a word is like. The commonest word has `most_uses`.
fn strongest_contexts(
    corpus: &Corpus,
    &Options { ref terms, min_count, .. }: &Options,
    most_uses: u64,
    job: &Job,
) -> Result<Sparse<f32>> {
    if most_uses < min_count {
        return build((0, 0), job, || (), |(), _, _| Ok(()));
    }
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
    let options =
        count::Options { context, terms: terms.clone(), min_count, max_contexts: Some(CONTEXTS) };
    // Packed counts reserve room for their cells outside the job's budget and its scratch folder.
    let is_roomy = 8 * 2 * WINDOW as usize * corpus.tokens.len() <= job.budget().spare();
    let packed = Fixed { packed: is_roomy, ..Fixed::default() };
    let all = corpus.count(&options, &packed, job)?.weight(Weighting::SMOOTHED_PPMI, job)?;
    let strongest = |(): &mut (), word: usize, cells: &mut Vec<Cell>| {
        cells.extend(all.matrix.row(word)?.cells());
        keep_largest(cells, STRONGEST);
        Ok(())
    };
    build((all.words.len(), all.contexts.len()), job, || (), strongest)
}
