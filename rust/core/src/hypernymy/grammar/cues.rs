//! Telling English nouns from other content words without a tagger.
//!
//! A noun is often a whole phrase, as in "the *dog* is" or "of *water*.". Adjectives and verbs
//! hardly ever are. Rare words keep the class that their ending suggests.

use std::ops::Range;

use super::english;
use super::word::{Class, Word};
use crate::Result;
use crate::corpus::{Corpus, type_of};
use crate::runtime::{Access, Buffer, Job, chunks};

/// A word that is a whole phrase in less than this share of its uses is no noun.
const NOUN_SHARE: f64 = 0.012;
/// How often a word must occur for a low share to say more than its ending does.
const ENOUGH_USES: u64 = 100;

/// Settles the class of each content word.
pub fn find_nouns(corpus: &Corpus, words: &mut [Word], job: &Job) -> Result<()> {
    let (alone, uses) = (count_alone(corpus, words, job)?, corpus.type_frequencies(job)?);
    // The type that is spelled so, if it is not much rarer than the type `id`.
    let rival = |spelling: &str, id: usize| {
        let other = corpus.types.position(spelling)? as usize;
        (uses[other] * 2 >= uses[id]).then_some(other)
    };
    for (id, word) in words.iter_mut().enumerate() {
        let form = corpus.token(id).form;
        if !word.is_content() || !form.starts_with(char::is_lowercase) {
            continue;
        }
        let often_alone = alone[id] as f64 >= NOUN_SHARE * uses[id] as f64;
        // "the smallest of them" has no noun, and "smaller" gives it away.
        let comparative = form.strip_suffix("est").and_then(|it| rival(&format!("{it}er"), id));
        if comparative.is_some() || !often_alone && uses[id] >= ENOUGH_USES {
            word.set(Class::Modifier);
        } else if often_alone && !word.is(Class::Noun) && !english::is_listed_modifier(form) {
            word.set(Class::Noun);
        }
    }
    job.check()?;
    // A capital at the start of a sentence changes nothing; one that a word mostly has makes a name.
    for id in 0..words.len() {
        if words[id].is_content() && words[id].has(Word::CAPITAL) {
            let lower = rival(&corpus.token(id).form.to_lowercase(), id);
            let is_noun = lower.is_none_or(|lower| words[lower].is(Class::Noun));
            words[id].set(if is_noun { Class::Noun } else { Class::Modifier });
        }
    }
    Ok(())
}

/// How often each type is a whole phrase.
fn count_alone(corpus: &Corpus, words: &[Word], job: &Job) -> Result<Buffer<u64>> {
    let tokens = corpus.tokens.load(job)?;
    let work = |run: Range<usize>| {
        let (mut found, mut before, mut word) = (Vec::new(), Word::EDGE, Word::EDGE);
        for at in run.start.saturating_sub(2)..run.end {
            let after = words[type_of(tokens[at])];
            if before.has(Word::ARTICLE | Word::OF) && is_alone(before, word, after) {
                found.push(type_of(tokens[at - 1]));
            }
            (before, word) = (word, after);
        }
        Ok(found)
    };
    let mut alone = job.zeros(Access::Random, words.len())?;
    let add = |found: Vec<usize>| {
        found.into_iter().for_each(|id| alone[id] += 1);
        Ok(())
    };
    job.ordered(chunks(0..tokens.len(), 1 << 18), work, add)?;
    Ok(alone)
}

fn is_alone(before: Word, word: Word, after: Word) -> bool {
    let goes_on = [Class::Hyphen, Class::Quote, Class::Comma, Class::Conjunction];
    // "of making the"
    let is_verb = before.has(Word::OF) && word.has(Word::PARTICIPLE) && !after.is(Class::Stop);
    word.is_content() && !after.is_content() && !goes_on.iter().any(|&it| after.is(it)) && !is_verb
}
