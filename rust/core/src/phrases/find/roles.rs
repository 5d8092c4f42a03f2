//! What each type can be in a phrase: from its tag, or from the way that the text uses its word.

use std::ops::Range;

use hashbrown::HashMap;

use super::languages::cues;
use crate::Result;
use crate::corpus::{Corpus, STOPPED, TermTable, Terms, Token, tag_letter, type_of};
use crate::runtime::{Access, Buffer, Job, chunks};
use crate::words::{Language, Spelling, is_word};

/// A set of the bits below.
pub type Role = u16;

/// Neither a function word, a number nor punctuation.
pub const CONTENT: Role = 1;
/// A content word that can stand in a noun phrase.
pub const NOMINAL: Role = 1 << 1;
/// A noun phrase follows it.
pub const OPENER: Role = 1 << 2;
const AFTER_VERB: Role = 1 << 3;
pub const BEFORE_VERB: Role = 1 << 4;
pub const LINK: Role = 1 << 5;
pub const LOOSE: Role = 1 << 6;
pub const ARTICLE: Role = 1 << 7;
pub const POSSESSIVE: Role = 1 << 8;
pub const CAPITAL: Role = 1 << 9;
pub const NUMBER: Role = 1 << 10;
/// It cannot be the last word of a term.
pub const MODIFIER: Role = 1 << 11;
const ADVERB: Role = 1 << 12;
/// What stands before and after a line.
pub const EDGE: Role = 1 << 13;
const PARTICIPLE: Role = 1 << 14;
/// The word before it belongs to the term too.
pub const BOUND: Role = 1 << 15;

/// In a language without a stop list, a word that is one in this many is taken for a function word.
const FUNCTION_WORD: u64 = 400;
/// With fewer distinct words than this, even content words are that common.
const FEWEST_WORDS: usize = 1000;
/// So many uses can show that a word seldom follows an article or a preposition.
const TELLING: u64 = 50;

/// Text that is split only at white space leaves these on its words.
const STOPS: &str = ",;!?()[]{}<>|\"“”„‘«»‹›…–—¿¡。，、；：！？،؛؟।";

/// How a word is used: `[uses, after an opener, as a verb would be, as a whole noun phrase]`.
pub type Usage = [u64; 4];

pub struct Roles {
    pub of_type: Buffer<Role>,
    /// For each term of the table. Only its uses as a content word are counted.
    pub usage: Buffer<Usage>,
    english: bool,
}

impl Roles {
    /// The stop words of `terms` are function words too. `table` must keep them.
    pub fn new(corpus: &Corpus, table: &TermTable, terms: &Terms, job: &Job) -> Result<Self> {
        let language = corpus.language(job)?;
        let lexicon = Lexicon::new(corpus, language, terms, job)?;
        let mut of_type = job.zeros(Access::Random, corpus.types.len())?;
        const RUN: usize = 1 << 13;
        job.each((0..).step_by(RUN).zip(of_type.chunks_mut(RUN)), |(first, roles)| {
            for (id, role) in (first..).zip(roles) {
                let is_counted = table.of_type.verified()[id] < STOPPED;
                *role = if is_counted { lexicon.role(corpus.token(id)) } else { 0 };
            }
            Ok(())
        })?;
        let mut usage = usage(corpus, table, &of_type, job)?;
        if terms.stem.is_some() || terms.renames() {
            drop_merged(corpus, table, &mut of_type, &mut usage, job)?;
        }
        if !corpus.layers.pos {
            for (role, &term) in of_type.iter_mut().zip(table.of_type.verified()) {
                let Some(&[uses, opened, verbal, alone]) = usage.get(term as usize) else {
                    continue;
                };
                let is_verb = 10 * verbal > 20 * opened + 3 * uses;
                let is_no_noun = *role & CAPITAL == 0 && 20 * alone < uses;
                if is_verb || is_no_noun && *role & ADVERB != 0 {
                    *role &= !NOMINAL;
                } else if is_no_noun && *role & PARTICIPLE != 0 {
                    *role |= MODIFIER;
                }
            }
        }
        Ok(Self { of_type, usage, english: lexicon.english })
    }

    /// Whether an English word hardly ever follows an article or a preposition, and now and then
    /// stands as a verb would. In other languages an adjective that follows its noun does that too.
    pub fn is_predicate(&self, term: u32) -> bool {
        let [uses, opened, verbal, _] = self.usage[term as usize];
        self.english && uses >= TELLING && 40 * opened < uses && 10 * verbal > uses
    }
}

