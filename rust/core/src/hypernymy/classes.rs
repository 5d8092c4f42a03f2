//! A rough part of speech for each type: from the annotation, or else from the corpus itself.

use std::collections::BTreeSet;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use hashbrown::{HashMap, HashSet};

use super::english;
use super::template::Literals;
use crate::Result;
use crate::corpus::{Corpus, Token, tag_letter, type_of};
use crate::runtime::{Access, Buffer, Job, chunks};
use crate::words::{Spelling, is_word, singular};

pub const PLAIN: Spelling = Spelling { normalize: true, lowercase: true, stem: None };

/// A word that is a whole phrase in less than this share of its uses is no noun.
const NOUN_SHARE: f64 = 0.012;
/// How often a word must occur for that share to say more than its ending does.
const ENOUGH_USES: u64 = 100;
/// `and` and `or` in the commonest languages, for text without tags.
const CONJUNCTIONS: &str =
    "und oder sowie et ou y o e en och eller og i lub oraz и или और या 和 或 及 与";

#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
pub enum Class {
    Noun,
    /// Any other content word: it can stand in a noun phrase but not head it.
    Modifier,
    Determiner,
    Preposition,
    Conjunction,
    /// `it` and `they`.
    Pronoun,
    Function,
    Comma,
    Open,
    Close,
    Hyphen,
    Quote,
    /// The end of a sentence or a clause.
    Stop,
}

/// What the matcher knows of a type.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Word {
    class: u8,
    marks: u8,
    /// Its number among the patterns' fixed words, or 0.
    pub literal: u16,
}

impl Word {
    pub const PLURAL: u8 = 1;
    pub const CAPITAL: u8 = 2;
    /// Written with a capital more often than not.
    pub const NAME: u8 = 4;
    pub const TRANSPARENT: u8 = 8;
    pub const RELATIONAL: u8 = 16;
    pub const OF: u8 = 32;
    /// `the`, `a` or `an`.
    pub const ARTICLE: u8 = 64;
    pub const PARTICIPLE: u8 = 128;

    /// What stands before and after a line.
    pub const EDGE: Self = Self { class: Class::Stop as u8, marks: 0, literal: 0 };

    #[inline]
    pub fn is(self, class: Class) -> bool {
        self.class == class as u8
    }

    #[inline]
    pub fn is_content(self) -> bool {
        self.class <= Class::Modifier as u8
    }

    #[inline]
    pub fn has(self, mark: u8) -> bool {
        self.marks & mark != 0
    }
}

/// Whether the corpus is in English.
pub fn is_english(corpus: &Corpus, job: &Job) -> Result<bool> {
    let (mut telltales, mut all) = (0, 0);
    for (id, &frequency) in corpus.type_frequencies(job)?.iter().enumerate() {
        let form = corpus.token(id).form;
        let telltale = english::TELLTALES.iter().any(|word| word.eq_ignore_ascii_case(form));
        telltales += if telltale { frequency } else { 0 };
        all += frequency;
    }
    Ok(telltales * 40 >= all)
}

/// How the text's phrases are built.
pub struct Grammar<'a> {
    pub english: bool,
    pub function_words: &'a BTreeSet<String>,
    pub head_first: bool,
}

pub struct Classifier<'a> {
    english: bool,
    literals: &'a Literals,
    closed: HashMap<&'a str, Class>,
    transparent: HashSet<&'a str>,
    relational: HashSet<&'a str>,
}

impl<'a> Classifier<'a> {
    pub fn new(
        &Grammar { english, function_words, .. }: &Grammar<'a>,
        literals: &'a Literals,
    ) -> Self {
        let mut closed: HashMap<_, _> =
            function_words.iter().map(|word| (word.as_str(), Class::Determiner)).collect();
        let (mut transparent, mut relational) = (HashSet::new(), HashSet::new());
        if english {
            closed.extend(english::closed_classes());
            transparent.extend(english::transparent_nouns());
            relational.extend(english::relational_nouns());
        } else {
            closed.extend(CONJUNCTIONS.split(' ').map(|word| (word, Class::Conjunction)));
        }
        Self { english, literals, closed, transparent, relational }
    }

    /// A [`Word`] for each type.
    pub fn classify(&self, corpus: &Corpus, job: &Job) -> Result<Buffer<Word>> {
        job.begin("classing words", 0);
        let mut words = job.buffer(Access::Random).expecting(corpus.types.len());
        let work = |(): &mut (), run: Range<usize>| {
            Ok(run.map(|id| self.word(corpus.token(id))).collect::<Vec<_>>())
        };
        job.ordered(chunks(0..corpus.types.len(), 1 << 13), || (), work, |it| words.extend(&it))?;
        if self.english && !corpus.layers.pos {
            find_nouns(corpus, &mut words, job)?;
        }
        Ok(words)
    }

