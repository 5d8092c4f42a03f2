//! Telling English nouns, verbs and gradable adjectives apart by the words that they stand next to.
//!
//! A noun is often a whole phrase, as in "the *dog* is" or "of *water*.". Adjectives and verbs
//! hardly ever are. A noun that is mostly part of a compound may still be defined, as in "ice
//! *hockey* is a". Rare words keep the class that their ending suggests.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::english;
use super::line::Line;
use super::scan::Around;
use super::word::{Class, Word};
use crate::Result;
use crate::corpus::{Corpus, type_of};
use crate::runtime::cpu::prefetch;
use crate::runtime::{Access, Buffer, Job, chunks, chunks_by_cost};

/// A word that is a whole phrase in less than this share of its uses is no noun.
pub const NOUN_SHARE: f64 = 0.012;
/// How often a word must occur for a low share to say more than its ending does.
pub const ENOUGH_USES: u64 = 100;
/// In this many uses without a capital, most nouns have been plural or a whole phrase.
pub const TELLING_USES: u64 = 8;
/// A word that is defined so often, and in this share of its uses, is a noun.
const DEFINED: (u64, f64) = (2, 0.001);
/// A superlative is at most this many times as common as its comparative, if its plain form is common.
const COMPARATIVE: u64 = 20;

/// A word that follows `very` in this share of its uses is gradable.
const GRADED_SHARE: f64 = 0.01;
/// A word that an article follows in this share of its uses is a verb.
const OBJECT_SHARE: f64 = 0.08;
/// A word in capitals that follows an article in this share of its uses is no name.
const ARTICLE_SHARE: f64 = 0.25;

#[derive(Clone, Copy)]
pub enum Cue {
    /// "the *dog* is"
    Alone,
    /// "very *old*"
    AfterDegree,
    /// "more *loyal*"
    AfterMore,
    /// "can *bark*"
    AfterModal,
    /// "the *dog*"
    AfterArticle,
    /// "*chase* the"
    BeforeArticle,
    /// "a *singer* who"
    BeforeWho,
    /// "a *song* that"
    BeforeWhich,
    /// "an *effect* on"
    BeforePreposition,
    /// "the *trouble* is that", "the *aim* was to"
    BeforeClause,
    /// "ice *hockey* is a"
    Defined,
}

/// How often a type has each [`Cue`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Cues([u32; 11]);

impl Cues {
    pub fn of(self, cue: Cue) -> u64 {
        self.0[cue as usize].into()
    }

    /// Whether a type with so many `uses` is defined too often to be anything but a noun.
    pub fn show_definitions(self, uses: u64) -> bool {
        let defined = self.of(Cue::Defined);
        defined >= DEFINED.0 && defined as f64 >= DEFINED.1 * uses as f64
    }
}

/// For each type with a capital, the type that is spelled the same in lower case.
pub struct Lower(Buffer<u32>);

impl Lower {
    pub fn new(corpus: &Corpus, words: &[Word], job: &Job) -> Result<Self> {
        let find = |id: usize| {
            let lower = || corpus.types.position(&corpus.token(id).form.to_lowercase());
            words[id].has(Word::CAPITAL).then(lower).flatten().unwrap_or(u32::MAX)
        };
        let mut types = job.buffer(Access::Random).expecting(words.len());
        let work = |run: Range<usize>| Ok(run.map(find).collect::<Vec<_>>());
        job.ordered(chunks(0..words.len(), 1 << 13), work, |run| types.extend(&run))?;
        Ok(Self(types))
    }

    fn of(&self, id: usize) -> Option<usize> {
        (self.0[id] != u32::MAX).then_some(self.0[id] as usize)
    }
}

