//! A rough part of speech for each type: from the annotation, or else from the corpus itself.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

use hashbrown::{HashMap, HashSet};

use super::cues::{
    Cues, Lower, count_cues, find_common_nouns, find_humans, find_loose_words, find_nouns,
    find_ranking_words,
};
use super::english;
use super::template::Literals;
use super::word::{Class, Word};
use crate::Result;
use crate::corpus::{Corpus, Token, tag_letter};
use crate::runtime::{Access, Buffer, Job, chunks};
use crate::words::{FULL_STOPS, Spelling, is_word, singular};

/// `and` and `or` in the commonest languages, for text without tags.
const CONJUNCTIONS: &str =
    "und oder sowie et ou y o e en och eller og i lub oraz и или और या 和 或 及 与";

/// How the text's phrases are built.
pub struct Grammar<'a> {
    pub english: bool,
    pub function_words: &'a BTreeSet<String>,
    /// The words that are no plurals, however they end.
    pub singulars: &'a BTreeSet<String>,
    pub head_first: bool,
}

pub struct Classifier<'a> {
    english: bool,
    literals: &'a Literals,
    singulars: &'a BTreeSet<String>,
    closed: HashMap<&'a str, Class>,
    marks: HashMap<&'a str, u32>,
    transparent: HashSet<&'a str>,
    relational: HashSet<&'a str>,
}

impl<'a> Classifier<'a> {
    pub fn new(
        &Grammar { english, function_words, singulars, .. }: &Grammar<'a>,
        literals: &'a Literals,
    ) -> Self {
        let mut closed: HashMap<_, _> =
            function_words.iter().map(|word| (word.as_str(), Class::Determiner)).collect();
        if english {
            closed.extend(english::closed_classes());
        } else {
            closed.extend(CONJUNCTIONS.split(' ').map(|word| (word, Class::Conjunction)));
        }
        let transparent = english::TRANSPARENT.split(' ').collect();
        let relational = english::RELATIONAL.split(' ').collect();
        let mut marks = HashMap::new();
        english::listed_marks().for_each(|(word, mark)| *marks.entry(word).or_default() |= mark);
        Self { english, literals, singulars, closed, marks, transparent, relational }
    }

    /// A [`Word`] for each type and, if the text is English, the cues to how it is used.
    pub fn classify(&self, corpus: &Corpus, job: &Job) -> Result<(Buffer<Word>, Buffer<Cues>)> {
        job.begin("classing words", 0);
        let mut words = job.buffer(Access::Random).expecting(corpus.types.len());
        let work =
            |run: Range<usize>| Ok(run.map(|id| self.word(corpus.token(id))).collect::<Vec<_>>());
        job.ordered(chunks(0..corpus.types.len(), 1 << 13), work, |run| words.extend(&run))?;
        if !self.english {
            return Ok((words, job.buffer(Access::Random)));
        }
        let cues = count_cues(corpus, &words, job)?;
        let lower = Lower::new(corpus, &words, job)?;
        if !corpus.layers.pos {
            find_nouns(corpus, &cues, &lower, &mut words, job)?;
        }
        find_loose_words(corpus, &cues, &lower, &mut words, job)?;
        find_ranking_words(corpus, &mut words);
        find_humans(&cues, &mut words);
        find_common_nouns(corpus, &cues, &lower, &mut words, job)?;
        Ok((words, cues))
    }

    fn word(&self, token: Token<'_>) -> Word {
        let folded = Spelling::PLAIN.fold(token.form);
        let is_kept = |base: &Cow<'_, str>| *base != folded && self.singulars.contains(&*folded);
        let base =
            Some(singular(&folded)).filter(|base| !is_kept(base)).unwrap_or(Cow::from(&*folded));
        let listed = self.closed.get(&*folded).copied();
        let last = english::last_part(&folded);
        let participle = self.english && english::is_participle(last);
        let ends_like_no_noun = || last != folded && self.closed.contains_key(last);
        let tag = tag_letter(token.pos);
        let class = match &*tag {
            _ if listed.is_none() && !is_word(token.form) => punctuation(&folded),
            "n" => Class::Noun,
            "v" if participle => listed.unwrap_or(Class::Modifier),
            _ if !token.pos.is_empty() => listed.unwrap_or_else(|| tagged(token.pos)),
            _ if folded.starts_with(char::is_numeric) => Class::Modifier,
            _ if self.english && (english::ends_like_modifier(&folded) || ends_like_no_noun()) => {
                listed.unwrap_or(Class::Modifier)
            }
            _ => listed.unwrap_or(Class::Noun),
        };
        let marks = [
            (Word::PLURAL, base != folded || english::UNMARKED_PLURALS.contains(&&*base)),
            (Word::CAPITAL, token.form.starts_with(char::is_uppercase)),
            (Word::GERUND, folded.ends_with("ing")),
            (Word::TRANSPARENT, self.transparent.contains(&*english::joined(&base))),
            (Word::RELATIONAL, self.relational.contains(&*base)),
            (self.marks.get(&*folded).copied().unwrap_or(0), true),
            (Word::VERB, tag == "v" && listed.is_none()),
            (Word::PARTICIPLE, participle),
            (Word::POSSESSIVE, english::is_possessive(&folded)),
        ];
        let marks = marks.iter().filter(|(_, set)| self.english && *set);
        let marks = marks.fold(0, |all, (mark, _)| all | mark);
        let is_full_stop = class == Class::Stop && token.form.ends_with(FULL_STOPS);
        Word::new(class, is_full_stop, marks, self.literals.number(&folded))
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
