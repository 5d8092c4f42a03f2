//! Reading noun phrases, lists and subjects off a line, by word class alone.

use super::classes::{Class, Word};
use crate::corpus::type_of;

/// A place in a line. Places before and after it hold [`Word::EDGE`].
pub type Place = isize;

/// The most tokens in a phrase, phrases in a list, and tokens from a subject to its verb.
const LONGEST_PHRASE: Place = 10;
const LONGEST_LIST: usize = 20;
const LONGEST_ASIDE: Place = 60;

/// The tokens `start..end`, without the determiners before them.
#[derive(Clone, Copy)]
pub struct Phrase {
    pub start: Place,
    pub head: Place,
    pub end: Place,
}

pub struct Line<'a> {
    pub tokens: &'a [u32],
    pub words: &'a [Word],
    /// Whether nouns can be told from other content words. If not, a phrase is one word.
    pub knows_nouns: bool,
    /// Whether a phrase's head is its first noun, as in French, and not its last.
    pub head_first: bool,
}

impl Line<'_> {
    #[inline]
    pub fn at(&self, place: Place) -> Word {
        self.tokens.get(place as usize).map_or(Word::EDGE, |&token| self.words[type_of(token)])
    }

    fn is(&self, place: Place, class: Class) -> bool {
        self.at(place).is(class)
    }

    /// Whether the token stands between the parts of a word such as `meat-eating`.
    fn joins(&self, place: Place) -> bool {
        self.is(place, Class::Hyphen)
    }

    fn is_noun(&self, place: Place) -> bool {
        self.is(place, Class::Noun) && !self.joins(place + 1)
    }

    fn is_padding(&self, place: Place) -> bool {
        self.is(place, Class::Determiner) || self.is(place, Class::Quote)
    }

    /// The first place from `place` on, in the direction `step`, that is no determiner or quote.
    pub fn skip_padding(&self, place: Place, step: Place) -> Place {
        let mut places = (0..LONGEST_PHRASE).map(|steps| place + steps * step);
        places.find(|&it| !self.is_padding(it)).unwrap_or(place)
    }

    /// The phrase that starts at `from`.
    pub fn phrase_after(&self, from: Place) -> Option<Phrase> {
        let start = self.skip_padding(from, 1);
        let mut head: Option<Place> = None;
        for place in start..start + LONGEST_PHRASE {
            let word = self.at(place);
            if self.joins(place) || self.joins(place - 1) && !word.is_content() {
                continue;
            }
            // "a large, flightless bird"
            let pauses = word.is(Class::Comma) || word.is(Class::Conjunction);
            if head.is_none() && place > start && pauses {
                continue;
            }
            if !word.is_content() {
                break;
            }
            // What follows a common noun starts anew: "a film starring Chaplin", "the poet Keats".
            let common = head.is_some_and(|head| !self.at(head).has(Word::CAPITAL));
            let verb =
                word.has(Word::PARTICIPLE) && !word.is(Class::Noun) && !self.joins(place - 1);
            if common && (verb || word.has(Word::CAPITAL) && !self.at(place + 1).is(Class::Noun)) {
                break;
            }
            if self.is_noun(place) {
                head = Some(place);
                let plural = word.has(Word::PLURAL) && !word.has(Word::CAPITAL);
                if !self.knows_nouns || self.head_first || plural && !self.is_singular(from) {
                    break;
                }
            }
        }
        head.map(|head| Phrase { start, head, end: head + 1 })
    }

    /// Whether the phrase at `from` has an article just before it, so that a plural in it may be
    /// a modifier: "a sports car".
    fn is_singular(&self, from: Place) -> bool {
        self.at(from - 1).has(Word::ARTICLE)
    }

    /// The phrase that ends just before `end`.
    pub fn phrase_before(&self, end: Place) -> Option<Phrase> {
        let mut head = end - 1 - Place::from(self.is(end - 1, Class::Quote));
        if self.head_first && self.knows_nouns && self.is(head, Class::Modifier) {
            head -= 1;
        }
        if !self.is(head, Class::Noun) {
            return None;
        }
        let inside = |place: Place| self.at(place).is_content() || self.joins(place);
        let most = if self.knows_nouns { LONGEST_PHRASE } else { 1 };
        let length = (1..most).take_while(|back| inside(head - back)).count();
        Some(Phrase { start: head - length as Place, head, end })
    }

    /// The phrase at `from`, or the one that it points on to: "a kind of *dog*".
    pub fn kind_after(&self, from: Place) -> Option<Phrase> {
        let start = self.skip_padding(from, 1);
        let mut phrase = self
            .phrase_after(from + (start - from + 1) * Place::from(self.at(start).has(Word::OF)))?;
        for _ in 0..2 {
            if self.at(phrase.head).has(Word::TRANSPARENT) && self.at(phrase.end).has(Word::OF) {
                phrase = self.phrase_after(phrase.end + 1)?;
            }
        }
        Some(phrase)
    }

    /// The phrase before `end`, or the plural that it hangs on: "*animals* of the forest".
    pub fn kind_before(&self, end: Place) -> Option<Phrase> {
        let near = self.phrase_before(end)?;
        let link = self.skip_padding(near.start - 1, -1);
        if self.at(near.head).has(Word::PLURAL) || !self.is(link, Class::Preposition) {
            return Some(near);
        }
        let fits = |far: &Phrase| {
            self.at(far.head).has(Word::PLURAL) && !self.at(far.head).has(Word::TRANSPARENT)
        };
        self.phrase_before(link).filter(fits).or(Some(near))
    }

    /// The place after the brackets that open at `place` (or before those that close there).
    fn skip_brackets(&self, place: Place, step: Place) -> Place {
        let (near, far) =
            if step > 0 { (Class::Open, Class::Close) } else { (Class::Close, Class::Open) };
        if !self.is(place, near) {
            return place;
        }
        let mut places = (1..LONGEST_ASIDE).map(|steps| place + steps * step);
        places.find(|&it| self.is(it, far)).map_or(place, |it| it + step)
    }

    /// Adds the phrases that follow the last of `list`: "*a*, b and c".
    pub fn extend_after(&self, list: &mut Vec<Phrase>) {
        while let Some(last) = list.last().filter(|_| list.len() < LONGEST_LIST) {
            let place =
                self.skip_brackets(last.end + Place::from(self.is(last.end, Class::Quote)), 1);
            let comma = Place::from(self.is(place, Class::Comma));
            let closes = self.is(place + comma, Class::Conjunction);
            let next = place + comma + Place::from(closes);
            let Some(phrase) = self.phrase_after(next).filter(|_| next > place) else { return };
            // After a comma, a phrase that the list does not go on from starts the next clause.
            let after = self.at(phrase.end);
            if !closes && (after.is_content() || after.is(Class::Function)) {
                return;
            }
            list.push(phrase);
            if closes {
                return;
            }
        }
    }

    /// Adds the phrases that come before the last of `list`: "a, b, *c*".
    pub fn extend_before(&self, list: &mut Vec<Phrase>) {
        while let Some(last) = list.last().filter(|_| list.len() < LONGEST_LIST) {
            let place = self.skip_padding(last.start - 1, -1);
            if !self.is(place, Class::Comma) && !self.is(place, Class::Conjunction) {
                return;
            }
            let Some(phrase) = self.phrase_before(self.skip_brackets(place - 1, -1) + 1) else {
                return;
            };
            // "In winter, wolves and other animals"
            let link = self.skip_padding(phrase.start - 1, -1);
            if self.is(link, Class::Preposition) && self.is(link - 1, Class::Stop) {
                return;
            }
            list.push(phrase);
        }
    }

    /// The subject of the verb at `verb`.
    pub fn subject(&self, verb: Place) -> Option<Phrase> {
        if self.is(verb - 1, Class::Pronoun) {
            // A paragraph goes on about its first subject: "A poodle has curls. It is a dog."
            let first = self.phrase_after(0).filter(|it| it.end < verb && verb < LONGEST_ASIDE)?;
            return self.is(verb - 2, Class::Stop).then_some(first);
        }
        let end = self.skip_brackets(verb - 1, -1) + 1;
        // "The puma, also called the cougar, is"
        if self.is(end - 1, Class::Comma) {
            let start =
                (0.max(end - LONGEST_ASIDE)..end).rev().find(|it| self.is(it - 1, Class::Stop))?;
            let first = self.phrase_after(start)?;
            let next = self.at(first.end);
            return (next.is(Class::Comma) || next.is(Class::Open) || next.is(Class::Conjunction))
                .then_some(first);
        }
        let phrase = self.phrase_before(end)?;
        // The phrase in "the capital of *France* is" is no subject.
        (!self.is(self.skip_padding(phrase.start - 1, -1), Class::Preposition)).then_some(phrase)
    }
}