/// Settles the class of each content word.
pub fn find_nouns(
    corpus: &Corpus,
    cues: &[Cues],
    lower: &Lower,
    words: &mut [Word],
    job: &Job,
) -> Result<()> {
    let uses = corpus.type_frequencies(job)?;
    // Whether the type `other` is not much rarer than the type `id`.
    let rivals = |other: usize, id: usize| uses[other] * 2 >= uses[id];
    let uses_of =
        |spelling: &str| corpus.types.position(spelling).map_or(0, |id| uses[id as usize]);
    for (id, word) in words.iter_mut().enumerate() {
        let form = corpus.token(id).form;
        if !word.is_content() || !form.starts_with(char::is_lowercase) {
            continue;
        }
        let often_alone = cues[id].of(Cue::Alone) as f64 >= NOUN_SHARE * uses[id] as f64
            || cues[id].show_definitions(uses[id]) && !word.has(Word::PARTICIPLE);
        // "the smallest of them" has no noun, and "small" and "smaller" give it away.
        let is_superlative = english::superlative_stem(form).is_some_and(|stem| {
            let comparative = format!("{stem}er");
            let is_rival = |spelling: &String| {
                corpus.types.position(spelling).is_some_and(|other| rivals(other as usize, id))
            };
            is_rival(&comparative)
                || uses_of(&comparative) * COMPARATIVE >= uses[id]
                    && english::without_suffix(stem).iter().any(is_rival)
        });
        let is_telling = || {
            uses[id] >= ENOUGH_USES
                || uses[id] >= TELLING_USES
                    && english::may_end_adjective(form)
                    && uses_of(&english::plural(form)) == 0
        };
        if is_superlative || !often_alone && is_telling() {
            word.set(Class::Modifier);
        } else if often_alone
            && !word.is(Class::Noun)
            && !english::is_listed_modifier(english::last_part(form))
        {
            word.set(Class::Noun);
        }
    }
    job.check()?;
    for id in 0..words.len() {
        let form = corpus.token(id).form;
        let last = english::last_part(form);
        if words[id].is_content() && last != form && last.starts_with(char::is_lowercase) {
            // "well-known" and "dog-like" are no nouns, since "known" and "like" are none.
            let last = corpus.types.position(last).map(|last| words[last as usize]);
            if last.is_some_and(|last| !last.is(Class::Noun)) && cues[id].of(Cue::Alone) == 0 {
                words[id].set(Class::Modifier);
            }
        } else if words[id].is_content() && words[id].has(Word::CAPITAL) {
            // A capital at the start of a sentence changes nothing; a usual one makes a name.
            let lower = lower.of(id).filter(|&lower| rivals(lower, id));
            let is_noun = lower.is_none_or(|lower| words[lower].is(Class::Noun));
            words[id].set(if is_noun { Class::Noun } else { Class::Modifier });
        }
    }
    Ok(())
}

/// Marks the words that seldom make a term with the noun after them.
pub fn find_loose_words(
    corpus: &Corpus,
    cues: &[Cues],
    lower: &Lower,
    words: &mut [Word],
    job: &Job,
) -> Result<()> {
    let uses = corpus.type_frequencies(job)?;
    let is_often =
        |id: usize, count: u64, share: f64| count > 1 && count as f64 >= share * uses[id] as f64;
    let takes_objects = |id: usize| is_often(id, cues[id].of(Cue::BeforeArticle), OBJECT_SHARE);
    let is_loose = |id: usize, word: Word| {
        let form = corpus.token(id).form;
        let often = |count: u64, share: f64| is_often(id, count, share);
        let modifies = word.is(Class::Modifier);
        let graded =
            cues[id].of(Cue::AfterDegree) + cues[id].of(Cue::AfterMore) * u64::from(modifies) / 4;
        let superlative = || english::superlative_stem(form).is_some();
        often(graded, GRADED_SHARE)
            || form.starts_with(char::is_numeric)
            || english::is_possessive(form)
            || modifies && (word.has(Word::PARTICIPLE) || form.ends_with("ly") || superlative())
            || modifies && often(cues[id].of(Cue::AfterModal), OBJECT_SHARE)
    };
    for id in 0..words.len() {
        if words[id].is_content() && !words[id].has(Word::LOOSE) {
            // A capital at the start of a sentence changes nothing.
            let usual = lower.of(id).filter(|&lower| uses[lower] > uses[id]).unwrap_or(id);
            let (loose, is_verb) = (is_loose(usual, words[usual]), takes_objects(usual));
            let is_noun = words[usual].is(Class::Noun);
            words[id].mark(Word::LOOSE, loose || is_verb);
            words[id].mark(Word::TRANSITIVE, is_verb && is_noun && !loose);
            if words[id].is(Class::Modifier) && corpus.token(id).form.ends_with("ly") {
                words[id].mark(Word::POINTING, true);
            }
        }
    }
    Ok(())
}

/// Marks ordinals, and the superlatives whose comparative the text has too.
pub fn find_ranking_words(corpus: &Corpus, words: &mut [Word]) {
    for (id, word) in words.iter_mut().enumerate().filter(|(_, word)| word.is_content()) {
        let form = english::last_part(corpus.token(id).form);
        let has_comparative = |stem: &str| corpus.types.position(&format!("{stem}er")).is_some();
        let is_superlative = word.is(Class::Modifier)
            && english::superlative_stem(form).is_some_and(has_comparative);
        if is_superlative || english::is_ordinal(form) {
            word.mark(Word::RANKING | Word::LOOSE, true);
        }
    }
}

/// Whether a noun that takes `who` and the other relative pronouns so often names human beings.
pub fn is_human(who: u64, which: u64) -> bool {
    // A pet may take `who` once.
    who > which + 1
}

/// Marks the words that plainly name human beings, and those that plainly do not.
pub fn find_humans(cues: &[Cues], words: &mut [Word]) {
    for (cues, word) in cues.iter().zip(words) {
        let (who, which) = (cues.of(Cue::BeforeWho), cues.of(Cue::BeforeWhich));
        word.mark(Word::HUMAN, is_human(who, which));
        word.mark(Word::THING, which > 3 * (who + 1));
    }
}