/// A content word that a stem or lemma merges with commoner function words is counted as one of
/// them, as "inning" is with "in".
fn drop_merged(
    corpus: &Corpus,
    table: &TermTable,
    roles: &mut [Role],
    usage: &mut [Usage],
    job: &Job,
) -> Result<()> {
    let (terms, mut totals) =
        (table.of_type.verified(), job.zeros::<u64>(Access::Random, usage.len())?);
    for (&term, frequency) in terms.iter().zip(corpus.type_frequencies(job)?) {
        totals.get_mut(term as usize).into_iter().for_each(|total| *total += frequency);
    }
    for (role, &term) in roles.iter_mut().zip(terms).filter(|(role, _)| **role & CONTENT != 0) {
        if 2 * usage[term as usize][0] < totals[term as usize] {
            (*role, usage[term as usize]) = (*role & CAPITAL, Usage::default());
        }
    }
    Ok(())
}

/// The words whose role is known beforehand.
struct Lexicon {
    listed: HashMap<String, Role>,
    /// Endings, with the role that each suggests.
    endings: [(&'static str, Role); 2],
    english: bool,
    /// Whether every noun has a capital.
    capitalizes: bool,
}

impl Lexicon {
    fn new(corpus: &Corpus, language: Option<Language>, terms: &Terms, job: &Job) -> Result<Self> {
        let mut listed: HashMap<String, Role> = match language {
            Some(language) => {
                language.function_words().iter().map(|&word| (word.into(), 0)).collect()
            }
            None if terms.stop_words.is_empty() => commonest(corpus, job)?,
            None => HashMap::new(),
        };
        let cues = cues(language);
        for (words, role) in [
            (cues.determiners, AFTER_VERB | OPENER),
            (cues.pointers, OPENER),
            (cues.after_verbs, AFTER_VERB),
            (cues.bound, CONTENT | NOMINAL | BOUND),
            (cues.prepositions, OPENER),
            (cues.before_verbs, BEFORE_VERB),
            (cues.links, LINK),
            (cues.loose_links, LINK | LOOSE),
            (cues.articles, ARTICLE),
            (cues.modifiers, CONTENT | NOMINAL | MODIFIER),
            (cues.citing, NUMBER),
        ] {
            words.split_whitespace().for_each(|word| *listed.entry_ref(word).or_default() |= role);
        }
        for word in &terms.stop_words {
            listed.entry(Spelling::PLAIN.fold(word).into()).or_default();
        }
        Ok(Self {
            listed,
            endings: [(cues.adverbs, ADVERB), (cues.participles, PARTICIPLE)],
            english: language == Some(Language::ENGLISH),
            capitalizes: language.is_some_and(|language| language.name == "german")
                && capitalizes_nouns(corpus, job)?,
        })
    }

    fn role(&self, token: Token) -> Role {
        let word = Spelling::PLAIN.fold(token.form);
        let capital = if token.form.starts_with(char::is_uppercase) { CAPITAL } else { 0 };
        let is_letter = word.chars().nth(1).is_none() && word.starts_with(char::is_lowercase);
        let is_stop = |mark: char| !mark.is_alphanumeric() && STOPS.contains(mark);
        let role = match self.listed.get(&*word) {
            // "T cells", but not "I" or "A".
            None | Some(0) if is_letter && capital != 0 => CONTENT | NOMINAL | MODIFIER,
            Some(&role) => role,
            None if is_letter || word.starts_with(is_stop) || word.ends_with(is_stop) => 0,
            // Elided, in a name from another language: "Côte d'Ivoire".
            None if word.len() > 1 && word.len() < 4 && word.ends_with('\'') => LINK | LOOSE,
            None if !is_word(&word) || word.bytes().any(|byte| b"/@:.".contains(&byte)) => 0,
            None if !word.starts_with(char::is_alphabetic) => {
                let has_letters = word.chars().filter(|c| c.is_alphabetic()).nth(1).is_some();
                if has_letters { CONTENT | NOMINAL | MODIFIER } else { NUMBER }
            }
            None if self.english && word.ends_with("'s") => POSSESSIVE | OPENER,
            None if !token.pos.is_empty() => self.tagged(token.pos, &word),
            None if self.capitalizes && capital == 0 => CONTENT | NOMINAL | MODIFIER,
            None => {
                let has =
                    |(ending, _): &&(&str, Role)| !ending.is_empty() && word.ends_with(ending);
                CONTENT | NOMINAL | self.endings.iter().find(has).map_or(0, |&(_, role)| role)
            }
        };
        role | capital
    }

    fn tagged(&self, pos: &str, word: &str) -> Role {
        let head_last = self.english || self.capitalizes;
        match &*tag_letter(pos) {
            "n" | "x" => CONTENT | NOMINAL,
            "a" if head_last => CONTENT | NOMINAL | MODIFIER,
            "a" => CONTENT | NOMINAL,
            "v" | "r" => CONTENT,
            "num" | "cd" => NUMBER,
            // A tag set that has no short tags says nothing.
            _ if !matches!(pos, "DET" | "PRON" | "ADP" | "PART" | "INTJ" | "SYM")
                && word.len() > 3 =>
            {
                CONTENT | NOMINAL
            }
            _ => 0,
        }
    }
}

/// Whether a German text gives its nouns capitals, as many informal ones do not. Such a text has
/// one on about a third of its words; names and the starts of sentences alone make far fewer.
fn capitalizes_nouns(corpus: &Corpus, job: &Job) -> Result<bool> {
    let frequencies = corpus.type_frequencies(job)?;
    let uses = |is_first: fn(char) -> bool| -> u64 {
        let types = frequencies.iter().enumerate();
        types.filter(|&(id, _)| corpus.token(id).form.starts_with(is_first)).map(|(_, n)| n).sum()
    };
    Ok(7 * uses(char::is_uppercase) > uses(char::is_alphabetic))
}

fn commonest(corpus: &Corpus, job: &Job) -> Result<HashMap<String, Role>> {
    let least = corpus.tokens.len() as u64 / FUNCTION_WORD;
    let frequencies = corpus.type_frequencies(job)?.iter().enumerate();
    let common =
        frequencies.filter(|&(_, &often)| often > least && corpus.types.len() >= FEWEST_WORDS);
    Ok(common.map(|(id, _)| (Spelling::PLAIN.fold(corpus.token(id).form).into(), 0)).collect())
}

/// What a use adds to a [`Usage`], by whether it is opened (1), verbal (2) and closed (4). The four
/// counts take 16 bits each, so that they miss the cache less.
const SEEN: [u64; 8] = {
    let (mut seen, mut signs) = ([0; 8], 0);
    while signs < 8 {
        let [opened, verbal, closed] = [signs & 1, signs >> 1 & 1, signs >> 2];
        seen[signs as usize] = 1 | opened << 16 | verbal << 32 | (opened & closed) << 48;
        signs += 1;
    }
    seen
};

fn usage(corpus: &Corpus, table: &TermTable, roles: &[Role], job: &Job) -> Result<Buffer<Usage>> {
    let (tokens, lines) = (corpus.tokens.load(job)?, corpus.lines.load(job)?);
    // Each part needs a table of its own, so a part has at least as many tokens as types.
    let part = tokens.len().div_ceil(job.threads()).max(4 * roles.len()).max(1 << 18);
    let count = |part: Range<usize>| {
        let (mut counts, mut full) = (job.zeros::<u64>(Access::Random, roles.len())?, Vec::new());
        for run in chunks(part, 1 << 20) {
            job.check()?;
            let counts = &mut *counts;
            for (line, span) in lines_within(lines, run) {
                let role = |position: usize| {
                    if line.contains(&position) { roles[type_of(tokens[position])] } else { EDGE }
                };
                let (mut before, mut own) = (role(span.start.wrapping_sub(1)), role(span.start));
                let mut add = |token: u32, after: Role| {
                    let signs = usize::from(before & OPENER != 0)
                        | usize::from((before & BEFORE_VERB) | (after & AFTER_VERB) != 0) << 1
                        | usize::from(after & CONTENT == 0) << 2;
                    let count = &mut counts[type_of(token)];
                    *count += SEEN[signs];
                    if *count as u16 == u16::MAX {
                        full.push((type_of(token), std::mem::take(count)));
                    }
                    (before, own) = (own, after);
                };
                for pair in tokens[span.clone()].windows(2) {
                    add(pair[0], roles[type_of(pair[1])]);
                }
                if let Some(&last) = tokens[span.clone()].last() {
                    add(last, role(span.end));
                }
            }
        }
        Ok((counts, full))
    };
    let mut usage = job.zeros::<Usage>(Access::Random, table.keys.len())?;
    job.ordered(chunks(0..tokens.len(), part), count, |(counts, full)| {
        let (usage, terms) = (&mut *usage, table.of_type.verified());
        for (id, counts) in counts.iter().copied().enumerate().chain(full) {
            if roles[id] & CONTENT != 0 {
                let totals = usage[terms[id] as usize].iter_mut();
                totals
                    .enumerate()
                    .for_each(|(sign, total)| *total += counts >> (16 * sign) & 0xffff);
            }
        }
        Ok(())
    })?;
    Ok(usage)
}

/// Each line that has tokens in `run`, with those tokens.
pub fn lines_within(
    lines: &[u64],
    run: Range<usize>,
) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
    let first = lines.partition_point(|&start| start <= run.start as u64) - 1;
    (lines[first..].windows(2).map(|bounds| bounds[0] as usize..bounds[1] as usize))
        .take_while(move |line| line.start < run.end)
        .map(move |line| (line.clone(), line.start.max(run.start)..line.end.min(run.end)))
}
