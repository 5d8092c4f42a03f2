//! Counting what each verb is used with: its subjects, objects, particles and fellow verbs.

use std::ops::Range;

use super::forms::Forms;
use crate::Result;
use crate::hypernymy::grammar::{Around, Class, Line, Place, Text, Word};
use crate::hypernymy::sorting::sort_by_key;
use crate::runtime::{Access, Buffer, Job};

/// How many of the commonest words can be contexts.
pub const WORDS: u32 = 20_000;
const CONTEXT_BITS: u32 = 17;
/// How far an object may reach.
const LONGEST_OBJECT: Place = 6;

/// A context is a slot, times [`WORDS`], plus the word that fills it.
#[derive(Clone, Copy)]
pub enum Slot {
    /// The function word after the verb: "give *up*", "say *that*", "eat *the*".
    Frame,
    Object,
    /// The object of a preposition.
    Oblique,
    Subject,
    /// A verb that is listed with it.
    Partner,
    /// A verb that is joined to it by `or`.
    Alternative,
}

impl Slot {
    pub fn start(self) -> u32 {
        self as u32 * WORDS
    }
}

/// Each use of a verb with a context, in order of verb and context.
pub struct Arguments {
    pairs: Buffer<u32>,
    /// How often each verb is used as one.
    pub uses: Vec<u64>,
}

/// The uses of verbs in a run of lines.
#[derive(Default)]
pub struct VerbUses {
    pairs: Vec<u32>,
    verbs: Vec<u32>,
}

impl VerbUses {
    /// Reads those at the `places` that pass [`acts_as_verb`]. `verbs` are [`Forms::numbers`].
    #[inline]
    pub fn read(&mut self, text: &Text<'_>, line: &Line<'_>, places: &[Place], verbs: &[u32]) {
        let position = |place: Place| line.start + place as u64;
        let verb_at = |place| verbs[text.type_at(position(place))];
        let mut add = |verb: u32, slot: Slot, word: u32| {
            if word < WORDS {
                self.pairs.push(verb << CONTEXT_BITS | (slot.start() + word));
            }
        };
        for &place in places {
            let verb = verb_at(place);
            self.verbs.push(verb);
            for (slot, filler) in fillers(line, place).into_iter().flatten() {
                let word = text.word_at(position(filler));
                add(verb, slot, if word < text.known { word } else { WORDS });
            }
            if is_listed_with_next(line, place) {
                let other = verb_at(place + 2);
                for (verb, other) in [(verb, other), (other, verb)] {
                    add(verb, Slot::Partner, other);
                    if line.at(place + 1).has(Word::OR) {
                        add(verb, Slot::Alternative, other);
                    }
                }
            }
        }
    }
}

impl Arguments {
    pub fn new(forms: &Forms, job: &Job) -> Self {
        Self { pairs: job.buffer(Access::Random), uses: vec![0; forms.verbs.len()] }
    }

    pub fn add(&mut self, more: &VerbUses) -> Result<()> {
        more.verbs.iter().for_each(|&verb| self.uses[verb as usize] += 1);
        self.pairs.extend(&more.pairs)
    }

    /// Puts them in order, once all have been added.
    pub fn sort(&mut self, job: &Job) -> Result<()> {
        sort_by_key(&mut self.pairs, |&pair| pair, job)
    }

    /// A verb's contexts within a range, counted from its start, and how often it has each.
    pub fn of(&self, verb: usize, contexts: &Range<u32>) -> impl Iterator<Item = (u32, u32)> {
        let [first, end] =
            [contexts.start, contexts.end].map(|bound| (verb as u32) << CONTEXT_BITS | bound);
        let [start, end] =
            [first, end].map(|bound| self.pairs.partition_point(|&pair| pair < bound));
        let runs = self.pairs[start..end].chunk_by(|a, b| a == b);
        runs.map(move |run| (run[0] - first, u32::try_from(run.len()).unwrap_or(u32::MAX)))
    }
}

#[inline(always)]
pub fn acts_as_verb([_, before, word, after, _]: Around) -> bool {
    let has_object = after.is(Class::Determiner) | after.is(Class::Pronoun);
    let has_subject = before.has(Word::MODAL | Word::SUBJECT) | before.is(Class::Conjunction);
    word.has(Word::VERB)
        & !before.is(Class::Determiner)
        & (word.has(Word::PARTICIPLE) | has_subject | has_object)
}

/// The places of the words that fill a verb's slots.
fn fillers(line: &Line<'_>, verb: Place) -> [Option<(Slot, Place)>; 3] {
    let object = |from: Place| {
        let start = line.skip_padding(from, 1);
        (start..from + LONGEST_OBJECT).take_while(|&place| line.at(place).is_content()).last()
    };
    let after = line.at(verb + 1);
    let has_frame = !after.is_content() && verb + 1 < line.tokens.len() as Place;
    let subject = [verb - 1, verb - 2].into_iter().find(|&place| line.at(place).is_content());
    [
        has_frame.then_some((Slot::Frame, verb + 1)),
        match after.is(Class::Preposition) {
            true => object(verb + 2).map(|place| (Slot::Oblique, place)),
            false => object(verb + 1).map(|place| (Slot::Object, place)),
        },
        subject.map(|place| (Slot::Subject, place)),
    ]
}

/// "*buy* and sell", "*bought*, sold"
fn is_listed_with_next(line: &Line<'_>, place: Place) -> bool {
    let (word, other) = (line.at(place), line.at(place + 2));
    let alike = |mark| word.has(mark) == other.has(mark);
    (line.is(place + 1, Class::Conjunction) || line.is(place + 1, Class::Comma))
        && other.has(Word::VERB)
        && [Word::PARTICIPLE, Word::GERUND, Word::PLURAL].into_iter().all(alike)
}