/// Marks the words with a capital that take an article, and are acronyms or often lack the capital.
pub fn find_common_nouns(
    corpus: &Corpus,
    cues: &[Cues],
    lower: &Lower,
    words: &mut [Word],
    job: &Job,
) -> Result<()> {
    let uses = corpus.type_frequencies(job)?;
    for (id, word) in words.iter_mut().enumerate().filter(|(_, word)| word.has(Word::CAPITAL)) {
        let takes_article =
            cues[id].of(Cue::AfterArticle) as f64 >= ARTICLE_SHARE * uses[id] as f64;
        let form = corpus.token(id).form;
        let is_also_lower = || lower.of(id).is_some_and(|lower| uses[lower] * 10 >= uses[id]);
        let is_acronym = || !form.contains(char::is_lowercase);
        word.mark(Word::COMMON, takes_article && (is_acronym() || is_also_lower()));
    }
    Ok(())
}

/// The cues of each type.
pub fn count_cues(corpus: &Corpus, words: &[Word], job: &Job) -> Result<Buffer<Cues>> {
    let (tokens, lines) = (corpus.tokens.load(job)?, corpus.lines.load(job)?);
    let read = |tokens: &[u32], found: &mut Vec<(u32, u16)>| {
        let line = Line { start: 0, tokens, words, knows_nouns: false, head_first: false };
        line.scan(cues_of, |place, seen| {
            found.push((type_of(tokens[place as usize]) as u32, seen))
        });
    };
    let span = |line: usize| lines[line] as usize..lines[line + 1] as usize;
    let work = |run: Range<usize>| {
        let mut found = Vec::new();
        run.for_each(|line| read(&tokens[span(line)], &mut found));
        Ok(found)
    };
    let mut cues = job.zeros::<Cues>(Access::Random, words.len())?;
    let add = |found: Vec<(u32, u16)>| {
        let cues = &mut *cues;
        for (index, &(id, mut seen)) in found.iter().enumerate() {
            prefetch(cues, found.get(index + 16).map_or(0, |later| later.0 as usize));
            while seen != 0 {
                let count = &mut cues[id as usize].0[seen.trailing_zeros() as usize];
                *count = count.saturating_add(1);
                seen &= seen - 1;
            }
        }
        Ok(())
    };
    let runs = chunks_by_cost(0..lines.len() - 1, 1 << 18, |line| span(line).len() as u64);
    job.ordered(runs, work, add)?;
    Ok(cues)
}

/// A bit for each [`Cue`] that a word has here.
#[inline(always)]
fn cues_of([earlier, before, word, after, next]: Around) -> u16 {
    let is_completed = after.is(Class::Preposition) & word.is_content() & !word.has(Word::CAPITAL);
    let opens_clause = after.has(Word::COPULA)
        & (next.has(Word::WHICH) | next.has(Word::MODAL) & next.is(Class::Preposition));
    // Not "what they *eat* is a" or "to *win* is a"
    let is_defined = after.has(Word::COPULA)
        & next.is_indefinite()
        & (before.is(Class::Noun) & !before.has(Word::PLURAL) | before.is(Class::Stop));
    // In "those with cancer who", the pronoun belongs to an earlier word.
    let heads_phrase = !before.is(Class::Preposition)
        & (word.has(Word::PLURAL) | before.has(Word::ARTICLE) | earlier.has(Word::ARTICLE));
    let bit = |cue: Cue, is_seen: bool| u16::from(is_seen) << cue as u16;
    bit(Cue::Alone, before.has(Word::ARTICLE | Word::OF) & is_alone(before, word, after))
        | bit(Cue::AfterDegree, before.has(Word::DEGREE))
        | bit(Cue::AfterMore, before.has(Word::MORE))
        | bit(Cue::AfterModal, before.has(Word::MODAL))
        | bit(Cue::AfterArticle, before.has(Word::ARTICLE))
        | bit(Cue::BeforeArticle, after.has(Word::ARTICLE))
        | bit(Cue::BeforeWho, after.has(Word::WHO) & heads_phrase)
        | bit(Cue::BeforeWhich, after.has(Word::WHICH) & heads_phrase)
        | bit(Cue::BeforePreposition, is_completed)
        | bit(Cue::BeforeClause, opens_clause)
        | bit(Cue::Defined, is_defined)
}

#[inline(always)]
fn is_alone(before: Word, word: Word, after: Word) -> bool {
    let goes_on = after.is(Class::Hyphen)
        | after.is(Class::Quote)
        | after.is(Class::Comma)
        | after.is(Class::Conjunction);
    // "of making the"
    let is_verb = before.has(Word::OF) & word.has(Word::PARTICIPLE) & !after.is(Class::Stop);
    word.is_content() & !after.is_content() & !goes_on & !is_verb
}