    fn word(&self, token: Token<'_>) -> Word {
        let folded = PLAIN.fold(token.form);
        let base = if self.english { singular(&folded) } else { folded.clone() };
        let listed = self.closed.get(&*folded).copied();
        let class = match &*tag_letter(token.pos) {
            _ if listed.is_none() && !is_word(token.form) => punctuation(&folded),
            "n" => Class::Noun,
            _ if !token.pos.is_empty() => listed.unwrap_or_else(|| tagged(token.pos)),
            _ if folded.starts_with(|it: char| it.is_numeric()) => Class::Modifier,
            _ if self.english
                && (english::ends_like_modifier(&folded) || folded.ends_with("'s")) =>
            {
                listed.unwrap_or(Class::Modifier)
            }
            _ => listed.unwrap_or(Class::Noun),
        };
        let capital = token.form.starts_with(char::is_uppercase);
        let marks = [
            (
                Word::PLURAL,
                !self.english || base != folded || ["people", "species"].contains(&&*base),
            ),
            (Word::CAPITAL, self.english && capital),
            (Word::NAME, self.english && ["PROPN", "NNP", "NNPS", "NP"].contains(&token.pos)),
            (Word::TRANSPARENT, self.transparent.contains(&*base)),
            (Word::RELATIONAL, self.relational.contains(&*base)),
            (Word::OF, self.english && folded == "of"),
            (Word::ARTICLE, ["the", "a", "an"].contains(&&*folded)),
            (Word::PARTICIPLE, self.english && (folded.ends_with("ed") || folded.ends_with("ing"))),
        ];
        let marks = marks.iter().filter(|(_, set)| *set).map(|(mark, _)| mark).sum();
        Word { class: class as u8, marks, literal: self.literals.number(&folded) }
    }
}

fn punctuation(mark: &str) -> Class {
    match mark {
        "," | "、" | "，" | "،" => Class::Comma,
        "(" | "[" | "（" => Class::Open,
        ")" | "]" | "）" => Class::Close,
        "-" | "/" => Class::Hyphen,
        "\"" | "'" | "“" | "”" | "‘" | "«" | "»" | "„" | "``" | "''" => Class::Quote,
        _ => Class::Stop,
    }
}

/// The class of a tag other than a noun's.
fn tagged(pos: &str) -> Class {
    match &*tag_letter(pos) {
        "a" | "r" | "num" | "cd" => Class::Modifier,
        "det" | "dt" => Class::Determiner,
        "p" => Class::Preposition,
        "c" if pos != "SCONJ" => Class::Conjunction,
        _ => Class::Function,
    }
}

/// Settles which common content words are nouns: those that are often a whole phrase, as in
/// "the *dog* is" or "of *water*,". Adjectives and verbs hardly ever are.
fn find_nouns(corpus: &Corpus, words: &mut [Word], job: &Job) -> Result<()> {
    let (tokens, frequencies) = (corpus.tokens.load(job)?, corpus.type_frequencies(job)?);
    let mut alone = job.zeros::<u64>(Access::Random, words.len())?;
    let known = &*words;
    let work = |(): &mut (), run: Range<usize>| {
        let (mut found, mut before, mut word) = (Vec::new(), Word::EDGE, Word::EDGE);
        for at in run.start.saturating_sub(2)..run.end {
            let after = known[type_of(tokens[at])];
            let ends = !after.is_content() && !after.is(Class::Hyphen) && !after.is(Class::Quote);
            let joined = after.is(Class::Comma) || after.is(Class::Conjunction);
            let opens = before.has(Word::ARTICLE) && !joined
                || before.has(Word::OF)
                    && (after.is(Class::Stop) || !word.has(Word::PARTICIPLE) && !joined);
            if opens && ends && word.is_content() {
                found.push(type_of(tokens[at - 1]));
            }
            (before, word) = (word, after);
        }
        Ok(found)
    };
    job.ordered(
        chunks(0..tokens.len(), 1 << 18),
        || (),
        work,
        |found| {
            found.into_iter().for_each(|id| alone[id] += 1);
            Ok(())
        },
    )?;

    for (id, word) in words.iter_mut().enumerate().filter(|(_, word)| word.is_content()) {
        let (form, uses) = (corpus.token(id).form, frequencies[id]);
        if word.has(Word::CAPITAL) || form.starts_with(|it: char| it.is_numeric()) {
            continue;
        }
        let often_alone = alone[id] as f64 >= NOUN_SHARE * uses as f64;
        if often_alone || uses >= ENOUGH_USES {
            word.class = if often_alone { Class::Noun } else { Class::Modifier } as u8;
        }
    }
    // A capital at the start of a sentence changes nothing; one that a word nearly always has does.
    for id in 0..words.len() {
        if words[id].is_content() && words[id].has(Word::CAPITAL) {
            let lower = corpus.types.position(&corpus.token(id).form.to_lowercase());
            match lower.map(|it| it as usize).filter(|&it| frequencies[it] * 2 >= frequencies[id]) {
                Some(lower) => words[id].class = words[lower].class,
                None => words[id].marks |= Word::NAME,
            }
        }
    }
    Ok(())
}
